from warlog.terminal import console, standings_table
from warlog_engine import Standing


def test_figures_that_do_not_fit_the_screen_go_on_below_and_none_is_cut():
    figures = {f"figure_number_{n}": 1000 + n for n in range(30)}

    with console.capture() as shown:
        console.print(standings_table([Standing(1, 1, "won", "at_peace", figures)], "Standings"))

    words = shown.get().split()
    assert {"(at_peace)", *figures, *map(str, figures.values())} <= set(words)
    assert words.count("seat") > 1
