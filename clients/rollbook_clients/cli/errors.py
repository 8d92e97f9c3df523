"""How a command reports a failure."""


class CommandError(Exception):
    """Ends the program with status 1 and this message on standard error, with no traceback."""
