"""The campaign's export, forged, damaged, or merely saved another way."""

from support.exports import campaign, event_in, export_of, file_of, lines_in, rechained


def _roll(lines, seq):
    return event_in(lines[seq], "RollMade")


def _other_face(die):
    die["face"] = die["face"] % die["sides"] + 1


def _a_die(lines, at):
    roll = _roll(lines, at["1d20"])
    _other_face(roll["dice"][0])
    roll["total"] = roll["dice"][0]["face"]
    return at["1d20"]


def _a_total(lines, at):
    _roll(lines, at["4d6kh3+2"])["total"] += 1
    return at["4d6kh3+2"]


def _an_unrevealed_total(lines, at):
    _roll(lines, at["unrevealed"])["total"] += 1
    return at["unrevealed"]


def _a_dropped_flag(lines, at):
    next(die for die in _roll(lines, at["4d6kh3+2"])["dice"] if "dropped" not in die)["dropped"] = True
    return at["4d6kh3+2"]


def _the_sides(lines, at):
    _roll(lines, at["1d20"])["formula"] = "1d100"
    return at["1d20"]


def _a_spare_die(lines, at):
    _roll(lines, at["1d20"])["dice"].append({"sides": 20, "face": 20, "source": "typed"})
    return at["1d20"]


def _a_die_called_secret(lines, at):
    _roll(lines, at["1d20"])["dice"][0]["source"] = "secret"
    return _a_die(lines, at)


def _a_die_called_kept(lines, at):
    roll = _roll(lines, at["unrevealed"])
    die = {**_roll(lines, at["amended"])["dice"][0], "kept_from": at["amended"]}
    roll.update(formula="1d20", dice=[die], total=die["face"])
    return at["unrevealed"]


def _a_kept_die(lines, at):
    roll = _roll(lines, at["amend"])
    _other_face(roll["dice"][0])
    roll["total"] = sum(die["face"] for die in roll["dice"])
    return at["amend"]


def _the_choice_of_kept_dice(lines, at):
    roll = _roll(lines, at["amend"])
    roll["dice"][1]["face"] = _roll(lines, at["amended"])["dice"][2]["face"]
    roll["total"] = sum(die["face"] for die in roll["dice"])
    return at["amend"]


def _the_command_id(lines, at):
    lines[at["9d4!"]]["author"]["id"] = "another"
    return at["9d4!"]


def _the_seed(lines, at):
    event_in(lines[at["reveal"]], "SeedRevealed")["seed"] = "00" * 32
    return at["reveal"]


def _a_seed_never_revealed(lines, at):
    lines[at["reveal"]]["events"].remove(event_in(lines[at["reveal"]], "SeedRevealed"))
    return at["reveal"]


def _a_roll_on_a_revealed_seed(lines, at):
    lines[at["1d20"]]["events"].insert(0, event_in(lines[at["reveal"]], "SeedRevealed"))
    return at["1d20"]


FORGERIES = {
    forge.__name__[1:]: forge
    for forge in (
        *(_a_die, _a_total, _an_unrevealed_total, _a_dropped_flag, _the_sides, _a_spare_die),
        *(_a_die_called_secret, _a_die_called_kept, _a_kept_die, _the_choice_of_kept_dice),
        *(_the_command_id, _the_seed, _a_seed_never_revealed, _a_roll_on_a_revealed_seed),
    )
}


def forged(sitter, name):
    """A file whose hashes all hold, and the seq of the forgery in it."""
    lines = lines_in(export_of(sitter))
    seq = FORGERIES[name](lines, campaign().at)
    return rechained(lines), seq


def damaged(data):
    """By name: a file that no reader of JSON would blink at, or one cut short, and the seq to blame."""
    lines = data.splitlines(keepends=True)

    def edited(old, new):
        seq = next(n for n, line in enumerate(lines) if n and old in line)
        return b"".join([*lines[:seq], lines[seq].replace(old, new, 1), *lines[seq + 1 :]]), seq

    return {
        "a key twice": edited(b'"seq":3,', b'"seq":4,"seq":3,'),
        "a fraction": edited(b'"seq":3,', b'"seq":3.0,'),
        "an exponent": edited(b"000}", b"e3}"),
        "a key too many": edited(b'"seq":3,', b'"seq":3,"note":"trust me",'),
        "content beside a digest": edited(b'"subjects":{"digest"', b'"subjects":{"read":[],"digest"'),
        "events beside a digest": edited(b'"events":[],', b'"events":[{"type":"Said","v":1}],'),
        "cut at a line's end": (b"".join(lines[:6]), 6),
        "cut within a line": (b"".join(lines[:7])[:-20], 6),
        "no closing line": (b"".join(lines[:-1]), None),
        "more after the closing line": (data + lines[1], None),
    }


def saved_again(data):
    """By name: the same export, as editors and other programs save it."""
    reordered = [dict(reversed(line.items())) for line in lines_in(data)]
    return {
        "a byte-order mark": b"\xef\xbb\xbf" + data,
        "Windows line ends": data.replace(b"\n", b"\r\n"),
        "blank lines": data.replace(b"\n", b"\n\n", 3) + b" \r\n\n",
        "no last line end": data.rstrip(),
        "spaces, escapes and another key order": file_of(reordered),
    }
