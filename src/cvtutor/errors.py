"""The one kind of error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A problem that the user can fix. The message names the cause, and is shown unchanged."""

    def __init__(self, message: str, *, field: str = "") -> None:
        super().__init__(message)
        self.field = field  # the setting at fault, so that a form can show the message beside it

    @staticmethod
    @contextmanager
    def about(field: str) -> Iterator[None]:
        """Set `field` on any `InputError` raised in the block that has no field yet."""
        try:
            yield
        except InputError as error:
            error.field = error.field or field
            raise
