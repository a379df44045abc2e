from tests.engine.chamber import Chamber
from tests.plugins.council import Whisper
from tests.plugins.council_mods import Generous
from warlog_engine.game import evolve, rewound
from warlog_engine.views import summary_of, view_of, viewer_of


def test_a_finished_game_rewound_to_any_record_looks_as_it_did_then():
    chamber = Chamber(Generous, rounds=2)
    chamber.act("red", Whisper("early"))
    chamber.bid("blue", 3)
    chamber.run_mods()
    end = chamber.play_to_the_end().game
    records = [(outcome, outcome.number) for outcome in chamber.log.outcomes]

    def looks(game):
        return summary_of(game), view_of(chamber.book, game, viewer_of(game, "blue")), game.openings

    then = None
    for outcome, place in records:
        then = evolve(end.id, then, outcome, place)
        opened = max(opening for opening in end.openings if opening <= place)

        assert looks(rewound(end, records[opened - 1 : place])) == looks(then)
