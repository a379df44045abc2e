"""Trigonometry without the platform's libm. Angles are in turns: 0 is +x, and 0.25 is +y."""

from functools import lru_cache
from math import factorial, floor, sqrt

TAU = 6.283185307179586

# Pairs of Taylor coefficients for the sine and the cosine, highest power first.
_SERIES = tuple(
    ((-1.0 if n % 2 else 1.0) / factorial(2 * n + 1), (-1.0 if n % 2 else 1.0) / factorial(2 * n))
    for n in range(8, -1, -1)
)
_ARCTANGENT_SERIES = tuple((-1.0 if n % 2 else 1.0) / (2 * n + 1) for n in range(11, -1, -1))


@lru_cache(maxsize=4096)
def direction(turns: float) -> tuple[float, float]:
    """The cosine and the sine: within 1e-15, and exact at quarter turns."""
    quarters = floor(turns * 4.0 + 0.5)
    # Adding zero makes -0.0 the same as 0.0, as it is to the cache.
    x = (turns - quarters * 0.25) * TAU + 0.0
    square = x * x
    sine = cosine = 0.0
    for of_sine, of_cosine in _SERIES:
        sine = sine * square + of_sine
        cosine = cosine * square + of_cosine
    sine *= x
    match quarters & 3:
        case 0:
            return cosine, sine
        case 1:
            return 0.0 - sine, cosine
        case 2:
            return -cosine, 0.0 - sine
    return sine, -cosine


def bearing(x: float, y: float) -> float:
    """The angle of a vector, from -0.5 to 0.5."""
    small, large = min(abs(x), abs(y)), max(abs(x), abs(y))
    if large == 0.0:
        return 0.0
    tangent = small / large
    # Halving the angle twice makes the series converge quickly.
    for _ in range(2):
        tangent /= 1.0 + sqrt(1.0 + tangent * tangent)
    square, series = tangent * tangent, 0.0
    for coefficient in _ARCTANGENT_SERIES:
        series = series * square + coefficient
    turns = 4.0 * tangent * series / TAU
    if abs(y) > abs(x):
        turns = 0.25 - turns
    if x < 0.0:
        turns = 0.5 - turns
    return -turns if y < 0.0 else turns


def wrapped(turns: float) -> float:
    """The same angle, from -0.5 up to 0.5."""
    return turns - floor(turns + 0.5)


def degrees(turns: float) -> float:
    """From 0 up to 360."""
    return (turns - floor(turns)) * 360.0 % 360.0


def clamped(value: float, limit: float) -> float:
    return limit if value > limit else -limit if value < -limit else value
