import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.audit.lines import LINE_BYTES
from rollbook_domain.audit.verify import verify
from rollbook_events.chain import withheld
from rollbook_events.refusal import Refusal
from support import outside_verifier
from support.exports import (
    campaign,
    counts_of,
    export_of,
    file_of,
    holder_of,
    lines_in,
    places_in,
    rechained,
    verdict_on,
)
from support.forgeries import FORGERIES, damaged, forged, saved_again
from support.tables import MemoryTable

SEATS = ["gm", "ann", "ben", "watcher"]
QUICK = settings(max_examples=150, deadline=None, derandomize=True, database=None)


def export(seat):
    return export_of(getattr(campaign(), seat))


def refusal_of(data, kept=None):
    with pytest.raises(Refusal) as refused:
        verdict_on(data, kept)
    return refused.value


def first_bad_seq(data):
    """As Rollbook and the outside verifier both find it."""
    with pytest.raises(outside_verifier.Unsound) as outside:
        outside_verifier.verify(data)
    seq = next(iter(refusal_of(data).seqs), None)
    assert outside.value.args == (seq,)
    return seq


@pytest.fixture
def small():
    """Each kind of roll once."""
    table = MemoryTable()
    table.ann = table.invite("Ann")
    table.ann("roll", dice="2d6")
    table.gm("roll", dice="2d6", faces=[3])
    table.ann("roll", dice="1d8", audience="gm")
    table.ann("roll", dice="1d8", audience="blind")
    table.gm("roll", dice="1d8", audience="gm")
    table.ann("dice.reveal")
    table.ann("roll", dice="1d4")
    return table


def test_each_roll_is_counted_once_by_how_far_it_can_be_checked(small):
    assert counts_of(export_of(small.gm)) == {"verified": 4, "typed": 1, "withheld": 0, "unrevealed": 1}
    assert counts_of(export_of(small.ann)) == {"verified": 1, "typed": 1, "withheld": 2, "unrevealed": 1}
    assert verdict_on(export_of(small.ann)).withheld_commits == 1


@pytest.mark.parametrize("seat", SEATS)
def test_every_seats_export_verifies_to_the_same_hash_for_an_outsider_too(seat):
    assert verdict_on(export(seat)).header.head == campaign().table.state.hash
    assert outside_verifier.verify(export(seat)) == counts_of(export(seat))


@pytest.mark.parametrize("system", SYSTEMS)
def test_drawn_dice_verify_in_every_rule_system(system):
    table = MemoryTable(system)
    table.run(table.system.demo())
    for seq in range(table.seq, 0, -1):
        if table.commits[seq - 1].deed.name == "attack":
            table.gm("amend", seq=seq, args={"modifier": 500}, with_dependents=True, anyway=True)
            break
    table.gm("roll", dice="3d6")
    table.gm("dice.reveal")
    counts = counts_of(export_of(table.gm))
    assert counts == outside_verifier.verify(export_of(table.gm))
    assert counts["verified"] > 0 == counts["withheld"] == counts["unrevealed"]


def changed(value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if isinstance(value, str):
        return value[:-1] + ("1" if value.endswith("0") else "0")
    return [*value, 0] if isinstance(value, list) else {**value, "more": 0} if isinstance(value, dict) else 0


def blamed(path, lines):
    return path[0] if 0 < path[0] < len(lines) - 1 else None


def test_changing_any_value_of_a_short_export_is_caught_at_its_commit(small):
    for sitter in (small.gm, small.ann):
        lines = lines_in(export_of(sitter))
        for path in places_in(lines):
            edited = copy.deepcopy(lines)
            holder_of(edited, path)[path[-1]] = changed(holder_of(lines, path)[path[-1]])
            refusal = refusal_of(file_of(edited))
            assert not blamed(path, lines) or refusal.seqs == (path[0],), path


@QUICK
@given(st.sampled_from(["gm", "ann"]), st.sampled_from(["change", "remove", "add"]), st.randoms())
def test_changing_removing_or_adding_any_value_is_caught(seat, edit, chance):
    lines = lines_in(export(seat))
    path = chance.choice([each for each in places_in(lines) if len(each) > 1])
    holder = holder_of(lines, path)
    if edit == "change":
        holder[path[-1]] = changed(holder[path[-1]])
    elif edit == "remove":
        del holder[path[-1]]
    elif isinstance(holder, dict):
        holder[chance.choice([key for key in ("x", "digest", "words", "deed") if key not in holder])] = {}
    else:
        holder.append(holder[path[-1]])
    if blamed(path, lines):
        assert first_bad_seq(file_of(lines)) == path[0]
    else:
        refusal_of(file_of(lines))


@settings(QUICK, max_examples=60)
@given(st.sampled_from(["gm", "ann"]), st.sampled_from(["drop", "swap", "repeat"]), st.randoms())
def test_dropping_swapping_or_repeating_any_commit_is_caught(seat, edit, chance):
    lines = export(seat).splitlines(keepends=True)
    first, second = sorted(chance.sample(range(1, len(lines) - 1), 2))
    if edit == "drop":
        first = chance.choice([first, second])
        del lines[first]
    elif edit == "swap":
        lines[first], lines[second] = lines[second], lines[first]
    else:
        lines.insert(first, lines[second])
    assert first_bad_seq(b"".join(lines)) == first


def test_a_file_cut_anywhere_is_refused(small):
    data = export_of(small.ann).rstrip()
    for length in range(0, len(data), 7):
        refusal_of(data[:length])


def test_content_swapped_for_its_own_digest_is_caught_by_the_seal():
    lines = lines_in(export("gm"))
    lines[3]["command"] = withheld(lines[3]["command"])
    assert "closing line" in refusal_of(file_of(lines)).message


def test_a_players_export_cannot_pass_for_a_gms():
    lines = lines_in(export("ann"))
    lines[0].update(role="gm", seat=campaign().gm.seat)
    assert "GM's export" in refusal_of(rechained(lines)).message


@pytest.mark.parametrize("seat", ["gm", "ann"])
@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_under_a_recomputed_chain_is_caught(name, seat):
    data, seq = forged(getattr(campaign(), seat), name)
    assert first_bad_seq(data) == seq


def test_a_forged_die_is_named_before_later_damage():
    data, seq = forged(campaign().gm, "a_die")
    assert first_bad_seq(data[:-300]) == seq


def test_damage_that_json_readers_pass_over_is_caught():
    for name, (data, seq) in damaged(export("ann")).items():
        assert first_bad_seq(data) == seq, name


def test_a_file_saved_another_way_verifies_in_pieces_of_any_size():
    expected = verdict_on(export("ann"))
    for name, data in saved_again(export("ann")).items():
        assert verdict_on(data) == expected, name
        assert outside_verifier.verify(data) == counts_of(export("ann")), name
    for encoding in ("utf-8-sig", "utf-16"):
        data = export("ann").decode().replace("\n", "\r\n").encode(encoding)
        assert verify(lambda data=data: (data[n : n + 1] for n in range(len(data)))) == expected


def test_a_log_rewritten_whole_is_caught_only_by_a_kept_hash():
    lines = lines_in(export("gm"))
    kept = {20: lines[20]["hash"][:16]}
    assert verdict_on(export("gm"), kept)
    lines[10]["time"] += 1
    assert verdict_on(rechained(lines))
    assert refusal_of(rechained(lines), kept).seqs == (20,)


def test_a_log_that_ends_before_a_kept_hash_is_caught():
    lines = lines_in(export("gm"))
    assert refusal_of(rechained([*lines[:15], lines[-1]]), {20: lines[20]["hash"]}).seqs == (20,)


def test_a_seed_swapped_under_a_roll_is_a_note_and_no_failure():
    table = MemoryTable()
    ann = table.invite("Ann")
    seen = table.seq
    table.gm("dice.reveal")
    ann("roll", dice="1d6", seen=seen)
    ann("roll", dice="1d6", seen=seen + 1)
    verdict = verdict_on(export_of(ann))
    assert verdict.first_raced == (seen + 2,)
    assert f"#{seen + 2}" in verdict.notes[0]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"name,health\nVera,11\n", "not a Rollbook export"),
        (b'{\n  "format": "rollbook-export"\n}', "on each line"),
        (b'{"format":"rollbook-export","version":2,"anything":[]}', "newer"),
        (b"[" * 100_000, "nests"),
        (b"\x1f\x8b\x08\xff", "not UTF-8"),
        (b"\xff\xfe\x00\xd8\x00\xd8", "not UTF-16"),
        (b'{"a":' + b"9" * 5000 + b"}", "not a Rollbook export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused_by_name(data, cause):
    assert cause in refusal_of(data).message


def test_an_endless_line_is_refused_at_the_limit():
    def endless():
        yield export("gm").splitlines(keepends=True)[0]
        for _ in range(LINE_BYTES // 65536 + 2):
            yield b"x" * 65536
        raise AssertionError("it read on past the limit")

    with pytest.raises(Refusal, match="seq 1.*longer than 16 MiB"):
        verify(endless)
