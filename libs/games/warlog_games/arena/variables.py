"""The numbers of the game, under BZFlag's names. Each may be arithmetic over the others."""

import ast
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from math import ceil, isfinite

TICKS_PER_SECOND = 20
TICK_S = 0.05

Formula = float | str

_LONGEST_FORMULA = 200
_SIZE, _DISTANCE = (0.01, 100.0), (0.0, 100_000.0)
_FACTOR, _RATE, _SECONDS = (0.0, 1000.0), (0.001, 1000.0), (0.0, 3600.0)

# Each has its default, and the range within which a tick's work stays bounded.
_VARIABLES: dict[str, tuple[Formula, tuple[float, float]]] = {
    "_worldSize": (800.0, (20.0, 100_000.0)),
    "_wallHeight": ("3 * _tankHeight", _DISTANCE),
    "_gravity": (-9.8, (-1000.0, -0.01)),
    "_tankLength": (6.0, _SIZE),
    "_tankWidth": (2.8, _SIZE),
    "_tankHeight": (2.05, _SIZE),
    "_tankRadius": ("0.72 * _tankLength", _SIZE),
    "_tankSpeed": (25.0, _FACTOR),
    "_tankAngVel": (0.785398, (0.0, 20.0)),
    "_jumpVelocity": (19.0, _FACTOR),
    "_maxBumpHeight": (0.33, (0.0, 100.0)),
    "_noClimb": (1.0, (0.0, 1.0)),
    "_muzzleHeight": (1.57, _SIZE),
    "_muzzleFront": ("_tankRadius + 0.1", (0.0, 200.0)),
    "_shotSpeed": (100.0, (0.01, 10_000.0)),
    "_shotRange": (350.0, _DISTANCE),
    "_shotRadius": (0.5, (0.0, 100.0)),
    "_reloadTime": ("_shotRange / _shotSpeed", (0.001, 3600.0)),
    "_explodeTime": (5.0, _SECONDS),
    "_radarLimit": ("_worldSize", (-1e6, 1e6)),
    "_flagRadius": (2.5, (0.0, 100.0)),
    "_flagAltitude": (11.0, _FACTOR),
    "_flagHeight": (10.0, _FACTOR),
    "_flagEffectTime": (0.64, _SECONDS),
    "_maxFlagGrabs": (4.0, _FACTOR),
    "_boxBase": (30.0, _DISTANCE),
    "_boxHeight": ("6 * _muzzleHeight", _DISTANCE),
    "_pyrBase": ("4 * _tankHeight", _DISTANCE),
    "_pyrHeight": ("5 * _tankHeight", _DISTANCE),
    "_baseSize": (60.0, _DISTANCE),
    "_velocityAd": (1.5, _FACTOR),
    "_angularAd": (1.5, _FACTOR),
    "_agilityAdVel": (2.25, _FACTOR),
    "_agilityTimeWindow": (1.0, _SECONDS),
    "_agilityVelDelta": (0.3, _FACTOR),
    "_rFireAdVel": (1.5, _RATE),
    "_rFireAdRate": (2.0, _RATE),
    "_rFireAdLife": ("1 / _rFireAdRate", _FACTOR),
    "_mGunAdVel": (1.5, _RATE),
    "_mGunAdRate": (10.0, _RATE),
    "_mGunAdLife": ("1 / _mGunAdRate", _FACTOR),
    "_laserAdVel": (1000.0, (0.001, 100_000.0)),
    "_laserAdRate": (0.5, _RATE),
    "_laserAdLife": (0.1, _FACTOR),
    "_gmAdLife": (0.95, _FACTOR),
    "_gmTurnAngle": (0.628319, _FACTOR),
    "_gmActivationTime": (0.5, _SECONDS),
    "_lockOnAngle": (0.15, _FACTOR),
    "_shockAdLife": (0.2, _FACTOR),
    "_shockInRadius": ("_tankLength", (-100_000.0, 100_000.0)),
    "_shockOutRadius": (60.0, _DISTANCE),
    "_thiefAdShotVel": (8.0, _RATE),
    "_thiefAdRate": (12.0, _RATE),
    "_thiefAdLife": (0.05, _FACTOR),
    "_thiefVelAd": (1.67, _FACTOR),
    "_thiefTinyFactor": (0.5, _SIZE),
    "_thiefDropTime": ("_reloadTime * 0.5", _SECONDS),
    "_tinyFactor": (0.4, _SIZE),
    "_obeseFactor": (2.5, _SIZE),
    "_identifyRange": (50.0, _DISTANCE),
    "_shieldFlight": (2.7, _FACTOR),
    "_srRadiusMult": (2.0, _FACTOR),
    "_wingsJumpCount": (1.0, (0.0, 1e6)),
    "_wingsJumpVelocity": ("_jumpVelocity", _FACTOR),
    "_wingsGravity": ("_gravity", (-1000.0, -0.01)),
    "_burrowDepth": (-1.32, (-100.0, 0.0)),
    "_burrowSpeedAd": (0.8, _FACTOR),
    "_burrowAngularAd": (0.55, _FACTOR),
    "_momentumLinAcc": (1.0, _FACTOR),
    "_momentumAngAcc": (1.0, _FACTOR),
    "_wideAngleAng": (1.745329, (0.01, 6.3)),
    "_healWaitTime": (10.0, _SECONDS),
}
_BY_LOWER_CASE = {name.lower(): name for name in _VARIABLES}
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class VariableError(ValueError):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}")
        self.name = name


def ticks(seconds: float) -> int:
    # Without the guard, 3.5 * 0.1 s would be 8 ticks.
    return ceil(TICKS_PER_SECOND * seconds - 1e-9)


def variable_named(name: str) -> str | None:
    return _BY_LOWER_CASE.get(name.lower())


def resolved(overrides: Mapping[str, Formula]) -> dict[str, float]:
    """Every variable's value, or `VariableError`."""
    values: dict[str, float] = {}
    open_names: list[str] = []

    def value_of(name: str) -> float:
        if name in open_names:
            raise VariableError(name, "is defined by itself")
        if name not in values:
            default, (least, most) = _VARIABLES[name]
            open_names.append(name)
            value = evaluated(name, overrides.get(name, default), value_of)
            if not least <= value <= most:
                raise VariableError(name, f"is {value:g}, but must be from {least:g} to {most:g}")
            values[open_names.pop()] = value
        return values[name]

    for name in sorted(overrides.keys() - _VARIABLES.keys()):
        raise VariableError(name, "is not a variable")
    return {name: value_of(name) for name in _VARIABLES}


def evaluated(name: str, formula: Formula, value_of: Callable[[str], float]) -> float:
    def of(node: ast.expr) -> float:
        match node:
            case ast.Constant(value=int(number) | float(number)):
                return float(number)
            case ast.Name(id=word) if known := variable_named(word):
                return operands[known]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return -of(operand) if isinstance(sign, ast.USub) else of(operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](of(left), of(right))
        raise SyntaxError

    try:
        tree, names = _parsed(formula) if isinstance(formula, str) else (ast.Constant(formula), ())
        # Looked up first, or a chain of deep formulas would fail by how full the stack is.
        operands = {each: value_of(each) for each in names}
        value = of(tree)
    except SyntaxError:
        problem = f"is {str(formula)[:40]!r}, not a number or + - * / over other variables"
        raise VariableError(name, problem) from None
    except ZeroDivisionError:
        raise VariableError(name, "divides by zero") from None
    if not isfinite(value):
        raise VariableError(name, "is not a finite number")
    return value


@lru_cache(maxsize=1024)
def _parsed(formula: str) -> tuple[ast.expr, tuple[str, ...]]:
    """With the variables that it names."""
    if len(formula) > _LONGEST_FORMULA:
        raise SyntaxError
    try:
        return ast.Constant(float(formula)), ()
    except ValueError:
        if not formula.isprintable():
            raise SyntaxError from None
    tree = ast.parse(formula.strip(), mode="eval").body
    names = (variable_named(node.id) for node in ast.walk(tree) if isinstance(node, ast.Name))
    return tree, tuple(filter(None, names))
