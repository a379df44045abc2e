"""Games played by bots, for the auditor's tools to look into."""

from functools import cache

from msgspec.structs import replace

from warlog_engine import OfflineGame
from warlog_engine.catalog import Catalog
from warlog_engine.forks import at_opening, position_of
from warlog_engine.offline_log import OfflineLog
from warlog_engine.requests import request_of
from warlog_engine.verify import verify
from warlog_events.inputs import Create, Input, Join, Origin, Start
from warlog_events.record import FORMAT_VERSION, embed, encode

GAMES = {
    "conquest": (2, 8, {"luck_percent": 100, "rounding": "weighted_random"}),
    "nations": (6, 8, {"day_seconds": None}),
    "campaign": (8, 14, {"fast": True, "quest_points": "dice"}),
    "arena": (4, 7, {"random_flags": 8}),
}


def new_game(name, seed="audit", mods=(), settings=None, seats=None):
    game_type = Catalog().newest_game_type(name)
    usual_seats, _, usual_settings = GAMES[name]
    game_map = next(iter(game_type.built_in_maps().values()))
    settings = {**usual_settings, **(settings or {})}
    return OfflineGame(
        game_type, game_map, settings, seats=seats or usual_seats, seed=seed, mods=mods
    )


def play(game, turns):
    last = game.turn + turns
    while not game.finished and game.turn < last:
        turn = game.turn
        game.judge_by_bot()
        for seat in game.awaited:
            if game.turn == turn and not game.finished:
                game.commit(seat, game.bot_orders(seat))
        if game.turn == turn and not game.finished and not game.questions():
            game.advance(max(1, game.deadline_ms - game.now_ms))
    return game


@cache
def played(name):
    return play(new_game(name), GAMES[name][1])


def forked(game, turn, at_ms=0, bots=(), forge=lambda position: position):
    """A started fork's log, made as the gateway makes one."""
    parent = verify(game.export())
    opened = parent.game.openings[turn]
    then = at_opening(parent.game, turn, parent.outcomes[opened - 1])
    origin = Origin(parent.game.id, turn, parent.links[opened - 1])
    terms = replace(parent.game.terms, forked_from=origin, bots=bots)
    log = OfflineLog(parent.book, "fork")
    log.game_id = "fork"
    commands = [
        ("host", Create(terms, position=embed(forge(position_of(then, terms.mods))))),
        *((f"heir-{seat}", Join("", seat)) for seat in then.accounts if seat not in bots),
        ("host", Start()),
    ]
    for number, (account, command) in enumerate(commands):
        request = request_of(account, str(number), command)
        log.append(encode(Input(FORMAT_VERSION, at_ms, command, request)))
        assert not log.errors
    return log
