"""Seeded random play of every command. ROLLBOOK_TEST_GAMES=100 plays longer."""

import os
from contextlib import suppress
from random import Random

import pytest

from rollbook_domain.assemble import SYSTEMS
from rollbook_domain.audit.admission import admitted
from rollbook_domain.audit.report import report_of
from rollbook_events.refusal import Refusal
from rollbook_server.reports.documents import document, open_export
from support import outside_verifier
from support.arguments import Arguments
from support.exports import counts_of, export_of
from support.tables import MemoryTable, Sitter

OFTEN = ["amend"] * 5 + ["attack", "attack", "check", "roll", "undo", "redo", "turn.end", "damage"]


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
            with suppress(Refusal):
                args.pop("seat", None)  # so that the GM is never revoked
                Sitter(table, seat.id)(cls.NAME, faces=faces, anyway=chance.random() < 0.3, **args)
                break
    table.gm("dice.reveal")
    return table


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROLLBOOK_TEST_GAMES", "2"))))
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_seats_export_of_any_play_verifies_and_its_report_agrees_with_the_sheets(system, seed):
    table = played(system, seed)
    sheets = [
        (each["name"], (sheet["health"], sheet["max_health"], sheet["xp"]))
        for each in table.gm.view["characters"].values()
        if (sheet := each.get("sheet"))
    ]
    for seat in table.state.table.seats:
        data = export_of(Sitter(table, seat))
        assert outside_verifier.verify(data) == counts_of(data)
        export = open_export(lambda data=data: [data])
        assert "</html>" in "".join(document(export, "html"))
        for ledger in report_of(export).ledgers:
            assert not (ledger.played and ledger.balance) or (ledger.name, ledger.balance) in sheets
        if export.header.role == "gm":
            assert counts_of(data)["withheld"] == counts_of(data)["unrevealed"] == 0
            assert len(list(admitted(export.commits()))) == table.seq
