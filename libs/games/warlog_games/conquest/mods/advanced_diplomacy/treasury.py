"""The players' money: the mod's own, or the gold of a commerce game."""

from collections.abc import Mapping

from warlog_engine import Seat
from warlog_games.conquest.modding import GameReader, GoldChange
from warlog_games.conquest.mods.advanced_diplomacy.settings import AdvancedDiplomacySettings
from warlog_games.conquest.mods.player_input import require
from warlog_games.conquest.mods.spoils import payment


class Treasury:
    """Gold is taken at once, by the changes that are returned, and paid when the round ends."""

    def __init__(
        self, settings: AdvancedDiplomacySettings, game: GameReader, earnings: dict[Seat, int]
    ) -> None:
        self._settings = settings
        self._game = game
        self._earnings = earnings

    def balance(self, seat: Seat) -> int:
        require(self._settings.shop, "This game has no shop, and so no money.")
        if self._settings.use_gold:
            return self._game.gold(seat)
        return self._settings.start_money + self._earnings.get(seat, 0)

    def statement(self, seat: Seat) -> dict[str, int]:
        if not self._settings.shop:
            return {}
        if self._settings.use_gold:
            return {"gold_due": self._earnings.get(seat, 0)}
        return {"money": self.balance(seat)}

    def require_price(self, seat: Seat, price: int) -> None:
        """That the seat may put this price on an offer. It pays a negative one itself."""
        if price:
            self._require_funds(seat, -price)

    def require_payment(self, seat: Seat, other: Seat, price: int) -> None:
        """That the seat can pay the other, or the other the seat if the price is negative."""
        if price > 0:
            self._require_funds(seat, price)
        elif price < 0:
            require(-price <= self.balance(other), f"Seat {other} cannot pay {-price} now.")

    def credit(self, amounts: Mapping[Seat, int]) -> None:
        for seat, amount in amounts.items():
            if self._settings.shop and seat in self._game.seats:
                self._earnings[seat] = self._earnings.get(seat, 0) + amount

    def charge(self, seat: Seat, amount: int) -> list[GoldChange]:
        if self._settings.use_gold:
            return [GoldChange(seat, -amount)] if amount else []
        self.credit({seat: -amount})
        return []

    def transfer(self, seat: Seat, other: Seat, price: int) -> list[GoldChange]:
        payer, payee = (seat, other) if price > 0 else (other, seat)
        self.credit({payee: abs(price)})
        return self.charge(payer, abs(price))

    def pay_out(self) -> list[GoldChange]:
        if not self._settings.use_gold:
            return []
        due = [payment(seat, gold) for seat, gold in sorted(self._earnings.items()) if gold]
        self._earnings.clear()
        return due

    def _require_funds(self, seat: Seat, amount: int) -> None:
        balance = self.balance(seat)
        require(amount <= max(0, balance), f"You cannot pay {amount}: you have {balance}.")
