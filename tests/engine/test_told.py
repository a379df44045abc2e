from msgspec import Struct
from msgspec.inspect import StructType, multi_type_info

from warlog_engine import told


def structs_in(node):
    """Every Struct that can be reached from a type."""
    if isinstance(node, StructType):
        yield node
    if isinstance(node, Struct):
        node = [getattr(node, name) for name in node.__struct_fields__]
    if isinstance(node, list | tuple):
        for inner in node:
            yield from structs_in(inner)


def test_a_client_can_read_every_answer_after_a_later_release_adds_fields():
    answers = [each for each in vars(told).values() if isinstance(each, type(Struct))]

    reached = {each.cls.__name__: each for each in structs_in(multi_type_info(answers))}

    assert {"Receipt", "Fault", "Standing", "ModFailure"} <= reached.keys()
    assert [name for name, each in reached.items() if each.forbid_unknown_fields] == []
