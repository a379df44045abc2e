"""Rounding in whole numbers. Python's `round` goes to even, and floats make 45 * 0.7 too small."""


def half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def half_down(numerator: int, denominator: int) -> int:
    return -half_up(-numerator, denominator)


def percent_of(amount: int, percent: int) -> int:
    return half_up(amount * percent, 100)
