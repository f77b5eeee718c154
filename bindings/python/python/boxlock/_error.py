"""The one exception."""


class BoxlockError(Exception):
    """A call was refused. Unless `code` is `diverged` or `unstable`, nothing has changed.

    `code` is one of the script format's, such as `invalid` or `unknown_entity`, or `closed`.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
