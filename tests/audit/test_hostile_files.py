"""Whatever a file holds, reading it ends in an answer or a refusal."""

from contextlib import suppress

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rollbook_domain.audit.account import as_text, standings
from rollbook_domain.audit.admission import admitted
from rollbook_domain.audit.export import refusing_malformed
from rollbook_events.refusal import Refusal
from rollbook_server.reports.documents import document, open_export
from support.exports import campaign, export_of, holder_of, lines_in, places_in, rechained, verdict_on

QUICK = settings(max_examples=120, deadline=None, derandomize=True, database=None)
KEYS = st.sampled_from(["digest", "words", "text", "salt", "type", "v", "seq", "sides", "face", "audience"])
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.sampled_from(
        [0, -1, 1, 2, 40, 2**53 - 1, "", "RollMade", "open", "1d0", "9" * 300, "0" * 64, "\x1b"]
    ),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


def outcome_of(reading):
    try:
        reading()
    except Refusal as refusal:
        return refusal.message
    return "read"


@QUICK
@given(st.randoms(), st.binary(min_size=1, max_size=6), st.integers(0, 6))
def test_damaged_bytes_are_refused_or_change_nothing(chance, junk, length):
    data = export_of(campaign().ann)
    start = chance.randrange(len(data))
    damaged = data[:start] + junk + data[start + length :]
    if outcome_of(lambda: verdict_on(damaged)) == "read":
        assert lines_in(b"\n".join(filter(bytes.strip, damaged.splitlines()))) == lines_in(data)


@QUICK
@given(st.sampled_from(["gm", "ann"]), st.randoms(), JSON)
def test_nonsense_under_sound_hashes_gets_a_short_message(seat, chance, value):
    lines = lines_in(export_of(getattr(campaign(), seat)))
    path = chance.choice([each for each in places_in(lines[:-1]) if each[0] and len(each) > 1])
    holder_of(lines, path)[path[-1]] = value
    data = None
    with suppress(TypeError, KeyError, AttributeError):  # some nonsense cannot even be hashed
        data = rechained(lines)
    assume(data)

    def read_every_way():
        export = open_export(lambda: [data])
        list(document(export, chance.choice(["html", "csv", "markdown"])))
        with refusing_malformed():
            list(export.public())
            list(as_text(export.story()))
            list(standings(export.state_at()))
            list(admitted(export.commits()))

    assert 0 < len(outcome_of(read_every_way)) < 500
