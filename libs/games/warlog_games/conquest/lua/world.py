"""The questions that server and client scripts both ask about their game."""

import colorsys
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Container
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from warlog_engine import Seat
from warlog_games.conquest.atlas import Atlas
from warlog_games.conquest.game import Game
from warlog_games.conquest.lua.board import Board
from warlog_games.conquest.lua.enums import GAME_STATES, PLAYER_STATES
from warlog_games.conquest.lua.game_settings import settings_object
from warlog_games.conquest.lua.names import Names
from warlog_games.conquest.maps.model import Map
from warlog_games.conquest.set_up import empty_state
from warlog_games.conquest.settings import Settings
from warlog_games.conquest.sides import Sides
from warlog_games.conquest.state import Player, Status
from warlog_lua.sandbox import Host
from warlog_lua.values import HostError, Object, Source, literal

LATEST = "latest"
DISTRIBUTION = "distribution"

_GAME_ID = 1
_HUES = (
    *("Red", "Orange", "Yellow", "Lime", "Green", "Mint"),
    *("Cyan", "Azure", "Blue", "Violet", "Magenta", "Rose"),
)
_SHADES = (("", 0.5), ("Dark ", 0.3), ("Light ", 0.7), ("Pale ", 0.85))
_HUE_STRIDE = 5
"""Has no factor in common with the number of hues, and keeps neighbouring seats apart."""
LEFT_AS = {"eliminated": "Eliminated", "surrendered": "SurrenderAccepted", "booted": "Booted"}


def board_before_start(game_map: Map, settings: Settings, names: Names) -> Board:
    atlas = Atlas(game_map, settings)
    state = empty_state(atlas, settings, range(1, settings.seats + 1))
    return Board(Game(atlas, settings, Sides(settings), state), names)


class World(ABC):
    def __init__(self, board: Board, has_started: bool) -> None:
        self.board = board
        self.has_started = has_started
        self.has_served_territories = False
        self.statuses_served: list[Status] = []
        self.now_ms = 0
        self.committed: Container[Seat] = ()
        self.host_seat: Seat | None = None

    def answers(self) -> Host:
        return {
            "map": lambda: _map_source(self.board.game.atlas.map),
            "settings": self._settings,
            "players": self._players,
            "progress": self._progress,
            "clock": lambda: self.now_ms % 2**31,
            "has_board": lambda name: self._past_board(name) is not None,
            "standing": self._standing_part,
            "income": self._income,
        }

    @abstractmethod
    def _past_board(self, name: str | int) -> Board | None: ...

    def _named(self, name: str | int) -> Board:
        board = self.board if name == LATEST else self._past_board(name)
        assert board is not None
        return board

    def _standing_part(self, name: str | int, part: str, writable: bool | None) -> Any:
        self.has_served_territories |= (name, part) == (LATEST, "Territories")
        return self._named(name).part(part, bool(writable))

    def _settings(self, writable: bool = False) -> Object:
        return settings_object(self.board.game, self.board.names, self.host_seat, writable)

    def _income(
        self,
        name: str | int,
        player: int,
        from_cards: int,
        bypasses_cap: bool,
        ignores_sanctions: bool,
    ) -> Object:
        board, seat = self._named(name), self.board.names.owner_of(player)
        if seat not in board.game.players:
            raise HostError(f"the standing has no player {player}")
        return board.income(seat, from_cards, bypasses_cap, ignores_sanctions)

    def _progress(self) -> dict[str, Any]:
        game = self.board.game
        stage = {"picks": "DistributingTerritories", "orders": "Playing", "over": "Finished"}
        completed = game.state.round - (game.stage != "over")
        time = datetime.fromtimestamp(self.now_ms // 1_000, UTC)
        return {
            "ID": _GAME_ID,
            "State": GAME_STATES[stage[game.stage] if self.has_started else "WaitingForPlayers"],
            "NumberOfTurns": max(0, completed),
            "NumberOfLogicalTurns": completed,
            "TurnNumber": completed + 1,
            "ServerTime": f"{time:%Y-%m-%d %H:%M:%S}:{self.now_ms % 1_000:03}",
            "MoveOrderOpt": [self.board.names.player_id(seat) for seat in game.state.move_order]
            or None,
        }

    def _players(self) -> dict[int, Object]:
        self.statuses_served = [each.status for each in self.board.game.state.players]
        return {
            self.board.names.player_id(each.seat): self._player(each)
            for each in self.board.game.state.players
        }

    def _player(self, player: Player) -> Object:
        game, seat = self.board.game, player.seat
        scenario, is_bot = game.settings.scenario, seat in self.board.names.bots
        fields = {
            "ID": self.board.names.player_id(seat),
            "PlayerID": self.board.names.player_id(seat),
            "name": f"Player {seat}",
            "State": PLAYER_STATES[self._state_of(player)],
            "Team": game.sides.team.get(seat, 0) - 1,
            "Slot": scenario.slot_of(seat) if scenario else seat - 1,
            "Color": _colour(seat),
            "IsAI": is_bot,
            "HumanTurnedIntoAI": player.ai and not is_bot,
            "IsAIOrHumanTurnedIntoAI": player.ai or is_bot,
            "HasCommittedOrders": seat in self.committed,
            "Surrendered": player.surrender_accepted_by is not None
            or player.status == "surrendered",
            "TimesComeBackFromAI": player.returns_from_ai,
        }
        return Object("GamePlayer", fields)

    def _state_of(self, player: Player) -> str:
        ending = self.board.game.state.ending
        if ending and player.seat in ending.winners:
            return "Won"
        return LEFT_AS.get(player.status, "EndedByVote" if ending else "Playing")


def _colour(seat: Seat) -> Object:
    shade, hue = (seat - 1) // len(_HUES), (seat - 1) * _HUE_STRIDE % len(_HUES)
    prefix, lightness = _SHADES[shade]
    red, green, blue = (round(255 * c) for c in colorsys.hls_to_rgb(hue / len(_HUES), lightness, 1))
    rgb = red << 16 | green << 8 | blue
    names = {"HtmlColor": f"#{rgb:06X}", "Name": prefix + _HUES[hue], "Index": seat - 1}
    return Object(
        "GameColor", {**names, "IntColor": rgb, "A": 255, "R": red, "G": green, "B": blue}
    )


@lru_cache(maxsize=16)
def _map_source(game_map: Map) -> Source:
    bonuses_with = defaultdict(list)
    for bonus in game_map.bonuses:
        for land in bonus.territories:
            bonuses_with[land].append(bonus.id)
    territories = {
        land.id: Object(
            "TerritoryDetails",
            {
                "ID": land.id,
                "Name": land.name,
                "PartOfBonuses": bonuses_with[land.id],
                "MiddlePointX": land.x,
                "MiddlePointY": land.y,
                "neighbours": land.neighbours,
            },
        )
        for land in game_map.territories
    }
    bonuses = {
        bonus.id: Object(
            "BonusDetails",
            {
                "ID": bonus.id,
                "Name": bonus.name,
                "Amount": bonus.value,
                "Territories": bonus.territories,
                "Color": (255, 128, 128, 128),
            },
        )
        for bonus in game_map.bonuses
    }
    modes = {
        mode.id: Object("DistributionMode", {"ID": mode.id, "Name": mode.name, "Description": ""})
        for mode in game_map.distributions
    }
    fields = {"ID": 0, "Name": game_map.name, "DefaultDistributionMode": 0, "ids": [*territories]}
    parts = {"Territories": territories, "Bonuses": bonuses, "DistributionModes": modes}
    return Source(literal(Object("MapDetails", fields | parts)))
