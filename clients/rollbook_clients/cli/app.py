"""Every subcommand of `rollbook`, in the order that --help lists them."""

import typer

from rollbook_clients.cli import game
from rollbook_clients.cli.audit import replay, report, verify
from rollbook_clients.cli.play import play
from rollbook_clients.cli.serve import serve
from rollbook_clients.cli.sheet import sheet
from rollbook_clients.cli.simulate import simulate
from rollbook_clients.cli.tables import delete_table, invite, link_table, list_tables, new_table, rename_table
from rollbook_clients.cli.transfers import export, import_

_tables = typer.Typer(help="Make, list, rename and delete tables, with the host key.", no_args_is_help=True)
_tables.command("new")(new_table)
_tables.command("list")(list_tables)
_tables.command("link")(link_table)
_tables.command("rename")(rename_table)
_tables.command("delete")(delete_table)

_game = typer.Typer(help="Work on a game file, with no server.", no_args_is_help=True)
_game.command("check")(game.check)
_game.command("starter")(game.starter)

app = typer.Typer(
    name="rollbook",
    help="An event-sourced server for tabletop role-playing games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("verify")(verify)
app.command("replay")(replay)
app.command("report")(report)
app.command("simulate")(simulate)
app.command("play")(play)
app.command("serve", context_settings={"auto_envvar_prefix": "ROLLBOOK"})(serve)
app.command("sheet")(sheet)
app.command("invite")(invite)
app.command("export")(export)
app.command("import")(import_)
app.add_typer(_tables, name="tables")
app.add_typer(_game, name="game")
