"""Diplomacy: alliances for a number of rounds."""

from typing import Annotated, Any, Literal

from pydantic import Field, RootModel

from warlog_engine import Mod, ModSettings, Seat
from warlog_games.conquest.modding import GameReader, MessageCall, OrderCall, TurnEndCall
from warlog_games.conquest.mods.board import attack_in
from warlog_games.conquest.mods.player_input import (
    Payload,
    SeatNumber,
    read_message,
    require,
    require_other_player,
    turning_down,
)

_Turns = Annotated[int, Field(ge=1, le=1_000)]
_Entries = list[dict[str, Any]]


class Propose(Payload):
    """Propose an alliance. It replaces your earlier proposal to that seat."""

    type: Literal["propose"]
    seat: SeatNumber = Field(description="Whom you ask.")
    turns: _Turns = Field(default=5, description="Rounds, from the one in which it is accepted.")


class Accept(Payload):
    """Accept a proposal. It replaces your alliance with that seat, if there is one."""

    type: Literal["accept"]
    seat: SeatNumber = Field(description="Who proposed it.")
    turns: _Turns = Field(description="As proposed, so that the terms cannot change under you.")


class Decline(Payload):
    """Turn a proposal down."""

    type: Literal["decline"]
    seat: SeatNumber = Field(description="Who proposed it.")


class DiplomacyMessage(RootModel[Propose | Accept | Decline]):
    root: Propose | Accept | Decline = Field(discriminator="type")


class Diplomacy(Mod[ModSettings]):
    """Players agree on alliances of a fixed length. Allies cannot attack each other."""

    name = "diplomacy"
    game_type = "conquest"
    message_model = DiplomacyMessage

    def on_message(self, call: MessageCall) -> None:
        with turning_down(call):
            message = read_message(DiplomacyMessage, call).root
            require_other_player(call.game, call.seat, message.seat)
            if isinstance(message, Propose):
                self._propose(call, message)
            else:
                self._answer(call, message)

    def on_order(self, call: OrderCall) -> None:
        if attack := attack_in(call):
            pair = sorted((call.seat, call.game.owner(attack.target)))
            if any(each["seats"] == pair for each in self._alliances(call.game.round)):
                call.skip("You cannot attack an ally.")

    def on_turn_end(self, call: TurnEndCall) -> None:
        playing, this_round = set(call.game.playing), call.game.round
        alliances = [each for each in self._alliances(this_round) if playing >= {*each["seats"]}]
        for one, other in (each["seats"] for each in alliances if each["last_round"] == this_round):
            call.add_event(f"The alliance of seats {one} and {other} ends.")
        self.public_data["alliances"] = [a for a in alliances if a["last_round"] > this_round]
        for seat in call.game.seats:
            proposals = [p for p in self._proposals(seat) if playing >= {p["from"], p["to"]}]
            self.seat_data[seat] = {"proposals": proposals}

    def _propose(self, call: MessageCall, proposal: Propose) -> None:
        seat, other, turns = call.seat, proposal.seat, proposal.turns
        self._withdraw(seat, other)
        if call.game.is_ai(other):
            require(_is_only_human(call.game, seat), "An AI allies only if all others are AIs.")
            self._ally(call, other, turns)
            return
        for party in seat, other:
            listed = [*self._proposals(party), {"from": seat, "to": other, "turns": turns}]
            self.seat_data[party] = {"proposals": listed}
        call.announce(f"Seat {seat} proposes an alliance to seat {other}.", visible_to=[other])

    def _answer(self, call: MessageCall, answer: Accept | Decline) -> None:
        proposer, turns = answer.seat, self._withdraw(answer.seat, call.seat)
        require(turns, f"Seat {proposer} has not proposed an alliance to you.")
        if isinstance(answer, Accept):
            require(answer.turns == turns, f"The proposal has turns {turns}, not {answer.turns}.")
            self._ally(call, proposer, answer.turns)
        else:
            call.announce(f"Seat {call.seat} declines the alliance.", visible_to=[proposer])

    def _ally(self, call: MessageCall, other: Seat, turns: int) -> None:
        pair, first_round = sorted((call.seat, other)), max(1, call.game.round)
        last_round = first_round + turns - 1
        others = [each for each in self._alliances(first_round) if each["seats"] != pair]
        self.public_data["alliances"] = [*others, {"seats": pair, "last_round": last_round}]
        call.announce(f"Seats {pair[0]} and {pair[1]} are allied through round {last_round}.")

    def _withdraw(self, proposer: Seat, target: Seat) -> int | None:
        """Returns the length of the proposal, if there was one."""
        for proposal in self._proposals(target):
            if (proposal["from"], proposal["to"]) == (proposer, target):
                self._proposals(proposer).remove(proposal)
                self._proposals(target).remove(proposal)
                return int(proposal["turns"])
        return None

    def _proposals(self, seat: Seat) -> _Entries:
        proposals: _Entries = self.seat_data.get(seat, {}).get("proposals", [])
        return proposals

    def _alliances(self, in_round: int) -> _Entries:
        listed = self.public_data.get("alliances", [])
        return [alliance for alliance in listed if alliance["last_round"] >= in_round]


def _is_only_human(game: GameReader, seat: Seat) -> bool:
    return all(game.is_ai(other) for other in game.seats if other != seat)
