"""`rollbook serve`."""

import logging
import os
from pathlib import Path
from typing import Annotated

from typer import Option

from rollbook_clients.cli.app import Mistake, app
from rollbook_server.settings import Settings

_DEFAULTS = Settings()


@app.command(context_settings={"auto_envvar_prefix": "ROLLBOOK"})
def serve(
    host: Annotated[str, Option(help="The address to listen on; 0.0.0.0 lets others in.")] = _DEFAULTS.host,
    port: Annotated[int, Option(min=0, max=65535, help="The port to listen on.")] = _DEFAULTS.port,
    data: Annotated[Path, Option(help="The folder for games, backups and the host key.")] = _DEFAULTS.data,
    redis: Annotated[str | None, Option(help="A Redis URL, in place of the embedded store.")] = None,
    public_url: Annotated[str | None, Option(help="The address in invitations, behind a proxy.")] = None,
    commands_per_second: Annotated[
        int, Option(min=0, help="The limit for each connection; 0 lifts it.")
    ] = _DEFAULTS.commands_per_second,
    frame_origin: Annotated[
        list[str] | None, Option(help="An origin that may frame the Owlbear Rodeo extension. Repeatable.")
    ] = None,
) -> None:
    """Run the server. ROLLBOOK_HOST_KEY sets the host key; without it, one is made and kept."""
    from rollbook_server.serving import CannotServe, run  # slow to import, and only this command needs it

    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    settings = Settings(
        host=host,
        port=port,
        data=data.expanduser(),
        redis=redis,
        host_key=os.environ.get("ROLLBOOK_HOST_KEY", "").strip() or None,
        public_url=public_url,
        commands_per_second=commands_per_second,
        frame_origins=tuple(frame_origin or _DEFAULTS.frame_origins),
    )
    try:
        run(settings, lambda text: print(text, flush=True))
    except CannotServe as fault:
        raise Mistake(str(fault)) from None
