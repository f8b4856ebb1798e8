"""The base of everything that an author writes in `exercises/`."""

from msgspec import Struct


class Content(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A part of the course's content. A misspelt field is an error."""
