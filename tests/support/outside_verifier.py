"""A verifier that follows docs/audit.md and uses nothing of Rollbook's. It holds the whole file in memory."""

import base64
import hashlib
import hmac
import json
import re
from collections import Counter
from contextlib import suppress

ORDER = ["verified", "unrevealed", "withheld", "typed"]
DICE = r"(\d+)d(\d+|F)(?:r([or])([<>=]*)(\d+))?(?:(!)([<>=]*)(\d*))?((?:[kd][hl]\d+)*)(?:cs([<>=]+)(\d+))?"


class Unsound(Exception):
    """Its argument is the first bad seq, or None if the fault is in the header or the closing line."""


def need(holds):
    if not holds:
        raise ValueError


def C(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def H(value):
    return hashlib.sha256(C(value)).hexdigest()


def digest(leaf):
    if "digest" in leaf:
        need(len(leaf) == 1)
        return leaf["digest"]
    return H({**leaf, "words": {"digest": digest(leaf["words"])}} if "words" in leaf else leaf)


def commit_hash(previous, commit):
    if "digest" in commit:
        need(commit.keys() == {"seq", "hash", "events", "digest"} and commit["events"] == [])
        body = commit["digest"]
    else:
        leaves = commit.keys() - {"seq", "hash", "time", "events"}
        need({"author", "command"} <= leaves <= {"author", "command", "deed", "subjects"})
        parts = {name: digest(commit[name]) for name in leaves}
        body = H({"time": commit["time"], "events": [digest(each) for each in commit["events"]], **parts})
    return H({"body": body, "previous": previous, "seq": commit["seq"]})


def draw(seed, seat, rolls, command_id, index, sides, attempt=0):
    n = int.from_bytes(hmac.digest(seed, C([seat, rolls, command_id, index, attempt]), "sha256")[:4], "big")
    fair = n < 2**32 - 2**32 % sides
    return n % sides + 1 if fair else draw(seed, seat, rolls, command_id, index, sides, attempt + 1)


def total_of(formula, dice):
    thrown, dropped = [], set()

    def meets(face, sign, number):
        return ("<" if face < int(number) else ">" if face > int(number) else "=") in (sign or "=")

    def handful(found):
        count, sides, reroll, sign, on, explodes, bang_sign, bang_on, picks, test, mark = found.groups()
        standing, fudge = [], sides == "F"
        sides = 3 if fudge else sides
        for _ in range(int(count)):
            rerolled = False
            for extra in range(21):
                at, die = len(thrown), dice[len(thrown)]
                need(die["sides"] == int(sides) and 1 <= die["face"] <= die["sides"])
                thrown.append(face := die["face"])
                may = extra < 20 and reroll and not (rerolled and reroll == "o")
                rerolled = may and meets(face, sign, on)
                (dropped.add if rerolled else standing.append)(at)
                if not rerolled and not (explodes and meets(face, bang_sign, bang_on or sides)):
                    break
        for verb, end, many in re.findall(r"(.)(.)(\d+)", picks):
            standing.sort(key=lambda at: (thrown[at] * (-1 if (verb == "k") == (end == "h") else 1), at))
            left = int(many) if verb == "k" else len(standing) - int(many)
            dropped.update(standing[left:])
            del standing[left:]
        return (
            f"({sum(meets(thrown[at], test, mark) if test else thrown[at] - 2 * fudge for at in standing)})"
        )

    sums = re.sub(DICE, handful, re.sub(r" [<>]=? -?\d+$", "", formula))
    need(re.fullmatch(r"(?:[-+*/(),0-9]|min\(|max\(| (?:<>|[<>]=?|=) )+", sums) and "**" not in sums)
    need([bool(die.get("dropped")) for die in dice] == [at in dropped for at in range(len(thrown))])
    python = sums.replace("/", "//").replace(" = ", " == ").replace("<>", "!=")
    return int(eval(python))  # only digits, signs, brackets, min and max are left


def parse(line):
    def pairs(items):
        need(len(dict(items)) == len(items) and "__proto__" not in dict(items))
        return dict(items)

    def whole(text):
        need(abs(int(text)) < 2**53)
        return int(text)

    return json.loads(line, object_pairs_hook=pairs, parse_int=whole, parse_float=whole, parse_constant=whole)


class Reading:
    def __init__(self, header, seeds, with_dice):
        self.with_dice = with_dice
        self.gm, self.seeds, self.counts = header["role"] == "gm", seeds, dict.fromkeys(ORDER, 0)
        self.committed, self.revealed, self.rolls, self.commits = {"generation": 0}, set(), Counter(), {}

    def commit(self, commit):
        kinds = [each.get("type") for each in commit["events"]]
        commit = {**commit, "whole": "digest" not in commit and None not in kinds, "fresh": [], "unkept": {}}
        self.commits[commit["seq"]], drawn = commit, Counter()
        need(commit["whole"] or not self.gm)
        for n, event in enumerate(commit["events"]):
            generation = self.committed["generation"]
            if kinds[n] == "SeedsCommitted":
                owed = {"open", "secret"} if self.gm else {"open"}
                need(event["generation"] == generation + 1)
                need(not generation or owed <= self.revealed or "TableCopied" in kinds[:n])
                self.committed, self.revealed, self.rolls = event, set(), Counter()
            elif kinds[n] == "SeedRevealed":
                need(event["generation"] == generation)
                need(
                    hashlib.sha256(bytes.fromhex(event["seed"])).hexdigest() == self.committed[event["which"]]
                )
                self.revealed.add(event["which"])
                self.seeds[generation, event["which"]] = bytes.fromhex(event["seed"])
            elif kinds[n] == "RolledBlind" and "RollMade" not in kinds:
                self.counts["withheld"] += 1
            elif kinds[n] == "RollMade" and self.with_dice:
                need(total_of(event["formula"], event["dice"]) == event["total"])
                found = [self.die({"source": "open", **die}, event, commit, drawn) for die in event["dice"]]
                if found:
                    self.counts[max(found, key=ORDER.index)] += 1
        self.rolls.update((which, commit["author"]["seat"]) for which in drawn)

    def die(self, die, roll, commit, drawn):
        if "kept_from" in die:
            return self.kept(die, roll, commit)
        which, author, standing = die["source"], commit["author"], "typed"
        if which != "typed":
            need(which == ("secret" if "audience" in roll else "open") and which not in self.revealed)
            seed = self.seeds.get((self.committed["generation"], which))
            standing = (
                "withheld" if which == "secret" and not self.gm else "verified" if seed else "unrevealed"
            )
            if standing == "verified":
                rolls = self.rolls[which, author["seat"]]
                need(
                    die["face"] == draw(seed, author["seat"], rolls, author["id"], drawn[which], die["sides"])
                )
            drawn[which] += 1
        commit["fresh"].append((roll["purpose"], die["sides"], die["face"], which, standing))
        return standing

    def kept(self, die, roll, commit):
        origin = commit
        while origin is commit or origin["seq"] != die["kept_from"]:
            amended = [each["seq"] for each in origin["events"] if each.get("type") == "Amended"]
            if not amended:
                need(not origin["whole"])
                return "withheld"
            need(amended[0] < origin["seq"])
            origin = self.commits[amended[0]]
        unkept = commit["unkept"].setdefault(origin["seq"], list(origin["fresh"]))
        alike = [each for each in unkept if each[:2] == (roll["purpose"], die["sides"])]
        for each in alike[:1] if origin["whole"] and commit["whole"] else alike:
            if each[2:4] == (die["face"], die["source"]):
                unkept.remove(each)
                return each[4]
        need(not origin["whole"] and die["source"] != "open")
        return "withheld"


def pictures_in(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list):
            yield from pictures_in(item)
        elif key in ("picture", "portrait"):
            yield item


def verify(data):
    """The counts of rolls, or `Unsound`. The first time through only gathers the seeds."""
    lines = [line.decode() for line in data.removeprefix(b"\xef\xbb\xbf").splitlines() if line.strip()]
    seeds = {}
    with suppress(Unsound):
        read(lines, seeds, with_dice=False)
    return read(lines, seeds, with_dice=True)


def read(lines, seeds, *, with_dice):
    seq, previous, events = None, "", []
    try:
        header = parse(lines[0])
        need(header["format"] == "rollbook-export")
        count, named = header.get("pictures", 0), set()
        need((header["version"], len(header)) == ((2, 9) if count > 0 else (1, 8)))
        reading, seal = Reading(header, seeds, with_dice), hashlib.sha256(C(header) + b"\n")
        for seq in range(1, header["commits"] + 1):
            commit = parse(lines[seq])
            need(commit["seq"] == seq and commit["hash"] == commit_hash(previous, commit))
            reading.commit(commit)
            seal.update(C(commit) + b"\n")
            previous, events = commit["hash"], events + commit["events"]
            named.update(pictures_in(commit))
        seq, last = None, header["commits"] + count
        pictures = [parse(lines[at]) for at in range(header["commits"] + 1, last + 1)]
        for picture in pictures:
            data = base64.b64decode(picture["webp"], validate=True)
            need(
                picture
                == {"picture": hashlib.sha256(data).hexdigest(), "webp": base64.b64encode(data).decode()}
            )
            seal.update(C(picture) + b"\n")
        hashes = [each["picture"] for each in pictures]
        need(hashes == sorted(named.intersection(hashes)))
        roles = {each["seat"]: each["role"] for each in events if each.get("type") == "SeatInvited"}
        need((header["head"], header["system"]) == (previous, events[0]["system"]))
        need(header["role"] == {"": "spectator", **roles}[header["seat"]])
        closing = {"end": header["commits"], "seal": seal.hexdigest()}
        need([C(parse(line)) for line in lines[last + 1 :]] == [C(closing)])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Unsound(seq) from None
    return reading.counts
