"""Scripts, a line at a time."""

from . import _check, _native


class Runner:
    """Answers the lines of a script as `boxlock run --keep-going` does. The first is the header."""

    def __init__(self, *, workers: int = 1) -> None:
        self._handle = _native.Handle(_check.threads("workers", workers))

    def answer(self, line: str) -> str:
        """Gives one line of JSON without its newline, or nothing for a blank line or a comment.

        A refused line raises nothing, since its answer has an `error`.
        """
        return self._handle.answer(_check.instance("line", line, str))

    def close(self) -> None:
        """Frees its world at once."""
        self._handle.close()
