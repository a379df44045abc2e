from msgspec import Struct
from msgspec.inspect import StructType, multi_type_info

from warlog_engine import told


def structs_in(node, seen):
    """Every Struct that can be reached from a type."""
    if isinstance(node, StructType):
        if node.cls in seen:
            return
        seen.add(node.cls)
        yield node
    if isinstance(node, Struct):
        node = [getattr(node, name) for name in node.__struct_fields__]
    if isinstance(node, list | tuple):
        for inner in node:
            yield from structs_in(inner, seen)


def test_a_client_can_read_every_answer_after_a_later_release_adds_fields():
    answers = [each for each in vars(told).values() if isinstance(each, type(Struct))]

    reached = {each.cls.__name__: each for each in structs_in(multi_type_info(answers), set())}

    assert {"Receipt", "Fault", "Standing", "ModFailure", "Widget"} <= reached.keys()
    assert [name for name, each in reached.items() if each.forbid_unknown_fields] == []
