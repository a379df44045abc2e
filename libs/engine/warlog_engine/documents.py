"""Rendering a game type's documents, from nothing but what the viewer may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from warlog_engine import admission
from warlog_engine.dockets import rulings_for
from warlog_engine.feed import turn_places
from warlog_engine.game import Game, rewound
from warlog_engine.game_type import Viewer
from warlog_engine.paperwork import Document, DocumentFormat, DocumentSource
from warlog_engine.rulebook import Rulebook
from warlog_events import outcomes as facts
from warlog_events.outcomes import Outcome
from warlog_events.record import encode
from warlog_events.refusal import RefusalError

MEDIA_TYPES: dict[DocumentFormat, str] = {
    "md": "text/markdown",
    "json": "application/json",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "txt": "text/plain",
}


@dataclass(frozen=True)
class Wanted:
    document: Document
    file_format: DocumentFormat
    turns: range
    """The resolved turns that it covers. Empty for the present."""

    def places(self, game: Game) -> tuple[int, int]:
        """Of the first and the last outcome that `render` needs."""
        return game.openings[self.turns.start], game.openings[self.turns.stop]

    @property
    def file_name(self) -> str:
        turn = f"-turn-{self.turns[-1]}" if self.turns else ""
        return f"{self.document.name}{turn}.{self.file_format}"


def wanted(
    book: Rulebook,
    game: Game,
    name: str,
    file_format: str | None = None,
    turn: int | None = None,
    round_number: int | None = None,
) -> Wanted:
    """A round stands for its last resolved turn."""
    document = _document(book, name)
    known = [each for each in document.formats if file_format in (None, each)]
    if not known:
        detail = f"{name} comes as {', '.join(document.formats)}, and not as {file_format!r}."
        raise RefusalError("unknown_format", detail)
    admission.check_started(game)
    rounds = game.rounds[: game.last_resolved_turn + 1]
    if round_number is not None:
        if turn is not None:
            raise RefusalError("invalid_request", "Name a turn or a round, not both.")
        turn = max((each for each, of in enumerate(rounds) if of == round_number), default=None)
        if turn is None:
            raise RefusalError("unknown_turn", f"No turn of round {round_number} is over.")
    if turn is None and document.covers == "state":
        return Wanted(document, known[0], range(0))
    last = game.last_resolved_turn if turn is None else turn
    turn_places(game, last)
    first = rounds.index(rounds[last]) if document.covers == "round" else last
    return Wanted(document, known[0], range(first, last + 1))


def render(
    book: Rulebook, game: Game, viewer: Viewer, asked: Wanted, outcomes: Sequence[Outcome]
) -> bytes:
    """`outcomes` are those that span `asked.places`, if it covers any turn."""
    then, turn, phase = game, game.turn.number, game.prompt.phase if game.prompt else ""
    changes: list[facts.Change] = []
    if asked.turns:
        then, changes, phase = _past(game, asked.turns, outcomes)
        turn = asked.turns[-1]
    rules, state = book.rules(then), book.state(then)
    has_events = asked.document.covers != "state"
    rulings = (each for each in game.court.rulings if has_events and each.turn in asked.turns)
    source = DocumentSource(
        viewer,
        turn,
        game.rounds[turn],
        phase,
        rules.view(state, viewer),
        rules.standings(state, viewer),
        [
            event
            for change in (changes if has_events else ())
            for event in rules.report(book.events(change.events), viewer)
        ],
        rulings_for(book, game, viewer, rulings),
    )
    rendered = rules.render(asked.document.name, asked.file_format, source)
    if isinstance(rendered, bytes):
        return rendered
    return encode(rendered) if asked.file_format == "json" else str(rendered).encode()


def _document(book: Rulebook, name: str) -> Document:
    documents = {document.name: document for document in book.game_type.documents}
    if name not in documents:
        detail = f"This game has no document {name!r}. It has: {', '.join(documents) or 'none'}."
        raise RefusalError("unknown_document", detail)
    return documents[name]


def _past(
    game: Game, turns: range, outcomes: Sequence[Outcome]
) -> tuple[Game, list[facts.Change], str]:
    """The game just after the turns, their changes, and the phase of the last."""
    changes: list[facts.Change] = []
    has_begun, phase = turns.start == 0, ""
    for fact in (fact for outcome in outcomes for fact in outcome.facts):
        if not isinstance(fact, facts.Acted | facts.Ruled | facts.Resolved):
            continue
        if has_begun:
            changes.append(fact.change)
        if isinstance(fact, facts.Resolved) and fact.turn == turns[-1]:
            break
        has_begun = has_begun or isinstance(fact, facts.Resolved)
        phase = fact.change.prompt.phase if fact.change.prompt else phase
    closing = outcomes[-1]
    ends = next(at for at, fact in enumerate(closing.facts) if isinstance(fact, facts.Resolved))
    cut = replace(closing, facts=closing.facts[: ends + 1])
    return rewound(game, [(cut, game.openings[turns.stop])]), changes, phase
