"""The one exception that the command line shows without a traceback."""


class RollboxError(Exception):
    """A failure that a user can act on. The message is one line: what happened and what to do.

    The app shows the message too, so advice that names a command or an option goes in `to_type`.
    """

    def __init__(self, message: str, *, to_type: str = "") -> None:
        super().__init__(message)
        self.to_type = to_type

    def for_terminal(self) -> str:
        return f"{self} {self.to_type}" if self.to_type else str(self)
