"""Play at a terminal: the log scrolls above a prompt with completion and history."""

from collections.abc import Iterable, Iterator

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.styles import Style

from rollbook_clients.terminal.chat import whispering_to
from rollbook_clients.terminal.completion import completions
from rollbook_clients.terminal.session import Session
from rollbook_clients.terminal.styled_lines import StyledLine, note, sanitized

_STYLE = Style.from_dict(
    {
        "faint": "ansibrightblack",
        "strong": "bold",
        "secret": "ansimagenta",
        "good": "ansigreen bold",
        "bad": "ansired",
        "struck": "ansibrightblack strike",
    }
)


class StyledOutput:
    def show(self, lines: Iterable[StyledLine]) -> None:
        pieces = [
            piece
            for line in lines
            for piece in (*((f"class:{style}", sanitized(text)) for style, text in line), ("", "\n"))
        ]
        if pieces:
            print_formatted_text(FormattedText(pieces), style=_STYLE, end="")

    complain = show


class _Completer(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        for text, replaced in completions(document.text_before_cursor, self._session.context):
            yield Completion(text, -replaced)


def _status(session: Session, typing: str) -> str:
    view, acting = session.table.view, session.context.acting
    parts = [view["table"]["name"]]
    if view["encounter"]:
        parts.append(f"round {view['encounter']['round']}")
    if acting:
        parts.append(f"{view['characters'][acting]['name']}'s turn")
    if hearers := whispering_to(typing, session.context):
        parts.append(hearers)
    if not session.table.connected:
        parts.append("RECONNECTING")
    return sanitized(" " + " · ".join(parts))


def _prompt(session: Session) -> str:
    view, playing = session.table.view, session.context.playing
    seat = view["seats"][session.table.seat]["name"]
    return sanitized(f"{seat} as {view['characters'][playing]['name']}> " if playing else f"{seat}> ")


async def run_prompt(session: Session, output: StyledOutput) -> bool:
    """The input history is never saved to disk, because it holds whispers."""
    prompt: PromptSession[str] = PromptSession(
        lambda: _prompt(session),
        completer=_Completer(session),
        complete_while_typing=False,
        bottom_toolbar=lambda: _status(session, prompt.default_buffer.text),
        refresh_interval=1,
        reserve_space_for_menu=4,
        erase_when_done=True,
    )
    await session.caught_up()
    output.show([note("Type to talk. /help lists the commands, Tab completes, Ctrl+D leaves.", "faint")])
    while not session.finished:
        try:
            line = await prompt.prompt_async()
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
        if not session.table.connected:
            output.show([note("That will be sent when the server is back.", "faint")])
        await session.enter(line)
    return True
