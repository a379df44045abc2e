"""The mods that take messages and orders, against their manual and against random players."""

import json
import random
import re
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest

from tests.conquest.kit import LiveGame, draw_map
from tests.conquest.mods.talking import Talk
from warlog_engine import RefusalError
from warlog_engine.verify import verify
from warlog_games.conquest.actions import ModMessage, VoteToEnd
from warlog_games.conquest.game_type import CONQUEST
from warlog_games.conquest.mods.advanced_diplomacy.mod import AdvancedDiplomacy
from warlog_games.conquest.mods.social import SOCIAL
from warlog_games.conquest.orders import Order, in_phase_order

MANUAL = (Path(__file__).resolve().parents[3] / "docs" / "diplomacy-mods.md").read_text()
BY_NAME = {mod.name: mod for mod in SOCIAL}
SEATS, LANDS = 4, 12


def kinds_of(model):
    """Each `type` that the model takes, with its fields, as a front end reads them."""
    schema = model.model_json_schema() if model else {"$defs": {}}
    for kind in schema.get("$defs", {"": schema}).values():
        fields = dict(kind["properties"])
        tag = fields.pop("type")
        yield from ((name, fields) for name in tag.get("enum") or [tag["const"]])


@pytest.mark.parametrize("mod", SOCIAL, ids=lambda mod: mod.name)
def test_every_message_and_order_is_in_the_manual_and_its_fields_are_explained(mod):
    for name, fields in *kinds_of(mod.message_model), *kinds_of(mod.order_model):
        assert re.search(f'[`"]{name}[`"]', MANUAL)
        assert [field for field in fields if "description" not in fields[field]] == []
    assert f"`{mod.name}`" in MANUAL


def test_the_manuals_examples_are_well_formed():
    examples = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)]
    assert examples

    for example in examples:
        is_message = example["type"] == "mod_message"
        msgspec.convert(example, ModMessage if is_message else Order)
        if mod := BY_NAME.get(example.get("mod")):
            (mod.message_model if is_message else mod.order_model).model_validate(
                example["payload"]
            )


def random_payloads(models, count, rng):
    choices = {"seat": range(1, SEATS + 1), "territory": range(1, LANDS + 1), "price": (0, 0, -3)}
    kinds = [(mod, *kind) for mod, model in models for kind in kinds_of(model)]
    for mod, kind, fields in rng.choices(kinds, k=count):
        yield Talk(mod), kind, {name: rng.choice(choices.get(name, (1, 2))) for name in fields}


@pytest.mark.parametrize("seed", range(2))
def test_random_messages_and_orders_never_fail_a_mod_and_the_log_verifies_deeply(seed):
    rng = random.Random(seed)
    settings = {
        "advanced-diplomacy": {"use_gold": seed % 2 == 0, "attacks_declare_war": True},
        "extended-winning-conditions": {"armies_killed": 500},
        "buy-neutral": {"price_per_army": 0},
    }
    game = LiveGame(
        CONQUEST,
        draw_map(range(1, LANDS + 1), in_a_row=True),
        {"commerce": {}, "starts_per_seat": 2, "cards": {"reconnaissance": {"pieces": 1}}},
        seats=SEATS,
        seed=str(seed),
        mods=[(mod, settings.get(mod.name, {})) for mod in rng.sample(SOCIAL, len(SOCIAL))],
        on_mod_failure="pause",
    )
    messages = [(mod, mod.message_model) for mod in SOCIAL]
    orders = [(mod, mod.order_model) for mod in SOCIAL]

    while game.turn < 6 and not game.finished:
        for talk, kind, fields in random_payloads(messages, 30, rng):
            with suppress(RefusalError):
                talk.send(game, rng.randint(1, SEATS), kind, **fields)
        for seat in game.awaited:
            custom = [
                talk.order(kind, in_phase=rng.choice(["purchases", "moves"]), **fields)
                for talk, kind, fields in random_payloads(orders, 10, rng)
            ]
            game.commit(seat, in_phase_order([*game.bot_orders(seat), *custom]))
        assert not game.paused
    for seat in game.awaited:
        game.act(seat, VoteToEnd())

    assert verify(game.export(), deep=True).game.finished


def test_one_seat_cannot_fill_the_mods_store_with_offers():
    board = [{"id": land, "armies": 1, "slot": 1 + (land == 1)} for land in range(1, 23)]
    settings = {"scenario": {"territories": board}}
    game = LiveGame(CONQUEST, draw_map(range(1, 23)), settings, mods=[(AdvancedDiplomacy, {})])
    talk = Talk(AdvancedDiplomacy)

    for land in range(2, 22):
        talk.send(game, 1, "offer_territory", territory=land)

    assert "up to 20" in talk.refused(game, 1, "offer_territory", territory=22)
