"""What the log says of one game so far. Applying outcomes needs neither rules nor secrets."""

from typing import assert_never

from msgspec import Raw
from msgspec.structs import replace

from warlog_events import outcomes as facts
from warlog_events.inputs import Input, ModData, Terms, Transcript
from warlog_events.outcomes import Change, Committed, Deferred, Fact, Outcome, Prompt, Task
from warlog_events.record import NULL, Record, Seat, digest


class Turn(Record):
    number: int
    opened_ms: int
    key_hash: str
    entropy: str = ""
    """The players' entropy as it stood when the turn opened, which its key derives from."""
    extension_ms: int = 0
    expired_ms: int = -1
    commitments: dict[Seat, Committed] = {}
    actions: dict[Seat, int] = {}
    """How often each seat has acted."""
    stalled: bool = False
    """A step failed, and would only fail again as things stand."""


class Pending(Record):
    """A step that waits for the mods service."""

    request: int
    task: Task
    state: str
    since_ms: int
    paused_on: Transcript | None = None


class Seen(Record):
    """A request of this turn or the last, and the places of the records that answer it."""

    account: str
    digest: str
    turn: int
    receipt_place: int
    verdict_place: int | None


class Game(Record):
    id: str
    created: facts.Created
    settings: Raw
    turn: Turn
    openings: tuple[int, ...]
    """The place of the record that opened each turn, and last of the one that ended the game."""
    accounts: dict[Seat, str] = {}
    entropy: str = ""
    state: Raw = NULL
    prompt: Prompt | None = None
    mod_data: dict[str, ModData] = {}
    pending: Pending | None = None
    queue: tuple[Input, ...] = ()
    requests: dict[str, Seen] = {}
    seed: str | None = None

    @property
    def terms(self) -> Terms:
        return self.created.terms

    @property
    def in_lobby(self) -> bool:
        return self.turn.number == 0 and not self.finished

    @property
    def finished(self) -> bool:
        return self.seed is not None

    @property
    def paused(self) -> bool:
        return self.pending is not None and self.pending.paused_on is not None

    @property
    def last_resolved_turn(self) -> int:
        """-1 in the lobby."""
        return len(self.openings) - 2

    def seat_of(self, account: str | None) -> Seat | None:
        return next((seat for seat, holder in self.accounts.items() if holder == account), None)


class Moment(Record):
    """The record that a fact stands in. `place` is whatever its store finds it by."""

    number: int
    at_ms: int
    place: int


def evolve(game_id: str, game: Game | None, outcome: Outcome, place: int) -> Game | None:
    moment = Moment(outcome.number, outcome.at_ms, place)
    for fact in outcome.facts:
        game = apply(game_id, game, fact, moment)
    request = outcome.request
    if game is None or request is None or request.id in game.requests:
        return game
    verdict_place = None if isinstance(outcome.verdict, Deferred) else place
    seen = Seen(request.account, request.digest, outcome.turn, place, verdict_place)
    return replace(game, requests={**game.requests, request.id: seen})


def apply(game_id: str, game: Game | None, fact: Fact, moment: Moment) -> Game:  # noqa: C901
    if isinstance(fact, facts.Created):
        lobby = Turn(0, moment.at_ms, fact.key_hash)
        return Game(game_id, fact, fact.terms.settings, lobby, (moment.place,))
    assert game is not None, "a game's first fact is its creation"
    turn = game.turn
    match fact:
        case facts.Prepared():
            return replace(game, settings=fact.settings, mod_data=fact.data, pending=None)
        case facts.Joined():
            entropy = digest(f"{game.entropy}\n{fact.seat}\n{fact.entropy}".encode())
            accounts = {**game.accounts, fact.seat: fact.account}
            return replace(game, accounts=accounts, entropy=entropy)
        case facts.Committed():
            commitments = {**turn.commitments, fact.seat: fact}
            return replace(game, turn=replace(turn, commitments=commitments, stalled=False))
        case facts.Withdrew():
            commitments = {seat: c for seat, c in turn.commitments.items() if seat != fact.seat}
            return replace(game, turn=replace(turn, commitments=commitments, stalled=False))
        case facts.Acted():
            return _changed(replace(game, turn=_counting(turn, fact.seat)), fact.change)
        case facts.Resolved():
            return _next_turn(_changed(game, fact.change), fact, moment)
        case facts.Expired():
            return replace(game, turn=replace(turn, expired_ms=fact.limit_ms))
        case facts.Extended():
            return replace(game, turn=replace(turn, extension_ms=fact.by_ms))
        case facts.ModsRequested():
            pending = Pending(moment.number, fact.task, fact.state, moment.at_ms)
            return replace(game, pending=pending)
        case facts.ModsDropped():
            return replace(game, pending=None)
        case facts.StepFailed():
            return replace(game, pending=None, turn=replace(turn, stalled=True))
        case facts.Paused():
            assert game.pending is not None
            return replace(game, pending=replace(game.pending, paused_on=fact.fallback))
        case facts.Queued():
            return replace(game, queue=(*game.queue, fact.input))
        case facts.Dequeued():
            return replace(game, queue=game.queue[1:])
        case facts.Answered():
            return _answered(game, fact.request.id, moment.place)
        case facts.Audited():
            return game
        case _:
            assert_never(fact)


def _changed(game: Game, change: Change) -> Game:
    return replace(
        game, state=change.state, prompt=change.prompt, mod_data=change.data, pending=None
    )


def _counting(turn: Turn, actor: Seat | None) -> Turn:
    if actor is None:
        return turn
    actions = {**turn.actions, actor: turn.actions.get(actor, 0) + 1}
    return replace(turn, actions=actions, stalled=False)


def _next_turn(game: Game, resolved: facts.Resolved, moment: Moment) -> Game:
    openings = (*game.openings, moment.place)
    if resolved.next_key_hash is None:
        last_turn = replace(game.turn, commitments={})
        return replace(game, turn=last_turn, openings=openings, seed=resolved.seed)
    turn = Turn(resolved.turn + 1, moment.at_ms, resolved.next_key_hash, game.entropy)
    recent = {key: seen for key, seen in game.requests.items() if seen.turn >= resolved.turn}
    return replace(game, turn=turn, openings=openings, requests=recent)


def _answered(game: Game, request_id: str, place: int) -> Game:
    if (seen := game.requests.get(request_id)) is None:
        return game
    return replace(game, requests={**game.requests, request_id: replace(seen, verdict_place=place)})
