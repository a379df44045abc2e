"""Who holds the land around a territory, at a cost that does not grow with its borders."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from warlog_games.conquest.events import NOBODY, Audience
from warlog_games.conquest.state import Owner

_MOST_TO_SCAN = 32


class Surroundings:
    def __init__(self, places_around: Sequence[Sequence[int]], owners: Sequence[Owner]) -> None:
        self._places_around = places_around
        self._owners = owners
        self._tallies: dict[int, Counter[Owner]] = {}
        """For the places with too many neighbours to scan at every order."""
        self._counted_in: defaultdict[int, list[Counter[Owner]]] = defaultdict(list)

    def owners_around(self, place: int) -> Iterable[Owner]:
        around = self._places_around[place]
        owners = map(self._owners.__getitem__, around)
        if len(around) <= _MOST_TO_SCAN:
            return owners
        if place not in self._tallies:
            self._tallies[place] = tally = Counter(owners)
            for neighbour in around:
                self._counted_in[neighbour].append(tally)
        return self._tallies[place].keys()

    def audience_around(self, place: int, audiences: Sequence[Audience]) -> Audience:
        """The union of those of the owners around."""
        around, owners, audience = self._places_around[place], self._owners, NOBODY
        if len(around) <= _MOST_TO_SCAN:
            for neighbour in around:
                audience |= audiences[owners[neighbour]]
        else:
            for owner in self.owners_around(place):
                audience |= audiences[owner]
        return audience

    def note_change(self, place: int, loser: Owner, winner: Owner) -> None:
        for tally in self._counted_in.get(place, ()):
            tally[winner] += 1
            tally[loser] -= 1
            if not tally[loser]:
                del tally[loser]
