"""What an account keeps outside the log, and can erase: profile, presets, drafts, publications."""

from warlog_engine.told_lobby import (
    CatalogueEntry,
    CatalogueKind,
    Profile,
    SavedDraft,
    SavedPreset,
)
from warlog_streams.buckets import Bucket, token_of
from warlog_streams.connection import Connection
from warlog_streams.layout import CATALOGUE, DRAFTS, PROFILES


class Belongings:
    def __init__(self, connection: Connection) -> None:
        self.profiles = Bucket(connection, PROFILES, Profile)
        self.presets = Bucket(connection, PROFILES, SavedPreset)
        self.drafts = Bucket(connection, DRAFTS, SavedDraft)
        self.catalogue = Bucket(connection, CATALOGUE, CatalogueEntry)

    async def erase(self, account: str) -> None:
        await self.profiles.erase(profile_key(account))
        await self.presets.erase(preset_keys(account))
        await self.drafts.erase(draft_keys(account))
        await self.catalogue.erase(catalogue_keys(publisher=account))


def profile_key(account: str) -> str:
    return f"profile.{account}"


def preset_keys(account: str, name: str | None = None) -> str:
    return f"preset.{account}.{_token_or_any(name)}"


def draft_keys(account: str, game_id: str = "*") -> str:
    """One for each game, so the next turn's draft takes the place of the last."""
    return f"{account}.{game_id}"


def catalogue_keys(
    game_type: str | None = None,
    kind: CatalogueKind | None = None,
    publisher: str | None = None,
    content: str | None = None,
) -> str:
    return f"{_token_or_any(game_type)}.{kind or '*'}.{publisher or '*'}.{content or '*'}"


def _token_or_any(text: str | None) -> str:
    return "*" if text is None else token_of(text)
