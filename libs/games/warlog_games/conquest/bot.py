"""A plain player: it deploys where it can capture, attacks, and brings up the rest."""

from collections import Counter, deque
from collections.abc import Iterator

from warlog_engine import Dice
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.combat import COMMANDER_STRENGTH
from warlog_games.conquest.limits import MOST_CARDS_TO_USE
from warlog_games.conquest.maps.model import TerritoryId
from warlog_games.conquest.orders import Deploy, Discard, Move, Order, Pick, Reinforcement
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.views import Options, SourceOption, View


def choose_orders(
    atlas: Atlas, settings: Settings, view: View, options: Options, dice: Dice
) -> list[Order]:
    if options.phase == "picks":
        wanted = dice.shuffled("picks", options.pickable)[: options.starts * len(view.players)]
        return [Pick(territory) for territory in wanted]
    if not options.sources:
        return []
    front = _Front(atlas, settings, view, options)
    plays = [
        Reinforcement(option.armies)
        for option in options.cards
        if option.card == "reinforcement"
        for _ in range(option.count)
    ][:MOST_CARDS_TO_USE]
    deploys = front.deploys(options.armies + sum(play.armies for play in plays), dice)
    moves = [move for source in options.sources for move in front.moves(source, deploys)]
    return [
        *_discards(options, options.cards_to_use - len(plays)),
        *plays,
        *(Deploy(territory, armies) for territory, armies in deploys.items() if armies),
        *moves,
    ]


def _discards(options: Options, wanted: int) -> Iterator[Discard]:
    for option in options.cards:
        if option.card != "reinforcement" and wanted > 0:
            yield from [Discard(option.card)] * min(wanted, option.count)
            wanted -= option.count


class _Front:
    def __init__(self, atlas: Atlas, settings: Settings, view: View, options: Options) -> None:
        self._atlas = atlas
        self._settings = settings
        self._options = options
        self._seen = {territory.id: territory for territory in view.territories}
        team = next(player.team for player in view.players if player.seat == options.seat)
        side = {player.seat for player in view.players if team and player.team == team}
        side.add(options.seat)
        self._distance = self._distances([t.id for t in view.territories if t.owner not in side])

    def deploys(self, armies: int, dice: Dice) -> Counter[TerritoryId]:
        placed: Counter[TerritoryId] = Counter()
        for pool in self._options.local_armies:
            inside = self._atlas.bonuses[pool.bonus].territories
            placed[min(inside, key=self._steps_to_front)] += pool.armies
        sources = dice.shuffled("spearhead", self._options.sources)
        spearhead = min(sources, key=lambda source: self._shortfall(source, armies))
        placed[spearhead.territory] += armies - placed.total()
        return placed

    def moves(self, source: SourceOption, deploys: Counter[TerritoryId]) -> Iterator[Move]:
        armies = source.movable + deploys[source.territory]
        foreign = [target for target in source.targets if not self._steps_to_front(target)]
        if foreign:
            yield from self._attacks(source.territory, armies, foreign)
        elif armies and source.targets:
            yield Move(source.territory, min(source.targets, key=self._steps_to_front), armies)

    def _shortfall(self, source: SourceOption, armies: int) -> tuple[int, int]:
        """How far the source is from the front, and then from a capture even with the armies."""
        foreign = [target for target in source.targets if not self._steps_to_front(target)]
        needed = min(map(self._needed, foreign), default=0)
        return self._steps_to_front(source.territory), max(0, needed - source.movable - armies)

    def _attacks(self, source: int, armies: int, foreign: list[TerritoryId]) -> Iterator[Move]:
        attacks: dict[TerritoryId, int] = {}
        for needed, target in sorted((self._needed(target), target) for target in foreign):
            if needed <= armies:
                attacks[target] = needed
                armies -= needed
        for number, (target, needed) in enumerate(reversed(attacks.items())):
            yield Move(source, target, needed + (armies if number == 0 else 0))

    def _needed(self, target: TerritoryId) -> int:
        seen, settings = self._seen[target], self._settings
        armies = settings.neutral_armies if seen.armies is None else seen.armies
        strength = armies + COMMANDER_STRENGTH * bool(seen.commander)
        return max(strength + 1, strength * 100 // settings.offense_kill_percent + 1)

    def _steps_to_front(self, territory: TerritoryId) -> int:
        return self._distance.get(territory, len(self._seen))

    def _distances(self, foreign: list[TerritoryId]) -> dict[TerritoryId, int]:
        distance = dict.fromkeys(foreign, 0)
        queue = deque(foreign)
        while queue:
            target = queue.popleft()
            for source in self._atlas.beside(target):
                if source not in distance and (source, target) in self._atlas.borders:
                    distance[source] = distance[target] + 1
                    queue.append(source)
        return distance
