"""What an account's office lets it do and see."""

from collections import Counter
from collections.abc import Mapping, Sequence

from warlog_engine.game import Game
from warlog_engine.game_type import Viewer
from warlog_events.docket import StoredQuestion, StoredRuling
from warlog_events.inputs import Office
from warlog_events.refusal import RefusalError

MAX_JUDGES = 64


def viewer_of(game: Game, account: str | None, lift_fog: bool = False) -> Viewer:
    office = game.office_of(account)
    sees_all = lift_fog or game.finished or game.shows_all_to(account)
    return Viewer(game.seat_of(account), sees_all, office.name if office else None)


def own_office(game: Game, account: str) -> Office:
    if (office := game.office_of(account)) is None:
        raise RefusalError("not_a_judge", "Only a judge of this game may do this.")
    return office


def ruling_office(game: Game, account: str) -> Office:
    office = own_office(game, account)
    if not office.rules:
        raise beyond(office, "do this")
    return office


def beyond(office: Office, what: str) -> RefusalError:
    return RefusalError("beyond_office", f"Your office, {office.name}, may not {what}.")


def check_bench(offices: Sequence[Office], judges: Mapping[str, str]) -> None:
    by_name = {office.name: office for office in offices}
    if len(judges) > MAX_JUDGES:
        raise RefusalError("office_full", f"A game has at most {MAX_JUDGES} judges.")
    for name, holders in Counter(judges.values()).items():
        if name not in by_name:
            known = f"It has: {', '.join(by_name)}." if by_name else "It has no judges."
            raise RefusalError("unknown_office", f"This game has no office {name!r}. {known}")
        if (most := by_name[name].most_holders) is not None and holders > most:
            raise RefusalError("office_full", f"At most {most} may hold the office {name}.")


def sees_question(game: Game, viewer: Viewer, question: StoredQuestion) -> bool:
    is_told = question.seen_by is None or viewer.seat in question.seen_by
    return is_told or sees_as_judge(game, viewer, question)


def sees_ruling(game: Game, viewer: Viewer, ruling: StoredRuling) -> bool:
    if ruling.question is not None:
        return sees_question(game, viewer, ruling.question)
    return viewer.sees_all or ruling.seen_by is None or viewer.seat in ruling.seen_by


def sees_as_judge(game: Game, viewer: Viewer, question: StoredQuestion) -> bool:
    """An office made for players is shown its own questions. A judge who took a seat is not."""
    made_for_players = (each.name for each in game.terms.offices if not each.sees_all)
    is_asked = viewer.office in question.offices and viewer.office in made_for_players
    return viewer.sees_all or is_asked
