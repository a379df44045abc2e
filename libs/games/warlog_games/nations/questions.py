"""Putting matters to the judges, and carrying out their answers."""

from contextlib import suppress

import msgspec

from warlog_engine import Question
from warlog_games.nations import diplomacy, land, occupation, wars
from warlog_games.nations.decisions import Answer, Approve, Reject, SettleAim
from warlog_games.nations.events import OrderVoided
from warlog_games.nations.game import Game
from warlog_games.nations.matters import Annexation, Declaration, FreeAim, Matter
from warlog_games.nations.orders import DeclareWar, OrderError

_YES_OR_NO = (Approve(), Reject())
_OUTCOMES = (
    *(SettleAim("keep"), SettleAim("release"), SettleAim("puppet")),
    *(SettleAim("annex"), SettleAim("seize_bases")),
)


def question_on(game: Game, matter: Matter) -> Question:
    def seats(*nations: str) -> str:
        return "-".join(str(game.nations[nation].seat) for nation in nations)

    default: Answer
    choices: tuple[Answer, ...] = _YES_OR_NO
    match matter:
        case Declaration(attacker, target, aim, aim_text):
            kind, about, default = "declaration", seats(attacker, target), Approve()
            text = f"May {attacker} declare war on {target}? Aim: {aim_text or aim}."
        case FreeAim(war, winner, loser, aim_text):
            kind, about, default, choices = "aim", str(war), SettleAim("keep"), _OUTCOMES
            text = f"{winner} has beaten {loser}. What comes of its aim: {aim_text}?"
        case Annexation(occupier, nation):
            kind, about, default = "annexation", seats(occupier, nation), Reject()
            text = (
                f"May {occupier} annex what it holds of {nation}? Provinces: {matter.provinces}. "
                f"Days held: {matter.days_held}. Days oppressed: {matter.days_oppressed}."
            )
    return Question(
        f"{kind}-{about}",
        kind,
        text,
        default,
        choices,
        details=matter,
        limit_ms=game.settings.question_seconds * 1000,
        by_vote=isinstance(matter, Annexation),
    )


def matter_of(question: Question) -> Matter:
    matter: Matter = msgspec.convert(msgspec.to_builtins(question.details), Matter)
    return matter


def answer(game: Game, question: Question, decision: Answer) -> None:
    """Never refuses: the world may have moved on since the question was asked."""
    match matter_of(question), decision:
        case Declaration() as declaration, _:
            _answer_declaration(game, declaration, isinstance(decision, Approve))
        case Annexation() as annexation, _:
            with suppress(OrderError):
                occupation.decide_annexation(game, annexation, isinstance(decision, Approve))
        case FreeAim(war), SettleAim("release"):
            land.restore(game, land.conquests_in(game, war), "released")
        case FreeAim(war, winner, loser), SettleAim("puppet" | "annex" | "seize_bases" as aim):
            wars.carry_out(game, aim, war, winner, loser)


def _answer_declaration(game: Game, declaration: Declaration, is_approved: bool) -> None:
    rule, message = "rejected", "The judge rejected the declaration."
    if is_approved:
        try:
            diplomacy.open_war(game, declaration)
            return
        except OrderError as error:
            rule, message = error.rule, str(error)
    order = DeclareWar(declaration.target, declaration.aim, declaration.aim_text)
    game.events.append(OrderVoided(declaration.attacker, order, rule, message))
