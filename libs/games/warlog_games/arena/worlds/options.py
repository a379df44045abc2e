"""The `options` block: a BZFlag server's switches, turned into settings."""

import re
from collections import deque
from collections.abc import Iterable
from typing import Any

from warlog_engine import RefusalError, validated
from warlog_games.arena.flags.built_in import FLAGS, KINDS, flag_word
from warlog_games.arena.teams import BY_NUMBER
from warlog_games.arena.typed_settings import TypedSettings
from warlog_games.arena.variables import VariableError, resolved, variable_named
from warlog_games.arena.worlds.text import Line, Warnings, quoted

_TOKEN = re.compile(r'"[^"]*"?|#.*|[^\s#]+')
_SWITCH = re.compile(r"[-+][a-zA-Z]")
_COPIES = re.compile(r"([^{]*)(?:\{(\d{1,9})\})?")
_USUAL_RANDOM_FLAGS = 16
_MOST_LIMITS = 6
MOST_WORDS = 10_000
_PLAIN: dict[str, tuple[str, bool | str]] = {
    "-c": ("mode", "ctf"),
    "-offa": ("mode", "open"),
    "-j": ("jumping", True),
    "+r": ("ricochet", True),
    "-tk": ("team_killer_dies", False),
    "-noteamkills": ("friendly_fire", False),
    "-noradar": ("radar", False),
    "-sb": ("spawn_on_buildings", True),
    "-fb": ("flags_on_buildings", True),
    "-sa": ("antidotes", True),
}
_CLAMPED = {"-ms": ("slots", 0, 20), "-st": ("shake_s", 0.1, 300), "-sw": ("shake_kills", 1, 20)}
_LIMITS = {"-mps": "player_score_limit", "-mts": "team_score_limit", "-time": "time_limit_s"}


class ServerOptions:
    def __init__(self, lines: Iterable[Line], warnings: Warnings) -> None:
        self.settings: dict[str, Any] = {}
        self._warnings = warnings
        self._set_on: dict[str, Line] = {}
        self._tokens = deque(
            (token, line)
            for line in lines
            for token in _TOKEN.findall(line.text)
            if not token.startswith("#")
        )
        if len(self._tokens) > MOST_WORDS:
            self._tokens[MOST_WORDS][1].refuse("too_large", f"options may have {MOST_WORDS} words")
        while self._tokens:
            token, at = self._tokens.popleft()
            words = []
            while self._tokens and not _SWITCH.match(self._tokens[0][0]):
                words.append(self._tokens.popleft()[0].strip('"'))
            self._switch(Line(token.lower(), words, at.number, at.file, at.text))

    def set_variable(self, line: Line, name: str, value: float | str) -> None:
        self._set_on[name] = line
        self.settings.setdefault("variables", {})[name] = value

    def variables(self) -> dict[str, float]:
        try:
            return resolved(self.settings.get("variables", {}))
        except VariableError as error:
            line = self._set_on.get(error.name) or list(self._set_on.values())[-1]
            line.refuse("invalid_variable", str(error))

    def _switch(self, line: Line) -> None:
        if line.key in _PLAIN:
            self._put(line, *_PLAIN[line.key])
        elif line.key in _CLAMPED:
            name, least, most = _CLAMPED[line.key]
            if (value := min(max(line.scalar(), least), most)) != line.scalar():
                self._warnings.add(line, "out_of_range", f"{line.key} is taken as {value}")
            self._put(line, name, _tidy(value))
        elif line.key in _LIMITS and ":" not in line.name():
            self._put(line, _LIMITS[line.key], _tidy(line.scalar()) or None)
        elif line.key in ("+f", "-f", "-sl"):
            self._flag_switch(line)
        elif line.key == "-set":
            self._set(line)
        else:
            self._other_switch(line)

    def _other_switch(self, line: Line) -> None:
        match line.key:
            case "-a":
                linear, angular = line.numbers(2)
                self._put(line, "linear_acceleration", max(linear, 0.0))
                self._put(line, "angular_acceleration", max(angular, 0.0))
            case "-rabbit":
                self._put(line, "mode", "rabbit")
                self._put(line, "rabbit_choice", line.name() if line.words else "score")
            case "-s" | "+s":
                count = _tidy(line.scalar()) if line.words else _USUAL_RANDOM_FLAGS
                self._put(line, "random_flags", count)
                self._put(line, "random_flags_stay", line.key == "+s")
            case "-mp":
                self._player_limits(line)
            case _:
                self._warnings.add(line, "unknown_switch", f"{quoted(line.key)} is skipped")

    def _player_limits(self, line: Line) -> None:
        line.name()
        parts = [part.strip() for part in " ".join(line.words).split(",")[:_MOST_LIMITS]]
        limits = [
            Line(line.key, [part], line.number, line.file, "").integers(0, 1_000_000)[0]
            if part
            else None
            for part in parts
        ]
        if len(limits) == 1:
            self._put(line, "player_limit", limits[0])
        else:
            by_team = zip(BY_NUMBER, limits, strict=False)
            self._put(line, "team_limits", {team: n for team, n in by_team if n is not None})

    def _flag_switch(self, line: Line) -> None:
        if (named := _COPIES.fullmatch(line.name())) is None:
            line.refuse("malformed", f"{line.key} needs a flag code, as in GM or GM{{3}}")
        word = flag_word(named[1])
        if word not in FLAGS and word not in KINDS:
            self._warnings.add(line, "unknown_flag", f"there is no flag {quoted(word)}")
        elif line.key == "-f":
            self._put(line, "never_drawn", sorted({*self.settings.get("never_drawn", ()), word}))
        elif line.key == "+f":
            flags = self.settings.get("flags", {})
            self._put(line, "flags", {**flags, word: flags.get(word, 0) + int(named[2] or 1)})
        else:
            limit = _tidy(Line(line.key, line.words[1:], line.number, line.file, "").scalar())
            self._put(line, "shot_limits", {**self.settings.get("shot_limits", {}), word: limit})

    def _set(self, line: Line) -> None:
        if (name := variable_named(line.name())) is None:
            message = f"the variable {quoted(line.words[0])} is not used here"
            self._warnings.add(line, "unknown_variable", message)
        elif len(line.words) < 2:
            line.refuse("malformed", f"-set {name} needs a value")
        else:
            self.set_variable(line, name, " ".join(line.words[1:]).lower())

    def _put(self, line: Line, name: str, value: object) -> None:
        try:
            validated(TypedSettings, {name: value}, "invalid_map")
        except RefusalError as refusal:
            line.refuse("out_of_range", f"{line.key}: {refusal.faults[0].message}")
        self.settings[name] = value


def _tidy(number: float) -> float:
    return int(number) if number == int(number) else number
