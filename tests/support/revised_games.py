"""A Fallout game whose past is revised in every way that bears on its dice."""

from functools import cache
from types import SimpleNamespace

from rollbook_server.reports.documents import open_export
from support.exports import SECRET, event_in, export_of, lines_in, rechained
from support.tables import MemoryTable
from support.wasteland import AVERAGE, fight, make, npc


@cache
def revised_game():
    """Shared between tests, so not to be played on. `at` has the seqs that tests refer to."""
    table, at = MemoryTable("fallout"), {}
    gm, ann, ben = table.gm, table.invite("Ann"), table.invite("Ben")

    def do(mark, seat, command, **args):
        seat(command, **args)
        at[mark] = table.seq

    gm("session.start", title="As it was played")
    bob = make(gm, "Bob", owner=ann)
    at["made"] = table.seq
    cy, dummy = make(gm, "Cy", owner=ben), npc(gm)
    do("anns roll", ann, "roll", dice="2d20")
    do("bens roll", ben, "roll", dice="1d12")
    do("secret roll", gm, "roll", dice=f"1d8 {SECRET}", audience="gm")
    do("corrected", gm, "correct", character=bob, value="health", to=25, reason="Miscounted")
    gm("condition.add", character=dummy, name="Burning")
    fight(gm, bob, cy, dummy)
    do("wounded", gm, "damage", character=bob, amount=4)
    do("killed", gm, "damage", character=cy, amount=500)
    do("ended", ann, "turn.end")  # Cy is skipped, and the dummy burns
    gm("turn.end")
    do("last wound", gm, "damage", character=bob, amount=3)
    gm("session.end")
    gm("session.start", title="Second thoughts")

    def change(mark, **args):
        return {"op": "change", "seq": at[mark], "args": args}

    more_dice = [
        change("anns roll", dice="3d20"),
        change("bens roll", dice="3d12"),
        change("secret roll", dice=f"2d8 {SECRET}"),
        {"op": "insert", "before": at["wounded"], "name": "roll", "args": {"dice": "1d100"}},
    ]
    do("more dice", gm, "revise", edits=more_dice, reason=f"{SECRET} reason")
    gm("undo")
    do("made again", gm, "revise", edits=more_dice)
    do("revised again", gm, "revise", edits=[change("anns roll", dice="4d20")])
    do("spared", gm, "revise", edits=[{"op": "strike", "seq": at["killed"]}])
    sheet = table.commits[at["made"] - 1].deed.args["sheet"] | {"attributes": AVERAGE | {"EN": 8}}
    do("tougher", gm, "revise", edits=[change("made", sheet=sheet)], reason="A typo", share_reason=True)
    do("amended", gm, "amend", seq=at["wounded"], args={"amount": 20}, keep_later=True)
    gm("session.end")
    return SimpleNamespace(table=table, gm=gm, ann=ann, ben=ben, at=at, bob=bob, cy=cy)


def swapped_dice(data):
    """By name: the export with one die of a revision swapped, under sound hashes; and that commit's seq."""
    forgeries = {}
    for seq, line in enumerate(lines_in(data)[1:-1], 1):
        if not {"EntryPlaced", "RollMade"} <= {each.get("type") for each in line["events"]}:
            continue
        for position, die in enumerate(event_in(line, "RollMade")["dice"]):
            lines = lines_in(data)
            roll, face = event_in(lines[seq], "RollMade"), die["face"] % die["sides"] + 1
            roll["dice"][position]["face"] = face
            roll["total"] += face - die["face"]
            kind = "kept" if "kept_from" in die else "fresh"
            forgeries[f"{kind} die {position} of #{seq}"] = rechained(lines), seq
    return forgeries


def revised_exports():
    gms, anns = export_of(revised_game().gm), export_of(revised_game().ann)
    return {"GM": gms, "player": anns, "player-safe": b"".join(open_export(lambda: [gms]).public())}
