"""`rollbook simulate`: the odds of an encounter in an export, with no server."""

import json
from typing import Annotated

from typer import Option

from rollbook_clients.cli.errors import CommandError
from rollbook_clients.cli.files import ExportFile, reading
from rollbook_clients.terminal.odds_text import odds_lines
from rollbook_clients.terminal.printable import printable
from rollbook_domain.audit.export import refusing_malformed, require_gm_export
from rollbook_domain.audit.verify import header_of
from rollbook_domain.encounters.order import ENCOUNTERS, RUNNING
from rollbook_domain.engine.game import Game
from rollbook_domain.tactics.odds import USUAL_FIGHTS, Tally
from rollbook_domain.tactics.simulation import Matchup
from rollbook_events import limits
from rollbook_events.names import listed, one_named
from rollbook_server.handlers.simulator import outcomes


def _encounter(game: Game, named: str | None) -> str:
    names = {key: each.name for key, each in game.all(ENCOUNTERS).items() if each}
    if not names:
        raise CommandError("No encounter is running or prepared there. --at SEQ goes back to one")
    if named is None:
        found = game.get(RUNNING) or (next(iter(names)) if len(names) == 1 else None)
    else:
        found = named if named in names else one_named(named, names, names.__getitem__)
    if found is None:
        choices = listed((f"{name} ({key})" for key, name in names.items()), "or")
        raise CommandError(f"Give --encounter a name or an id: {choices}")
    return found


def simulate(
    file: ExportFile,
    encounter: Annotated[
        str | None, Option(metavar="NAME", help="By default the running one, or the only prepared one.")
    ] = None,
    fights: Annotated[int, Option(min=1, max=limits.SIMULATED_FIGHTS, help="How many.")] = USUAL_FIGHTS,
    seed: Annotated[int, Option(help="The same seed gives the same answer.")] = 0,
    at: Annotated[int | None, Option(min=0, metavar="SEQ", help="As things stood after this commit.")] = None,
    sample: Annotated[bool, Option("--sample", help="Also tell one fight.")] = False,
    as_json: Annotated[bool, Option("--json", help="Print what encounter.simulate answers.")] = False,
) -> None:
    """Work out the odds of an encounter in a GM's export, by playing it many times."""
    from rollbook_server.reports.documents import open_export  # slow to import

    with reading(file) as source, refusing_malformed(CommandError):
        require_gm_export(header_of(source), "Simulating")
        state = open_export(source).state_at(at)
        matchup = Matchup(state, _encounter(state.game.draft(), encounter))
        tally = Tally(matchup, seed)
        for outcome in outcomes(matchup, fights, seed):
            tally.add(outcome)
    if as_json:
        print(json.dumps(tally.odds(), indent=2))
    else:
        print("\n".join(map(printable, odds_lines(tally.odds(), sample=sample))))
