"""A question that must be answered before a calculator can go on."""

from collections.abc import Sequence

from cvtutor.errors import InputError
from cvtutor.text import shorten


class Doubt(InputError):
    """The input could mean several things. Where nobody can be asked, it is a plain error.

    The answer is the text for `field`: one of `choices`, or free text if there are none.
    """

    def __init__(
        self, cause: str, question: str, field: str, choices: Sequence[str] = (), usage: str = ""
    ) -> None:
        usage = usage or f"--{field} with one of: {listed(choices, 12)}"
        super().__init__(f"{cause}. {question} Give {usage}", field=field)
        self.cause, self.question = f"{cause[0].upper()}{cause[1:]}.", question
        self.choices = list(choices)


def listed(names: Sequence[str], most: int = 6) -> str:
    shown = ", ".join(shorten(name) for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
