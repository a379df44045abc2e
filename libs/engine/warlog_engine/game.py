"""What the log says of one game so far. Applying outcomes needs neither rules nor secrets."""

from collections.abc import Sequence

from msgspec import Raw
from msgspec.structs import replace

from warlog_engine import court, lobby
from warlog_engine.court import Court
from warlog_engine.lobby import Lobby, bot_account, is_bot
from warlog_engine.ticking import Ticking
from warlog_events import outcomes as facts
from warlog_events.inputs import Input, ModData, Office, Terms, Transcript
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
    paused_ms: int = 0
    calendar_delay_ms: int = 0
    """By how much pauses have moved the prompt's `ends_at_ms`."""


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


class Roster(Record):
    """What a turn began with, of all that the fact which opens it does not hold."""

    accounts: dict[Seat, str]
    settings: Raw
    judges: dict[str, str]
    offers: dict[Seat, str]
    amendments: tuple[facts.Amended, ...]


class Game(Record):
    id: str
    created: facts.Created
    """With the seed that is in force."""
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
    court: Court = Court()
    rounds: tuple[int, ...] = (0,)
    """The round of each turn."""
    rosters: dict[int, Roster] = {}
    """By turn, for those turns that began with another roster than the one before."""
    lobby: Lobby = Lobby()
    position: facts.Position | None = None
    """What a fork starts from, until it has started."""
    ticking: Ticking = Ticking()

    @property
    def live(self) -> facts.Live | None:
        return self.prompt.live if self.prompt else None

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
    def takes_joins(self) -> bool:
        is_over = self.finished or self.lobby.cancelled
        return not is_over and (self.in_lobby or self.terms.takes_late_joins)

    @property
    def bots(self) -> frozenset[Seat]:
        """The seats that have been a bot's from the start."""
        return frozenset(seat for seat, holder in self.accounts.items() if is_bot(holder))

    @property
    def is_rated(self) -> bool:
        """A host who chose the seed knows the dice."""
        is_a_trial = self.terms.practice or self.terms.forked_from
        return not (is_a_trial or self.created.seed_was_chosen or self.bots)

    @property
    def paused(self) -> bool:
        return self.pending is not None and self.pending.paused_on is not None

    @property
    def in_recess(self) -> bool:
        """Whether a judge has paused the game. `paused` is for a mod's failure."""
        return self.court.recess_since_ms is not None

    @property
    def last_resolved_turn(self) -> int:
        """-1 in the lobby."""
        return len(self.openings) - 2

    @property
    def ends_at_ms(self) -> int | None:
        """The open turn's end on the calendar, as the rules set it."""
        return self.prompt.ends_at_ms if self.prompt else None

    @property
    def calendar_limit_ms(self) -> int | None:
        """The prompt's end on the calendar, as a limit on the turn's own clock."""
        if self.ends_at_ms is None:
            return None
        turn = self.turn
        return max(0, self.ends_at_ms + turn.calendar_delay_ms - turn.opened_ms - turn.paused_ms)

    def seat_of(self, account: str | None) -> Seat | None:
        return next((seat for seat, holder in self.accounts.items() if holder == account), None)

    def office_of(self, account: str | None) -> Office | None:
        held = self.court.judges.get(account or "")
        return next((office for office in self.terms.offices if office.name == held), None)

    def shows_all_to(self, account: str | None) -> bool:
        """Not in the lobby, where a judge could look and then take a seat."""
        office = self.office_of(account)
        is_apart = office is not None and office.sees_all and self.seat_of(account) is None
        return is_apart and not self.in_lobby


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


def rewound(game: Game, records: Sequence[tuple[Outcome, int]]) -> Game:
    """The game at an earlier moment, from the outcomes and places of that turn until then.

    The first is the one that opened the turn. The queue and the requests are not restored.
    """
    earlier = tuple(place for place in game.openings if place < records[0][1])
    then = before_opening(game, len(earlier))
    has_begun = False
    for outcome, place in records:
        for fact in outcome.facts:
            has_begun = has_begun or isinstance(fact, facts.Resolved if earlier else facts.Created)
            if has_begun:
                then = apply(game.id, then, fact, Moment(outcome.number, outcome.at_ms, place))
    return then


def before_opening(game: Game, turn: int) -> Game:
    """Ready for the fact that opened the turn, which replaces all else that has changed since."""
    rosters = {since: roster for since, roster in game.rosters.items() if since <= turn}
    then = replace(
        game,
        pending=None,
        queue=(),
        seed=None,
        requests={},
        ticking=Ticking(),
        openings=game.openings[:turn],
        rounds=game.rounds[:turn],
        rosters=rosters,
        lobby=Lobby(),
    )
    if not rosters:
        return then
    roster = rosters[max(rosters)]
    past = Court(
        roster.judges,
        roster.offers,
        amendments=roster.amendments,
        rulings=tuple(each for each in game.court.rulings if each.turn < turn),
        notices=tuple(each for each in game.court.notices if each.turn < turn),
    )
    return replace(then, accounts=roster.accounts, settings=roster.settings, court=past)


def apply(game_id: str, game: Game | None, fact: Fact, moment: Moment) -> Game:  # noqa: C901
    if isinstance(fact, facts.Created):
        first = Turn(0, moment.at_ms, fact.key_hash)
        terms = fact.terms
        judges = terms.judges or ({fact.host: terms.offices[0].name} if terms.offices else {})
        bots = {seat: bot_account(seat) for seat in terms.bots}
        opened = (moment.place,)
        return Game(game_id, fact, terms.settings, first, opened, bots, court=Court(judges))
    assert game is not None, "a game's first fact is its creation"
    if isinstance(fact, (facts.Acted, facts.Ruled)):
        game = replace(game, ticking=game.ticking.after_step(moment.number))
    turn = game.turn
    match fact:
        case facts.Committed():
            commitments = {**turn.commitments, fact.seat: fact}
            return replace(game, turn=replace(turn, commitments=commitments, stalled=False))
        case facts.Resolved():
            return _with_roster(_next_turn(_changed(game, fact.change), fact, moment))
        case facts.TicksOpened():
            ticking = replace(game.ticking, dice_key=fact.dice_key, last_change=moment.number)
            return replace(game, ticking=ticking)
        case facts.Advanced():
            ticking = game.ticking.after_batch(fact, moment.number)
            return replace(game, ticking=ticking, mod_data={**game.mod_data, **fact.data})
        case facts.Forked(position):
            to_come = replace(game.court, amendments=position.amendments)
            return replace(game, position=position, mod_data=position.data, court=to_come)
        case facts.Prepared():
            return replace(game, settings=fact.settings, mod_data=fact.data, pending=None)
        case facts.Joined():
            return _joined(game, fact)
        case facts.Withdrew():
            commitments = {seat: c for seat, c in turn.commitments.items() if seat != fact.seat}
            return replace(game, turn=replace(turn, commitments=commitments, stalled=False))
        case facts.Acted():
            return _changed(replace(game, turn=_counting(turn, fact.seat)), fact.change)
        case facts.Ruled():
            ruled = replace(game.court, rulings=(*game.court.rulings, fact.ruling))
            game = replace(game, court=ruled, turn=replace(turn, stalled=False))
            return _changed(game, fact.change)
        case facts.Expired():
            return replace(game, turn=replace(turn, expired_ms=fact.limit_ms))
        case facts.Extended():
            return _extended(game, fact.by_ms)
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
        case facts.Restored():
            return _restored(game, fact, moment)
        case facts.Resealed():
            return replace(game, created=replace(game.created, sealed_seed=fact.sealed_seed))
        case facts.Unstalled():
            return replace(game, turn=replace(turn, stalled=False))
        case facts.Audited():
            return replace(game, court=game.court.with_insider(fact.account))
        case _ if isinstance(fact, facts.LobbyFact):
            return _in_lobby(game, fact)
        case _:
            return _in_court(game, fact, moment)


def _joined(game: Game, joined: facts.Joined) -> Game:
    seat, account = joined.seat, joined.account
    offers = {each: to for each, to in game.court.offers.items() if each != seat and to != account}
    return replace(
        game,
        accounts={**game.accounts, seat: account},
        entropy=digest(f"{game.entropy}\n{seat}\n{joined.entropy}".encode()),
        court=replace(game.court, offers=offers),
        lobby=lobby.after_join(game.lobby, joined),
    )


def _in_lobby(game: Game, fact: facts.LobbyFact) -> Game:
    if isinstance(fact, facts.Left):
        accounts = {seat: holder for seat, holder in game.accounts.items() if seat != fact.seat}
        offers = {seat: to for seat, to in game.court.offers.items() if seat != fact.seat}
        game = replace(game, accounts=accounts, court=replace(game.court, offers=offers))
    return replace(game, lobby=lobby.after(game.lobby, fact))


def _restored(game: Game, restored: facts.Restored, moment: Moment) -> Game:
    if (new := restored.new_seed) is None:
        return game
    return replace(
        _in_court(game, restored, moment),
        created=replace(game.created, seed_hash=new.seed_hash, sealed_seed=new.sealed_seed),
        turn=replace(game.turn, key_hash=new.key_hash),
        # The mods could not answer in the gap, so their time starts again.
        pending=game.pending and replace(game.pending, since_ms=moment.at_ms),
    )


def _extended(game: Game, by_ms: int) -> Game:
    more_ms = by_ms - game.turn.extension_ms
    delayed = game.court.delayed(more_ms, 0 if game.ends_at_ms is None else more_ms)
    return replace(game, turn=replace(game.turn, extension_ms=by_ms), court=delayed)


def _in_court(game: Game, fact: facts.CourtFact, moment: Moment) -> Game:
    before, turn = game.court, game.turn
    if isinstance(fact, facts.Appointed) and game.shows_all_to(fact.account):
        before = before.with_insider(fact.account)
    if isinstance(fact, facts.Reconvened):
        limit_ms = game.calendar_limit_ms
        # An end that has passed, in a turn that waits for a judge, does not come again.
        is_to_come = limit_ms is not None and limit_ms > turn.expired_ms
        delay_ms = turn.calendar_delay_ms + is_to_come * court.whole_days_ms(fact.paused_ms)
        turn = replace(turn, paused_ms=turn.paused_ms + fact.paused_ms, calendar_delay_ms=delay_ms)
    return replace(game, turn=turn, court=court.after(before, fact, turn.number, moment.at_ms))


def _changed(game: Game, change: Change) -> Game:
    turn, judged = game.turn, game.court
    if turn.calendar_delay_ms and change.prompt and change.prompt.ends_at_ms != game.ends_at_ms:
        turn = replace(turn, calendar_delay_ms=0)
    if judged.questions != change.questions:
        judged = replace(judged, questions=change.questions)
    return replace(
        game,
        state=change.state,
        prompt=change.prompt,
        mod_data=change.data,
        pending=None,
        turn=turn,
        court=judged,
    )


def _counting(turn: Turn, actor: Seat | None) -> Turn:
    if actor is None:
        return turn
    actions = {**turn.actions, actor: turn.actions.get(actor, 0) + 1}
    return replace(turn, actions=actions, stalled=False)


def _next_turn(game: Game, resolved: facts.Resolved, moment: Moment) -> Game:
    game = replace(game, ticking=game.ticking.in_next_turn(), position=None)
    openings = (*game.openings, moment.place)
    if resolved.next_key_hash is None:
        last_turn = replace(game.turn, commitments={})
        closed = replace(game.court, recess_since_ms=None)
        return replace(game, turn=last_turn, openings=openings, seed=resolved.seed, court=closed)
    turn = Turn(resolved.turn + 1, moment.at_ms, resolved.next_key_hash, game.entropy)
    recent = {key: seen for key, seen in game.requests.items() if seen.turn >= resolved.turn}
    to_come = tuple(each for each in game.court.amendments if each.from_turn > turn.number)
    return replace(
        game,
        turn=turn,
        openings=openings,
        requests=recent,
        rounds=(*game.rounds, game.prompt.round if game.prompt else 0),
        settings=game.settings if resolved.settings == NULL else resolved.settings,
        court=replace(game.court, amendments=to_come),
    )


def _with_roster(game: Game) -> Game:
    judged = game.court
    roster = Roster(game.accounts, game.settings, judged.judges, judged.offers, judged.amendments)
    if game.rosters and game.rosters[max(game.rosters)] == roster:
        return game
    return replace(game, rosters={**game.rosters, game.last_resolved_turn + 1: roster})


def _answered(game: Game, request_id: str, place: int) -> Game:
    if (seen := game.requests.get(request_id)) is None:
        return game
    return replace(game, requests={**game.requests, request_id: replace(seen, verdict_place=place)})
