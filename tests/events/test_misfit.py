import pytest

from support.tables import MemoryTable


@pytest.mark.parametrize(
    ("command", "args", "words"),
    [
        ("say", {"text": "a" * 4001}, "The text may hold 4,000 characters, not 4,001"),
        ("say", {}, "The text is missing"),
        ("say", {"text": "Hello", "to": "Ann"}, 'The value of "to" must be a list, not text'),
        ("say", {"txet": "Hello"}, "There is no field txet. Did you mean text?"),
        ("seat.invite", {"name": " ", "role": "player"}, "The name must not be blank"),
        (
            "condition.add",
            {"character": "x", "name": "Dazed", "effects": [{"target": "MS", "value": 10_001}]},
            "effects: entry 1: the value must be from -10,000 to 10,000, not 10,001",
        ),
        (
            "pack.load",
            {"pack": {"items": [{"name": "Cap", "armor": "lots"}]}},
            "items: Cap: the armor must be a whole number, not text",
        ),
    ],
)
def test_a_value_that_does_not_fit_is_refused_in_a_sentence(command, args, words):
    assert MemoryTable().gm.refused(command, **args).message == words
