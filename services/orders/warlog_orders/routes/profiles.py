"""Routes for an account's profile and its saved presets, which never enter the log."""

import asyncio
import re
from typing import Annotated

from litestar import delete, get, put
from litestar.params import Parameter, QueryParameter

from warlog_engine.told_lobby import Profile, SavedPreset
from warlog_events.record import recast
from warlog_events.refusal import RefusalError
from warlog_orders.bodies import ONE_LINE, NewGame
from warlog_orders.gateway import CallerArg, GatewayArg
from warlog_orders.lobby_bodies import AccountArg, NewProfile
from warlog_orders.new_games import terms_of
from warlog_orders.watching import TOKEN_IS_OPTIONAL
from warlog_streams.belongings import preset_keys, profile_key
from warlog_streams.tokens import ACCOUNT_PATTERN, OPERATOR

MAX_PROFILES_AT_ONCE = 100
MAX_PRESETS = 100
MAX_PRESET_BYTES = 64 * 1024

_PresetName = Annotated[str, Parameter(min_length=1, max_length=80, pattern=ONE_LINE)]


@put("/me/profile")
async def set_profile(gateway: GatewayArg, caller: CallerArg, data: NewProfile) -> Profile:
    """Set the caller's profile, which anybody can read. Names need not be unique."""
    profile = Profile(caller.account, data.name.strip(), data.about, data.colour)
    await gateway.belongings.profiles.put(profile_key(caller.account), profile)
    return profile


@get("/profiles", security=TOKEN_IS_OPTIONAL)
async def list_profiles(
    gateway: GatewayArg,
    accounts: Annotated[list[str], QueryParameter(name="account", max_items=MAX_PROFILES_AT_ONCE)],
) -> list[Profile]:
    """The profiles of those that have one, among the accounts named. Repeat `account` for each."""
    # A bot's id is no account's, and a front end may well pass on all of a game's.
    named = (each for each in dict.fromkeys(accounts) if re.fullmatch(ACCOUNT_PATTERN, each))
    found = await asyncio.gather(*(gateway.belongings.profiles.get(profile_key(a)) for a in named))
    return [profile for profile in found if profile is not None]


@get("/profiles/{account:str}", security=TOKEN_IS_OPTIONAL)
async def get_profile(gateway: GatewayArg, account: AccountArg) -> Profile:
    """An account's profile."""
    if (profile := await gateway.belongings.profiles.get(profile_key(account))) is None:
        raise RefusalError("unknown_profile", "That account has no profile.")
    return profile


@delete("/profiles/{account:str}")
async def erase_profile(gateway: GatewayArg, caller: CallerArg, account: AccountArg) -> None:
    """Erase a profile, presets, drafts and catalogue entries. For their owner or an operator."""
    if account != caller.account and OPERATOR not in caller.roles:
        raise RefusalError("not_your_account", "Only an operator may erase another's profile.")
    await gateway.belongings.erase(account)


@get("/me/presets")
async def list_presets(gateway: GatewayArg, caller: CallerArg) -> list[SavedPreset]:
    """The caller's saved presets, by name. A game type's own are in its description."""
    saved = gateway.belongings.presets.oldest_first(preset_keys(caller.account))
    return sorted([preset async for _, preset in saved], key=lambda preset: preset.name)


@put("/me/presets/{name:str}", request_max_body_size=MAX_PRESET_BYTES)
async def save_preset(
    gateway: GatewayArg, caller: CallerArg, name: _PresetName, data: NewGame
) -> SavedPreset:
    """Keep a body for creating games under a name. It is checked as a new game's would be."""
    presets = gateway.belongings.presets
    names = {preset.name async for _, preset in presets.oldest_first(preset_keys(caller.account))}
    if name not in names and len(names) >= MAX_PRESETS:
        raise RefusalError("too_many_presets", f"An account has at most {MAX_PRESETS} presets.")
    await terms_of(gateway, caller.account, data)
    preset = SavedPreset(name, recast(data, dict))
    await presets.put(preset_keys(caller.account, name), preset)
    return preset


@delete("/me/presets/{name:str}")
async def delete_preset(gateway: GatewayArg, caller: CallerArg, name: _PresetName) -> None:
    """Delete one of the caller's presets, if it is there."""
    await gateway.belongings.presets.erase(preset_keys(caller.account, name))


ROUTES = [
    set_profile,
    list_profiles,
    get_profile,
    erase_profile,
    list_presets,
    save_preset,
    delete_preset,
]
