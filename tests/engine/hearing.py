"""A judged council game in which a test appends each input itself."""

from tests.engine.chamber import CATALOG, MOD_TIMEOUT_MS, Chamber
from tests.plugins.council_judged import JUDGED_COUNCIL, Charter, Dissolve, Petition
from warlog_engine import clock
from warlog_engine.dockets import docket_of
from warlog_engine.offline_log import OfflineLog
from warlog_engine.rulebook import Rulebook
from warlog_engine.terms import draw_up_terms
from warlog_engine.verify import verify
from warlog_engine.views import view_of, viewer_of
from warlog_events import inputs
from warlog_events.record import embed, encode

BENCH = {"judge": "judge", "referee": "referee", "blue": "delegate", "arbiter": "arbiter"}
CHARTER = Charter({1: "red's motto", 2: "blue's motto"})


class Hearing(Chamber):
    """Red has seat 1, blue has seat 2, and seat 3 is free."""

    def __init__(self, *mods, judges=BENCH, players=("red", "blue"), now_ms=0, **settings):
        self.book = Rulebook(JUDGED_COUNCIL, encode(CHARTER))
        self.log = OfflineLog(self.book, "hearing")
        self.log.now_ms = now_ms
        chosen = [(mod, {}) for mod in mods]
        terms = draw_up_terms(self.book, 3, settings, None, chosen, "skip", MOD_TIMEOUT_MS, judges)
        self.ask("host", inputs.Create(terms))
        for account in players:
            self.ask(account, inputs.Join(""))
        self.ask("host", inputs.Start())

    def petition(self, account, points=5, **options):
        return self.act(account, Petition(points, **options))

    def rule(self, decision, by="judge", reason="Because.", **named):
        return self.ask(by, inputs.Rule(self.turn, embed(decision), reason, **named))

    def vote(self, by, decision, question="petition-1"):
        return self.ask(by, inputs.Vote(self.turn, question, embed(decision), f"So says {by}."))

    def pause(self, by="judge"):
        return self.ask(by, inputs.Pause(self.turn, "A holiday."))

    def resume(self, by="judge"):
        return self.ask(by, inputs.Resume(self.turn))

    def amend(self, from_turn=None, **changes):
        return self.ask("judge", inputs.Amend(self.turn, embed(changes), "Balance.", from_turn))

    def wait(self, for_ms):
        until_ms = self.log.now_ms + for_ms
        while (due_ms := clock.alarm_ms(self.game)) is not None and due_ms <= until_ms:
            self.log.now_ms = max(self.log.now_ms, due_ms)
            self.append(inputs.Deadline(self.turn, due_ms))
        self.log.now_ms = until_ms

    def play_round(self, red=1, blue=2):
        self.bid("red", red)
        self.bid("blue", blue)
        self.wait(0)

    def view(self, account):
        return view_of(self.book, self.game, viewer_of(self.game, account))

    def docket(self, account="judge"):
        return docket_of(self.book, self.game, viewer_of(self.game, account))

    def verified(self):
        """Ends the game, so that the export holds all of it."""
        if not self.game.finished:
            self.rule(Dissolve(), by=min(self._rulers()))
        verified = verify(self.log.export(), CATALOG, deep=True)
        assert verified.game == self.game
        return verified

    def _rulers(self):
        return (who for who in self.game.court.judges if self.game.office_of(who).rules)
