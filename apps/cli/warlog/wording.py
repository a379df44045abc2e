"""Events, rulings and notices of any game type as lines of text."""

from typing import Any

from warlog_engine import RulingView
from warlog_engine.catalog import AnyGameType
from warlog_engine.told import Notice
from warlog_events.record import encode, recast


def event_text(game_type: AnyGameType, event: Any) -> str:
    return game_type.describe(event) or _fields(recast(event, object), width=14)


def ruling_lines(game_type: AnyGameType, ruling: RulingView) -> list[str]:
    def decision_text(decision: Any) -> str:
        return one_line(game_type.describe(decision) or fields_of(decision))

    author = {"voted": "vote", "default": "default"}.get(ruling.how)
    lines = [
        f"ruling {ruling.id} by {author or f'{ruling.judge} ({ruling.office})'}: "
        f"{decision_text(ruling.decision)}",
        *([f"  question: {ruling.question_text}"] if ruling.question_text else []),
        f"  reason: {ruling.reason}",
        *(
            f"  {vote.judge} ({vote.office}) voted {decision_text(vote.decision)}: {vote.reason}"
            for vote in ruling.votes
        ),
        *([f"  overturns ruling {ruling.overturns}"] if ruling.overturns else []),
        *([f"  overturned by ruling {ruling.overturned_by}"] if ruling.overturned_by else []),
    ]
    return [one_line(line) for line in lines]


def notice_line(notice: Notice) -> str:
    account, seat = notice.account, notice.seat
    appointed = f"made {account} {notice.office}" if notice.office else f"dismissed {account}"
    offered = f"offered seat {seat} to {account}" if account else f"ended the offer of seat {seat}"
    changes = encode(notice.changes).decode()
    deed = {
        "appointed": appointed,
        "seat_offered": offered,
        "paused": "paused the game",
        "resumed": "resumed the game",
        "settings": f"changed the settings from turn {notice.from_turn}: {changes}",
        "stood_in": f"acted for seat {seat}, held by {account}",
        "restored": "restored the game",
    }[notice.kind]
    nobody = "the operator" if notice.kind == "restored" else "the rules"
    reason = f". Reason: {notice.reason}" if notice.reason else ""
    return one_line(f"{notice.by or nobody} {deed}{reason}")


def fields_of(value: object) -> str:
    return _fields(recast(value, object))


def _fields(value: Any, width: int = 0) -> str:
    if not isinstance(value, dict):
        return one_line(str(value))
    fields = [
        f"{name}={part if isinstance(part, str) else encode(part).decode()}"
        for name, part in value.items()
        if name != "type" and part is not None and part is not False and part != []
    ]
    return one_line(f"{value.get('type', ''):<{width}} {' '.join(fields)}")


def one_line(text: str) -> str:
    """A reason with a line break in it could otherwise pass for a ruling of its own."""
    return text.replace("\n", " ")
