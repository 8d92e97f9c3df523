"""Logging, as plain lines or JSON. Records name tables and commands, but never include their contents."""

import logging
import sys
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime

import orjson

from rollbook_server.settings import Settings

_FIELDS = ("table", "command", "address", "worker")  # what `extra` may add to a record


def _trace(fault: BaseException | None) -> Iterator[str]:
    """Tracebacks without the exceptions' messages, which could contain a frame or a secret."""
    seen = set()
    while fault is not None and id(fault) not in seen:
        seen.add(id(fault))
        cause = f" ({fault.strerror})" if isinstance(fault, OSError) and fault.strerror else ""
        yield f"{type(fault).__qualname__}{cause}, at:\n{''.join(traceback.format_tb(fault.__traceback__))}"
        fault = fault.__cause__ or fault.__context__


class Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool, worker: int | None = None) -> None:
        super().__init__()
        self._as_json, self._always = as_json, {} if worker is None else {"worker": worker}

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message = record.getMessage()
        if record.name == "asyncio":  # drop the rest, which shows the task's arguments and exception
            message = message.partition("\n")[0].partition("(")[0]
        fields = self._always | {name: getattr(record, name) for name in _FIELDS if hasattr(record, name)}
        trace = "which followed ".join(_trace(record.exc_info[1] if record.exc_info else None)).rstrip()
        if self._as_json:
            entry = {"time": time, "level": record.levelname.lower(), "message": message, **fields}
            return orjson.dumps(entry | {"trace": trace} if trace else entry).decode()
        line = " ".join([time, record.levelname, message, *(f"{k}={v}" for k, v in fields.items())])
        return f"{line}\n{trace}" if trace else line


def start_logging(settings: Settings, worker: int | None = None) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Formatter(as_json=settings.log_format == "json", worker=worker))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Set only our own level: at debug, the libraries would log frames and Redis commands.
    logging.getLogger("rollbook_server").setLevel(settings.log_level.upper())
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # it reports every port scan as an error
