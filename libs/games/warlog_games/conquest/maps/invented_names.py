"""Names for places that do not exist."""

from warlog_engine import Dice

_STARTS = """
Al Am Ar Ash Av Bal Bel Bor Bran Cal Car Cor Dal Dor Dun El Er Esk Fal Fen Gal Gar Glen Hal Har
Hel Il Is Jor Kal Kel Kir Lan Lor Lun Mal Mar Mer Mor Nar Nor Ol Or Os Pel Quel Ral Ren Ros Sal
Sel Sil Sol Tal Tam Thal Tor Ul Val Ver Vin Wen Wyn Yar Zan
"""
_SOFT_ENDS = "a ia ara ora ena ica ova is os eth ion ium and ath en ine esse ary ey un"
_HARD_ENDS = "mark dale moor wick holm ford mere fell gard vale stead haven shire wold reach"
_MIDDLES = "an ar el en er in ir ol on or am ev"
_REALMS = "Marches Coast Reach Downs Crown League Wilds Uplands Heath Expanse Dominion Vales"


class Namer:
    """Never gives a name twice. Names get longer as the short ones run out."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._given: set[str] = set()
        self._starts, self._middles = _STARTS.split(), _MIDDLES.split()
        self._ends, self._realms = f"{_SOFT_ENDS} {_HARD_ENDS}".split(), _REALMS.split()

    def territory(self) -> str:
        tries = 0
        while (name := self._word(middles=(tries + 1) // 3)) in self._given:
            tries += 1
        self._given.add(name)
        return name

    def bonus(self, capital: str) -> str:
        return f"{capital} {self._dice.choice('name', self._realms)}"

    def _word(self, middles: int) -> str:
        parts = [self._starts, *[self._middles] * middles, self._ends]
        return "".join(self._dice.choice("name", options) for options in parts)
