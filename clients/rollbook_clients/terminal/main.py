"""Take a seat, and play until the input or the seat ends."""

import asyncio
import sys

from rollbook_clients.client import Client
from rollbook_clients.terminal.piped import PlainOutput, run_lines
from rollbook_clients.terminal.prompt import StyledOutput, run_prompt
from rollbook_clients.terminal.session import Session


async def run_terminal(
    url: str, token: str, *, backlog: int, details: bool, strict: bool, patience_s: int
) -> bool:
    """False if `strict` stopped at a refusal."""
    styled = StyledOutput() if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty() else None
    output = styled or PlainOutput()
    session: Session
    client = Client(
        url,
        token,
        patience_s=None if styled else patience_s,
        on_status=lambda status: session.report_status(status),
    )
    async with client as table:
        session = Session(table, output, url, backlog=backlog, details=details)
        await session.load_forms()
        printing = asyncio.create_task(session.print_log())
        typing = asyncio.create_task(
            run_prompt(session, styled) if styled else run_lines(session, strict=strict)
        )
        try:
            # Printing stops only if the client has failed, and then that is the error to report.
            await asyncio.wait([printing, typing], return_when=asyncio.FIRST_COMPLETED)
            if printing.done():
                printing.result()
            return typing.result()
        finally:
            printing.cancel()
            typing.cancel()
            await asyncio.gather(printing, typing, return_exceptions=True)
