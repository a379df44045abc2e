"""A small world for Advanced Diplomacy, and short cuts to its relations."""

from tests.conquest.hooks.samples import FRONT
from tests.conquest.kit import BLUE, GREEN, RED, given_live, held
from tests.conquest.mods.talking import Talk
from warlog_games.conquest.mods.advanced_diplomacy.mod import AdvancedDiplomacy

talk = Talk(AdvancedDiplomacy)
send, refused, order, public, own = talk.send, talk.refused, talk.order, talk.public, talk.own


def world(settings=None, later=(), **scene):
    board = FRONT | {"siam": held(GREEN, 5)} | scene
    return given_live([(AdvancedDiplomacy, settings or {}), *later], **board)


def declare(seat):
    return order("declare_war", seat=seat)


def at_war(*arguments, **scene):
    game = world(*arguments, **scene)
    game.when(red=[declare(BLUE)])
    return game


def ally(game, one=RED, other=BLUE):
    send(game, one, "offer_alliance", seat=other)
    send(game, other, "accept_alliance", seat=one)
    return game


def wars(game):
    return [tuple(pair) for pair in public(game)["wars"]]


def money(game, *seats):
    return [own(game, seat)["money"] for seat in seats]
