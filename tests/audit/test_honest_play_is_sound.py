"""Seeded random play of every command. ROLLBOOK_TEST_GAMES=100 plays longer."""

import os
from contextlib import suppress
from random import Random

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.audit.admission import admitted
from rollbook_domain.audit.report import report_of
from rollbook_domain.characters.roster import ROSTER
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.audience import A_GM
from rollbook_events.refusal import Refusal
from rollbook_server.reports.documents import document, open_export
from support import outside_verifier
from support.arguments import Arguments
from support.exports import counts_of, export_of
from support.tables import MemoryTable, Sitter, one_of_each

OFTEN = ["amend", "revise"] * 4 + ["attack", "attack", "check", "roll", "undo", "redo", "turn.end", "damage"]


def an_edit(table, chance, arguments):
    """Mostly of the recent past, and as likely of a version as of a first commit."""
    play = [each for each in table.commits if each.is_game and each.deed]
    one, other = (play[-1 - int(chance.expovariate(0.1)) % len(play)] for _ in range(2))
    name, args = one.deed.name, one.deed.args
    if one.seq in table.state.table.struck and chance.random() < 0.5:
        return {"op": "restore", "seq": one.seq}
    changes = arguments.make(table.system.commands[name], one.actor)
    changes = dict(chance.sample(list(changes.items()), min(1, len(changes))))
    return chance.choice(
        [
            {"op": "strike", "seq": one.seq},
            {"op": "change", "seq": one.seq, "args": changes},
            {"op": "insert", "before": other.seq, "name": name, "args": args},
            {"op": "move", "seq": one.seq, "before": other.seq},
        ]
    )


def played(system, seed):
    table, chance = MemoryTable(system, seed), Random(seed)
    table.run(table.system.demo())
    commands, arguments, last = table.system.commands, Arguments(table, chance), table.seq + 120
    while table.seq < last:
        arguments.look()
        cls = commands[chance.choice(OFTEN if chance.random() < 0.5 else [*commands])]
        for _ in range(10):
            seat = chance.choice(
                [each for each in table.state.table.seats.values() if each.role in cls.ROLES]
            )
            args, faces = arguments.make(cls, seat.id), chance.choice([(), (), (), (1,)])
            if cls.NAME == "revise":
                args = {"edits": [an_edit(table, chance, arguments) for _ in range(chance.randint(1, 3))]}
            with suppress(Refusal):
                args.pop("seat", None)  # so that the GM is never revoked
                Sitter(table, seat.id)(cls.NAME, faces=faces, anyway=chance.random() < 0.3, **args)
                break
    table.gm("dice.reveal")
    return table


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROLLBOOK_TEST_GAMES", "2"))))
@pytest.mark.parametrize("system", one_of_each(SYSTEMS))
def test_every_seats_export_of_any_play_verifies_and_its_report_agrees_with_the_sheets(system, seed):
    table = played(system, seed)
    assert any(commit.pending for commit in table.commits)
    sheets = [
        (each["name"], (sheet["health"], sheet["max_health"], sheet["xp"]))
        for each in table.gm.view["characters"].values()
        if (sheet := each.get("sheet"))
    ]
    archived = {who.name for who in table.state.game.glance(ROSTER).values() if who.archived}
    for seat in table.state.table.seats:
        data = export_of(Sitter(table, seat))
        assert outside_verifier.verify(data) == counts_of(data)
        export = open_export(lambda data=data: [data])
        assert "</html>" in "".join(document(export, "html"))
        for ledger in report_of(export).ledgers:
            if ledger.played and ledger.balance and ledger.name not in archived:
                assert (ledger.name, ledger.balance) in sheets
        if export.header.role == "gm":
            assert counts_of(data)["withheld"] == counts_of(data)["unrevealed"] == 0
            assert len(list(admitted(export.commits()))) == table.seq
            assert ViewProjection(export.state_at()).view(A_GM) == table.gm.view
