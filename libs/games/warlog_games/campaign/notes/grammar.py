"""One line of a note, as orders. Whatever cannot be read raises `Unlawful`."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from warlog_engine import Seat
from warlog_games.campaign import orders as do
from warlog_games.campaign.names import folded, named, unknown
from warlog_games.campaign.orders import Order, Unlawful, require
from warlog_games.campaign.war import War, one_of

_Rule = tuple[str, Callable[..., Order]]

LONGEST_LINE = 300
_MOST_VERBS_IN_NAMES = 5
_MOST_WORDS_IN_A_NAME = 8

_UNIT_VERBS = (
    "move", "march", "go", "disembark", "land", "invade", "fortify", "besiege", "blockade",
    "assault", "sally", "board", "embark", "build", "construct", "prepare", "ambush", "scout",
    "cast", "use", "repair", "rest", "retrain", "root", "embed", "take", "leave", "learn",
    "starve", "cancel",
)  # fmt: skip
_FLEET_VERBS = ("sail", "attack", "blockade", "cancel")
_PLAYER_VERBS = (
    "enlist", "join", "muster", "reaffirm", "margin", "assign", "elite", "fight", "plead", "grant",
    "revoke", "ally", "stay", "cancel",
)  # fmt: skip
_VERB = rf"(?:{'|'.join(_UNIT_VERBS + _FLEET_VERBS)})\b"
_NEXT_CLAUSE = re.compile(rf" ?[,;] ?(?:and )?(?:then )?| (?:and then|and|then) (?={_VERB})", re.I)
_FIRST_VERB = re.compile(rf"\b{_VERB}", re.I)
_LIST = re.compile(r" ?[,&+/] ?(?:and )?| and ", re.I)
_TWO = re.compile(r"^(?:2 ?x|2|two) ", re.I)


class Grammar:
    def __init__(self, war: War, seat: Seat) -> None:
        self._war = war
        self._seat = seat
        state = war.state
        self.units = [unit for unit in state.units if seat in (unit.owner, unit.commander)]
        self.fleets = [fleet.id for fleet in state.fleets if war.admiral(fleet) == seat]

    def orders_in(self, line: str) -> list[Order]:
        if plea := re.fullmatch(r"plead (?:with |at )?([^:]+): ?(.+)", line, re.I):
            return [do.Plead(self._war.land(plea[1]), plea[2])]
        require(
            len(line) <= LONGEST_LINE,
            f"A line has at most {LONGEST_LINE} characters.",
            "line_too_long",
        )
        line = line.rstrip(".! ")
        for head, rest in self._splits(line):
            if actors := self.actors(head):
                return self._commands(actors, rest)
        verb = re.split(r"[ :]", line)[0].lower()
        if verb in _PLAYER_VERBS:
            return [_first_match(self._player_rules(), re.sub(r" ?: ?", " ", line), _PLAYER_VERBS)]
        if ":" in line or verb in _UNIT_VERBS or verb[:1].isdigit():
            own = ", ".join([*(unit.id for unit in self.units), *self.fleets]) or "none"
            raise Unlawful(
                f"Start the line with units or a fleet of yours. You have: {own}.", "no_subject"
            )
        raise Unlawful(
            f"{unknown('order', verb, _PLAYER_VERBS)} Start a remark with #.", "unknown_order"
        )

    def holds_an_order(self, words: str) -> bool:
        """Anywhere in them, and even one that is misspelt."""
        for verb in _FIRST_VERB.finditer(words):
            before = re.split(r"[ :,;]+", words[: verb.start()].rstrip(": "))
            if any(self.actors(" ".join(before[-n:])) for n in range(1, _MOST_WORDS_IN_A_NAME)):
                return True
        for gap in re.finditer(r"[:,;-] ?|^", words):
            with suppress(Unlawful):
                return bool(self.orders_in(words[gap.end() :]))
        return False

    def actors(self, head: str) -> list[str]:
        """The units or fleets that the words name, or none if any word names nothing."""
        if fleet := self._fleet(head):
            return [fleet]
        found = [self._actor(word) for word in _LIST.split(head.strip())]
        return list(dict.fromkeys(key for keys in found for key in keys)) if all(found) else []

    def _splits(self, line: str) -> Iterator[tuple[str, str]]:
        head, colon, rest = line.partition(":")
        if colon:
            yield head, rest.strip()
        else:
            verbs = islice(_FIRST_VERB.finditer(line), _MOST_VERBS_IN_NAMES)
            yield from ((line[: at.start()], line[at.start() :]) for at in verbs)

    def _fleet(self, words: str) -> str | None:
        return named(words, self.fleets) or named(re.sub(r"(?i)^fleet ", "", words), self.fleets)

    def _actor(self, word: str) -> list[str]:
        key = folded(re.sub(r"(?i)^(?:unit|my|the) | units$", "", word))
        if key in ("all", "both"):
            # Lent units do what their escort does.
            return [unit.id for unit in self.units if not unit.loan] or [
                unit.id for unit in self.units
            ]
        own = [unit.id for unit in self.units if unit.id == key]
        by_type = [u.id for u in self.units if folded(u.unit_type) == key and not u.loan]
        return own or by_type or [*filter(None, [self._fleet(word)])]

    def _commands(self, actors: list[str], rest: str) -> list[Order]:
        clauses = [clause for clause in _NEXT_CLAUSE.split(rest) if clause]
        require(clauses, "No action follows.", "no_action")
        orders: list[Order] = []
        for clause in clauses:
            if lent := re.fullmatch(r"embed (?:with |in |under )?(.+)", clause, re.I):
                orders.append(do.Embed(tuple(actors), folded(lent[1]) or lent[1]))
                continue
            for actor in actors:
                is_fleet = actor in self.fleets
                rules = self._fleet_rules(actor) if is_fleet else self._unit_rules(actor)
                orders.append(
                    _first_match(rules, clause, _FLEET_VERBS if is_fleet else _UNIT_VERBS)
                )
        return orders

    def _unit_rules(self, unit: str) -> list[_Rule]:
        land = self._war.land
        return [
            (
                r"(?:move|march|go|disembark|land) (?:to |into |at |in |on |onto )?(.+)",
                lambda area: do.Move(unit, land(area)),
            ),
            (r"invade (.+)", lambda area: do.Move(unit, land(area), invade=True)),
            (r"fortify", lambda: do.Fortify(unit)),
            (r"(?:besiege (?:by )?)?blockade", lambda: do.Besiege(unit, "blockade")),
            (r"(?:besiege (?:by )?)?assault", lambda: do.Besiege(unit, "assault")),
            (r"sally(?: forth)?", lambda: do.Sally(unit)),
            (r"(?:board|embark)(?: (?:a |the )?fleet)?", lambda: do.Board(unit)),
            (r"(?:board|embark) (?:on )?(?:fleet )?(.+)", lambda fleet: do.Board(unit, fleet)),
            (r"(?:build|construct) (?:an? )?(?:siege )?engines?", lambda: do.BuildEngine(unit)),
            (r"(?:prepare (?:an )?)?ambush", lambda: do.PrepareAmbush(unit)),
            (r"scout (.+)", lambda area: do.Scout(unit, land(area))),
            (r"cast (.+)", lambda words: do.Cast(unit, *self._aimed(unit, words))),
            (r"use (.+)", lambda words: do.UseSkill(unit, *self._aimed(unit, words))),
            (r"repair(?: (?:the )?(?:walls|fortifications?))?", lambda: do.Repair(unit)),
            (r"rest", lambda: do.Rest(unit)),
            (r"retrain", lambda: do.Retrain(unit)),
            (r"root[ -]?out", lambda: do.RootOut(unit)),
            (r"take back", lambda: do.TakeBack(unit)),
            (r"leave behind", lambda: do.LeaveBehind(unit)),
            (r"learn (.+)", lambda name: do.Learn(unit, name)),
            (r"starve(?: first)?", lambda: do.Starve(unit)),
            (r"cancel", lambda: do.Cancel(unit)),
        ]

    def _fleet_rules(self, fleet: str) -> list[_Rule]:
        war = self._war
        return [
            (r"sail (?:to |into )?(.+)", lambda place: do.Sail(fleet, war.place(place))),
            (r"attack (.+)", lambda port: do.AttackPort(fleet, war.land(port))),
            (r"blockade (.+)", lambda port: do.BlockadePort(fleet, war.land(port))),
            (r"cancel", lambda: do.Cancel(fleet)),
        ]

    def _player_rules(self) -> list[_Rule]:
        guide = self._war.guide

        def clan(typed: str) -> str:
            return named(typed, guide.clans) or one_of("clan", _without_the(typed), guide.clans)

        def side(typed: str) -> str:
            return named(typed, guide.sides) or one_of("side", _without_the(typed), guide.sides)

        def sign_up(battle: str, team: str, count: str | None) -> Order:
            charmed = 0 if count is None else int(count) if count.isdigit() else 1
            return do.SignUp(battle, side(team), charmed)

        return [
            (
                r"(?:enlist|join) (?:in |with )?(.+?)(?: as (.+))?",
                lambda typed, name: do.Enlist(clan(typed), name),
            ),
            (r"muster (.+)", self._muster),
            (r"reaffirm", do.Reaffirm),
            (r"margin cut", lambda: do.SetMargin("cut")),
            (r"margin raise", lambda: do.SetMargin("raise")),
            (
                r"assign (?:fleet )?(.+) to (.+)",
                lambda fleet, whom: do.AssignFleet(fleet, self._player(whom)),
            ),
            (r"elite (.+)", lambda whom: do.NameElite(self._player(whom))),
            (
                r"fight (?:at |in )?(.+) for (.+?)(?: with (a|one|[0-9]{1,2}) charmed(?: \w+)?)?",
                sign_up,
            ),
            (r"grant (?:rights )?(?:to )?(.+)", lambda typed: do.GrantRights(clan(typed))),
            (
                r"revoke (?:rights )?(?:from )?(.+)",
                lambda typed: do.GrantRights(clan(typed), False),
            ),
            (r"ally (?:with )?(.+)", lambda typed: do.Ally(side(typed))),
            (r"stay neutral", lambda: do.Ally(None)),
        ]

    def _muster(self, words: str) -> Order:
        cuts = [
            (words[: at.start()], words[at.end() :])
            for at in re.finditer(r"(?i) (?:at|in) ", words)
        ]
        require(cuts, "Write: muster UNIT, UNIT at AREA.", "bad_form")
        listed, home = next((cut for cut in cuts if self._war.atlas.place(cut[1])), cuts[-1])
        units: list[str] = []
        for entry in self._unit_types_in(listed):
            units += [_TWO.sub("", entry)] * (2 if _TWO.match(entry) else 1)
        return do.Muster(tuple(units), self._war.land(home))

    def _unit_types_in(self, listed: str) -> list[str]:
        """A type of the seat's own clans, such as "Sword and Board", is not cut in two."""
        war = self._war
        own = [name for clan in war.clans_of(self._seat) for name in war.guide.clans[clan].units]
        return [
            entry
            for part in re.split(r" ?, ?(?:and )?", listed)
            for entry in ([part] if named(_TWO.sub("", part), own) else _LIST.split(part))
        ]

    def _aimed(self, key: str, words: str) -> tuple[str, str | None, str | None]:
        """The spell or skill, and the area or else the brigade at which it is aimed."""
        unit = next(unit for unit in self.units if unit.id == key)
        kind = self._war.type_of(unit)
        known = (
            [*self._war.atlas.spells(unit.clan, kind.schools), *kind.skills] if unit.clan else []
        )
        cuts = [
            (words[: at.start()], words[at.end() :])
            for at in re.finditer(r"(?i) (?:on|at|in) ", words)
        ]
        name, aim = next(((name, aim) for name, aim in cuts if named(name, known)), (words, ""))
        name = named(name, known) or name
        if not aim or named(words, known):
            return named(words, known) or name, None, None
        if re.fullmatch(r"(?i)\d+ ?[a-z]+|.+ militia \d+", aim):
            return name, None, aim
        return name, self._war.land(aim), None

    def _player(self, words: str) -> Seat:
        players = self._war.state.players
        seats = {name: seat for seat, each in players.items() for name in each.characters.values()}
        if numbered := re.fullmatch(r"(?i)(?:seat ?)?([0-9]{1,4})", words):
            return int(numbered[1])
        return self._seat if folded(words) == "me" else seats[one_of("player", words, seats)]


def _without_the(words: str) -> str:
    return re.sub(r"(?i)^the ", "", words)


def _first_match(rules: Sequence[_Rule], words: str, verbs: Sequence[str]) -> Order:
    for pattern, build in rules:
        if found := re.fullmatch(pattern, words, re.I):
            return build(*found.groups())
    verb = words.partition(" ")[0].lower()
    if verb == "besiege":
        raise Unlawful(
            'Say how to besiege: "blockade" or "assault", with nothing after it.', "bad_form"
        )
    if verb in verbs:
        raise Unlawful(f'"{words[:80]}" is not a form of the order "{verb}".', "bad_form")
    raise Unlawful(unknown("action", verb, verbs), "unknown_order")
