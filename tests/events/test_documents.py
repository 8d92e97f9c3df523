import codecs
import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook_events.documents import read_document, write_document
from rollbook_events.refusal import Refusal

ZOE = {"name": "Zoë O’Flynn", "skills": {"Small Guns": 6, "Run": -2}, "tags": ["Doctor", "Speech"]}
FILES = {
    "json": '{\n  "name": "Zoë O’Flynn",\n  "skills": {"Small Guns": 6, "Run": -2},\n'
    '  "tags": ["Doctor", "Speech"]\n}\n',
    "toml": '# Zoë\'s "sheet"\nname = "Zoë O’Flynn"\ntags = ["Doctor", "Speech"]\n'
    '[skills]\n"Small Guns" = 6\nRun = -2\n',
    "yaml": 'name: "Zoë O’Flynn"\nskills:\n  "Small Guns": 6\n  Run: -2\ntags: ["Doctor", Speech]\n',
}


def curled(text, opening, closing):
    return "".join(f"{opening}{part}{closing}" if n % 2 else part for n, part in enumerate(text.split('"')))


SAVED = {
    "clean": str.encode,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "a mark left in the text": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": lambda text: text.replace(" ", "\u200b \u200b"),
    "trailing spaces and blank lines": lambda text: "\n" + text.replace("\n", " \t\n\t\n"),
    "padded strings": lambda text: curled(text, '" ', '\u00a0"'),
    "curly quotes": lambda text: curled(text, "“", "”"),
    "German quotes": lambda text: curled(text, "„", "“"),
    "single curly quotes": lambda text: curled(text, "‘", "’"),
    "a real minus": lambda text: text.replace("-", "−"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "in a Markdown fence": lambda text: f"```text\n{text}```\n",
    "6.0": lambda text: text.replace("6", "6.0"),
}


@pytest.mark.parametrize("format", FILES)
@pytest.mark.parametrize("saved", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved, format):
    for filename in (f"Zoe.{format.upper()}", "zoe.txt", ""):
        document = read_document(SAVED[saved](FILES[format]), filename)
        assert document == ZOE
        assert type(document["skills"]["Small Guns"]) is int


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ('{"a": "“Hi”, “you”"}', "“Hi”, “you”"),
        ('a = """\n“Hi” −2\n"""', "“Hi” −2"),
        ("a = '“Hi”'", "“Hi”"),
        ("a: “Hi” or “bye”", "“Hi” or “bye”"),
        ("a: |\n  “Hi”\n", "“Hi”"),
        ('a = "' + "[." * 99 + '"', "[." * 99),
    ],
)
def test_punctuation_inside_text_stays(source, text):
    assert read_document(source) == {"a": text}


@pytest.mark.parametrize("word", ["no", "on", "Yes", "2077-10-23", "010", "1:30", "0x10", "1e3", "1_0", "="])
def test_yaml_leaves_words_as_text(word):
    assert read_document(f"{word}: {word}", "a.yml") == {word: word}


def test_yaml_reads_booleans_nulls_and_decimals_unless_quoted():
    document = read_document("1: [true, False, null, +3, '3', 'true']")
    assert repr(document) == repr({"1": [True, False, None, 3, "3", "true"]})


def test_yaml_aliases_are_copies_and_own_keys_beat_merged_ones():
    document = read_document("a: &gun {ap: 5, tags: [old]}\nb: {ap: 4, <<: *gun}\n")
    assert document["b"] == {"ap": 4, "tags": ["old"]}
    assert document["b"]["tags"] is not document["a"]["tags"]


REFUSED = [
    ('{"a": {"b": 1},\n"b": 1,\n"a ": 2}', 3, "'a' is given twice"),
    ("a = 1\na = 2\n", 2, "given twice"),
    ("a: 1\n'a': 2", 2, "'a' is given twice"),
    *[
        (template.replace("N", number), 2, cause)
        for template in ('{"a": "3.5",\n"b": [N]}', "a = 1.0\nb = N", "a: 1\nb: N")
        for number, cause in [
            ("3.5", "3.5 is not a whole"),
            ("3.00000000000000000001", "not a whole"),
            (str(2**53), "at most"),
            ("9" * 5000, "at most"),
        ]
    ],
    ('{"a":\nNaN}', 2, "NaN"),
    ("a = nan", 1, "NaN"),
    ("a: .nan", 1, "NaN"),
    ("a = 1e99999999999999999999999", 1, "at most"),
    ('{\n"\\u005f_proto__": 1}', 2, "__proto__"),
    ("\n__proto__ = 1", 2, "__proto__"),
    ("\n__proto__: 1", 2, "__proto__"),
    ('{"a":\n"\\ud800"}', 2, "surrogate"),
    ("\na: \ud800", 2, "surrogate"),
    ('{"a": 1,\n}', 1, "comma"),
    ('{\n// hi\n"a": 1}', 2, "comments"),
    ("a = 1\nname = Vera", 2, "in quotes"),
    ("Small Guns = 1", 1, "several words"),
    ("\n```yaml\na: 1.5\n```", 3, "not a whole"),
    ("a:\n\tb: 1", 2, "tab"),
    ("é: 1\nb: \x1b", 2, "cannot hold"),
    ("a: 1\nb: !!str 1", 2, "tags"),
    ("a: &a [*a]", 1, "anchor"),
    ("a: 1\n---\nb: 1", 3, "one document"),
    ("a: 1\nb: [“x, y”]", 2, "curly"),
    ("a: 1\n[b]: 1", 2, "key must be text"),
    ("a: é\nb: ".encode() + b"\xe9", 2, "UTF-8"),
    ("a: 1\nb: 2".encode("utf-16")[:-1], 2, "UTF-16"),
]


@pytest.mark.parametrize(("source", "line", "cause"), REFUSED, ids=lambda value: ascii(value)[:30])
def test_a_refusal_names_the_line_and_the_cause(source, line, cause):
    with pytest.raises(Refusal) as refused:
        read_document(source)
    assert refused.value.code == "invalid"
    assert refused.value.message.startswith(f"Line {line}: ")
    assert cause in refused.value.message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (b"", "empty"),
        ("- a", "keys with values"),
        (b"PK\3\4\0", "not a plain text"),
        ("[__proto__]", "rename"),
    ],
)
def test_what_is_no_document_is_refused(source, cause):
    with pytest.raises(Refusal) as refused:
        read_document(source)
    assert cause in refused.value.message


PAST_A_LIMIT = {
    "size": b"a: " + b"x" * 256 * 1024,
    "size in UTF-8": "a: " + "é" * 128 * 1024,
    "JSON brackets": '{"a":' + "[" * 200_000,
    "TOML brackets": "a = " + "[" * 200_000,
    "TOML dots": "a." * 100_000 + "a = 1",
    "TOML quoted dots": '"a" . ' * 40_000 + "a = 1",
    "YAML brackets": "a: " + "[" * 200_000,
    "YAML dashes": "a:\n" + "- " * 100_000,
    "a pile of accents": 'a = "a' + "\u0301\u0316" * 60_000 + '"',
    "wide aliases": "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
    "deep aliases": "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(99)),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(case):
    with pytest.raises(Refusal) as refused:
        read_document(PAST_A_LIMIT[case])
    assert refused.value.code == "limit"


def test_toml_refuses_a_null_rather_than_lose_it():
    with pytest.raises(Refusal) as refused:
        write_document({"items": [{"name": None}]}, "toml")
    assert refused.value.message.startswith("At 'items[1].name': TOML has no null")


seeded = settings(derandomize=True, deadline=None, max_examples=200)
SCRAPS = [
    *"{}[]:=,.\"'“”‘’#\\\n\t -−&*!|>?%é1a",
    "<<",
    "---",
    '"""',
    ": ",
    " = ",
    "1.5",
    "no",
    "null",
    "\x85",
]
scraps = st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join)
damaged = st.builds(
    lambda text, at, scrap: text[:at] + scrap + text[at + 1 :],
    st.sampled_from(list(FILES.values())),
    st.integers(0, 100),
    scraps,
)


@seeded
@given(st.binary() | st.text() | scraps | damaged, st.sampled_from(["", "a.json", "a.toml", "a.yaml"]))
def test_any_bytes_give_a_refusal_or_a_document_that_reads_back(source, filename):
    try:
        document = read_document(source, filename)
    except Refusal as refusal:
        assert refusal.code in ("invalid", "limit")
    else:
        assert read_document(write_document(document, "json")) == document


visible = st.characters(exclude_categories=["Cs", "Cf", "Zs"])
texts = (st.text(visible) | scraps).map(lambda text: unicodedata.normalize("NFC", text).strip())
keys = texts.filter(lambda key: key != "__proto__")
values = st.recursive(
    st.booleans() | st.integers(1 - 2**53, 2**53 - 1) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@seeded
@given(st.dictionaries(keys, values, max_size=3))
def test_what_is_written_reads_back_the_same(document):
    for format in FILES:
        assert read_document(write_document(document, format), f"a.{format}") == document


@pytest.mark.parametrize(
    ("message", "at"),
    [
        ("Expecting property name enclosed in double quotes", "}"),  # Python 3.11
        ("Illegal trailing comma before end of object", ","),  # Python 3.14
    ],
)
def test_a_last_comma_gets_the_same_advice_on_every_python(monkeypatch, message, at):
    def loads(text, **_):
        raise json.JSONDecodeError(message, text, text.index(at))

    monkeypatch.setattr(json, "loads", loads)
    with pytest.raises(Refusal) as refused:
        read_document('{\n"a": 1,\n}')
    assert refused.value.message == "Line 2: not valid JSON: remove the last comma"
