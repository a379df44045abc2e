"""One Way Connections: borders that can be crossed in one direction only."""

from collections import defaultdict
from collections.abc import Iterable

from pydantic import Field

from warlog_engine import Dice, Example, Fault, Mod, ModSettings
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.modding import OrderCall, TurnStartCall
from warlog_games.conquest.orders import Move
from warlog_games.conquest.settings import Settings


class Direction(ModSettings):
    source: str = Field(
        min_length=1, max_length=200, title="From", description="A territory's name, any case."
    )
    target: str = Field(
        min_length=1, max_length=200, title="To", description="The name of a neighbour."
    )

    @property
    def names(self) -> tuple[str, str]:
        return self.source.casefold(), self.target.casefold()


class OneWaySettings(ModSettings):
    closed: tuple[Direction, ...] = Field(
        default=(),
        max_length=1_000,
        title="Closed directions",
        description="The directions in which armies cannot move.",
    )


class OneWayConnections(Mod[OneWaySettings]):
    """Skips attacks and transfers in the listed directions. The way back and airlifts work."""

    name = "one-way-connections"
    game_type = "conquest"
    settings_model = OneWaySettings
    example = Example(
        {
            "closed": [
                {"source": "Prairies", "target": "Texas"},
                {"source": "Amazonia", "target": "Andes"},
                {"source": "Rhineland", "target": "Baltic"},
                {"source": "Nile", "target": "Congo"},
            ]
        }
    )

    @classmethod
    def check_game(
        cls, settings: OneWaySettings, game_map: Map, game_settings: Settings
    ) -> Iterable[Fault]:
        names = _names_on(game_map)
        beside: defaultdict[str, set[str]] = defaultdict(set)
        for land in game_map.territories:
            beside[names[land.id]].update(names[near] for near in land.neighbours)
        for number, direction in enumerate(settings.closed):
            (source, target), field = direction.names, f"closed.{number}"
            if source not in beside or target not in beside:
                unknown = direction.target if source in beside else direction.source
                message = f"The map has no territory named {unknown!r}."
                yield Fault("unknown_territory", message, field=field)
            elif target not in beside[source]:
                message = f"No border leads from {direction.source} to {direction.target}."
                yield Fault("not_connected", message, field=field)

    def __init__(self, settings: OneWaySettings, dice: Dice) -> None:
        super().__init__(settings, dice)
        self._closed = {direction.names for direction in settings.closed}
        self._names: dict[int, str] = {}

    def on_turn_start(self, call: TurnStartCall) -> None:
        self._names = _names_on(call.game.map)

    def on_order(self, call: OrderCall) -> None:
        move, names = call.order, self._names
        if isinstance(move, Move) and (names[move.source], names[move.target]) in self._closed:
            call.skip("That border is closed in this direction.")


def _names_on(game_map: Map) -> dict[int, str]:
    return {land.id: land.name.casefold() for land in game_map.territories}
