"""A council game in which a test appends each input itself, the mods service's included."""

from tests.plugins.council import COUNCIL, Bid, Hall
from tests.plugins.council_judged import JUDGED_COUNCIL, Applauding
from tests.plugins.council_mods import Clumsy, Generous
from warlog_engine import clock
from warlog_engine.catalog import Catalog
from warlog_engine.feed import Cursor, Feed
from warlog_engine.mod_runner import transcribe
from warlog_engine.offline_log import OfflineLog
from warlog_engine.requests import request_of
from warlog_engine.rulebook import Rulebook
from warlog_engine.terms import draw_up_terms
from warlog_events import inputs
from warlog_events.outcomes import Answered
from warlog_events.record import embed, encode

CATALOG = Catalog([COUNCIL, JUDGED_COUNCIL], [Generous, Clumsy, Applauding])
PLAYERS = ("judge", "red", "blue")
MOD_TIMEOUT_MS = 60_000


class Chamber:
    def __init__(self, *mods, policy="skip", started=True, seed="chamber", entropy="", **settings):
        self.book = Rulebook(COUNCIL, encode(Hall("hall")))
        self.log = OfflineLog(self.book, seed)
        chosen = [(mod, {}) for mod in mods]
        terms = draw_up_terms(self.book, 3, settings, None, chosen, policy, MOD_TIMEOUT_MS)
        self.ask("host", inputs.Create(terms))
        if started:
            for account in PLAYERS:
                self.ask(account, inputs.Join(entropy))
            self.ask("host", inputs.Start())

    @property
    def game(self):
        return self.log.game

    @property
    def turn(self):
        return self.game.turn.number

    @property
    def scores(self):
        return self.book.state(self.game).scores

    def ask(self, account, command, key=None, outage_ms=0):
        request = request_of(account, key or str(len(self.log.outcomes)), command)
        return self.append(command, request, outage_ms)

    def append(self, command, request=None, outage_ms=0):
        return self.log.append(
            encode(inputs.Input(1, self.log.now_ms, command, request, outage_ms))
        )

    def bid(self, account, *amounts, turn=None, **options):
        orders = embed([Bid(amount) for amount in amounts])
        return self.ask(account, inputs.Commit(turn or self.turn, orders), **options)

    def act(self, account, action):
        return self.ask(account, inputs.Act(self.turn, embed(action)))

    def transcript(self):
        return transcribe(CATALOG, self.book, self.game)

    def run_mods(self):
        return self.append(self.transcript())

    def ring(self, outage_ms=0):
        self.log.now_ms = clock.alarm_ms(self.game)
        return self.append(inputs.Deadline(self.turn, self.log.now_ms), outage_ms=outage_ms)

    def play_round(self, red=1, blue=2):
        self.bid("red", red)
        self.bid("blue", blue)
        if self.game.pending:
            self.run_mods()
        self.ring()

    def play_to_the_end(self):
        while not self.game.finished:
            self.play_round()
        return self

    def updates(self, account, cursor="start"):
        feed = Feed(self.book, self.game, account, Cursor.parse(cursor))
        outcomes = self.log.outcomes[feed.first_place - 1 :]
        return [update for outcome in outcomes for update in feed.updates(outcome)]


def code(outcome):
    """A refusal's code, or else the kind of verdict."""
    return verdict_code(outcome.verdict)


def verdict_code(verdict):
    return getattr(verdict, "code", type(verdict).__name__.lower())


def late_verdicts(outcome):
    answers = [fact for fact in outcome.facts if isinstance(fact, Answered)]
    return [(fact.request.account, verdict_code(fact.verdict)) for fact in answers]
