"""An arena mod with a block of its own in the world file, played offline by four bots."""

from warlog_engine import Mod, ModSettings, OfflineGame
from warlog_games.arena.game_type import ARENA
from warlog_games.arena.modding import Notice, events

WORLD = b"""
world
  size 100
end
options
  -offa -ms 2 -time 120
end
hill
  radius 60
end
"""


class HillSettings(ModSettings):
    seconds_to_win: int = 10


class KingOfTheHill(Mod[HillSettings]):
    """The first to have been alone on the hill for long enough wins."""

    name = "king-of-the-hill"
    game_type = "arena"
    settings_model = HillSettings

    def on_tick(self, call: Notice[events.Tick]) -> None:
        if call.event.tick % 20:
            return
        (hill,) = call.register_map_object("hill")
        radius = next(float(words[0]) for key, *words in hill.lines if key == "radius")
        living = [tank for tank in call.state.tanks if tank.alive]
        on_top = [t.seat for t in living if t.x * t.x + t.y * t.y <= radius * radius]
        if len(on_top) == 1:
            king = str(on_top[0])
            self.public_data[king] = self.public_data.get(king, 0) + 1
            if self.public_data[king] >= self.settings.seconds_to_win:
                call.game_over(*on_top)


def play() -> OfflineGame:
    game = OfflineGame(ARENA, ARENA.read_map(WORLD).map, seats=4, mods=[(KingOfTheHill, {})])
    while not game.finished:
        for seat in game.awaited:
            game.commit(seat, game.bot_orders(seat))
    return game


if __name__ == "__main__":
    print(play().state.ending)
