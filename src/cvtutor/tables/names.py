"""The names of a table's columns. Importing this module does not load pandas."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from cvtutor.errors import InputError
from cvtutor.text import shorten


def column_named(typed: str, names: Iterable[str], field: str = "") -> str:
    """Return the column that the user means, allowing for letter case and extra spaces.

    Parameters
    ----------
    typed : str
        The name as the user typed it.
    names : iterable of str
        The names of the table's columns.
    field : str, optional
        The option or form field to name in the error, if no single column matches.

    Examples
    --------
    >>> column_named("sale  price", ["Area", "Sale price"])
    'Sale price'
    """
    names = list(names)
    if typed in names:
        return typed
    plain = " ".join(typed.split()).casefold()
    alike = [name for name in names if name.casefold() == plain]
    if len(alike) == 1:
        return alike[0]
    hint = did_you_mean(typed, names) or f"; it has {shorten(', '.join(names), 200)}"
    raise InputError(f"the table has no column '{shorten(typed)}'{hint}", field=field)


def did_you_mean(typed: str, names: Iterable[str]) -> str:
    """Return the end of a message that suggests the most similar name, or nothing."""
    folded = {name.casefold(): name for name in names}
    close = get_close_matches(typed.casefold(), folded, 1)
    return f"; did you mean '{shorten(folded[close[0]])}'?" if close else ""


def unique_names(names: Iterable[str]) -> list[str]:
    """Number the repeated names, so that a second `svm` becomes `svm (2)`."""
    seen: Counter[str] = Counter()
    for name in names:
        while seen[name]:
            seen[name] += 1
            name = f"{name} ({seen[name]})"
        seen[name] += 1
    return list(seen)
