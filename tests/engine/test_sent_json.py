import pytest

from warlog_engine.sent_json import MAX_DEPTH, read_sent
from warlog_events.refusal import RefusalError


@pytest.mark.parametrize(
    ("opening", "levels", "closing"),
    [
        (b"[", 1, b"]"),
        (b'[{},{"a":', 2, b"}]"),
        (b'["},{},{",', 1, b"]"),
        (b'["]]",', 1, b"]"),
    ],
)
def test_neither_siblings_nor_texts_hide_a_bodys_depth(opening, levels, closing):
    def nested(times):
        return opening * times + b"0" + closing * times

    assert read_sent(nested(MAX_DEPTH // levels - 1), list)
    with pytest.raises(RefusalError, match="nested more than"):
        read_sent(nested(MAX_DEPTH // levels), list)
