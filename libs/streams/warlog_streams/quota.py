"""How much one account may add to one game's log, which is kept for ever."""

from cachetools import LRUCache

from warlog_engine.game import Game
from warlog_events.inputs import Request
from warlog_events.refusal import RefusalError

REFILL_S = 60
"""One more request this often, or a seat that used up its quota could hold a turn open for ever."""

_ACCOUNTS_TRACKED = 50_000


class Quota:
    def __init__(self, per_turn: int) -> None:
        self._per_turn = per_turn
        self._unfolded: LRUCache[tuple[str, int, str], set[Request]] = LRUCache(_ACCOUNTS_TRACKED)
        """What this replica has let through, and the resolver has yet to answer."""

    def spend(self, game: Game, request: Request, at_ms: int) -> None:
        turn, account = game.turn, request.account
        key = (game.id, turn.number, account)
        unfolded = {each for each in self._unfolded.get(key, ()) if each.id not in game.requests}
        unfolded.add(request)
        folded = sum((s.account, s.turn) == (account, turn.number) for s in game.requests.values())
        refilled = max(0, at_ms - turn.opened_ms) // (REFILL_S * 1000)
        if folded + len(unfolded) > self._per_turn + refilled:
            detail = f"An account has {self._per_turn} requests a turn, and then one a minute."
            raise RefusalError("quota_exceeded", detail)
        self._unfolded[key] = unfolded
