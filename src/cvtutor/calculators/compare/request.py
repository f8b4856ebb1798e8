"""What the user has said about the scores, in options, in a form or in answer to a question."""

from dataclasses import dataclass, replace

from cvtutor.errors import InputError
from cvtutor.numerals import is_percentage, parse_count, parse_number, parse_share

HEADINGS, ROWS, BLOCKS, REPEATS = LAYOUTS = "headings", "rows", "blocks", "repeats"  # for `by`


@dataclass(frozen=True)
class Request:
    """How to read the scores. Every attribute but the last is an option of `cvtutor compare`."""

    by: tuple[str, ...] = ()
    where: tuple[str, ...] = ()  # each is COLUMN=VALUE
    metric: str | None = None
    folds: int | None = None
    test_share: float | None = None
    lower_is_better: bool | None = None
    sheet: str | None = None
    can_ask: bool = False  # someone can confirm a design that would otherwise be assumed

    def answered(self, field: str, text: str) -> "Request":
        """Return a copy with the text of a form's field, or with the answer to a `Doubt`."""
        with InputError.about(field):
            match field:
                case "by" | "where" if "=" in text:
                    return replace(self, where=(*self.where, text))
                case "by":
                    return replace(self, by=(*self.by, text))
                case "metric":
                    return replace(self, metric=text)
                case "sheet":
                    return replace(self, sheet=text)
                case "folds" if is_percentage(text) or 0 < parse_number(text) < 1:
                    return replace(self, folds=None, test_share=parse_share(text))
                case "folds":
                    return replace(self, folds=parse_count(text), test_share=None)
                case "better":
                    if not ("higher".startswith(text.lower()) or "lower".startswith(text.lower())):
                        raise InputError("Type higher or lower.")
                    return replace(self, lower_is_better=text.lower().startswith("l"))
        return self
