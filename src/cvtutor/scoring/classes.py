"""Finding the target's classes in predicted labels and in the headings of probability columns."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.doubt import Answer, Doubt, listed
from cvtutor.errors import InputError
from cvtutor.evaluation.target import Target
from cvtutor.numerals import parse_cell
from cvtutor.text import shorten

_TRUTH_VALUES = {"true": "1", "false": "0"}
# For these pairs, everyone takes a single probability to be that of the second class.
_NO_AND_YES = [
    ("0", "1"),
    ("-1", "1"),
    ("no", "yes"),
    ("n", "y"),
    ("neg", "pos"),
    ("negative", "positive"),
]
# `p1` is the probability of class 1, but `model 1` and `pred_1` may be the first of two models.
_BEFORE_A_NUMBER = re.compile(
    r"(?:^|[\W_])(?:p|pr|probs?|probas?|probability|class|label|y)$|\.pred$|^x?$"
)
_EDGES = " _-.:=()[]'\""


def plain(label: object) -> str:
    """Spell a class so that `Yes` and `yes` are the same, and so are `1`, `1.0` and `True`."""
    text = str(label).strip().casefold()
    number = parse_cell(text)
    return _TRUTH_VALUES.get(text, text) if number is None else f"{number:z.15g}"


def code_of(label: object, target: Target) -> int | None:
    """Return the code of the class that has this label, if there is exactly one."""
    for spell in (str, plain):
        codes = [code for code, known in enumerate(target.labels) if spell(known) == spell(label)]
        if len(codes) == 1:
            return codes[0]
    return None


def names_of(target: Target) -> list[str]:
    return [str(label) for label in target.labels]


def with_classes(target: Target, labels: Iterable[object]) -> Target:
    """Add classes that the model knows but that no held-out row has."""
    new = [label for label in dict.fromkeys(labels) if code_of(label, target) is None]
    return target._replace(labels=np.array([*target.labels, *new], object)) if new else target


def yes_class(target: Target) -> int | None:
    """Return the code of the second class in a pair such as 0 and 1, or No and Yes."""
    names = [plain(label) for label in target.labels]
    return next((names.index(yes) for no, yes in _NO_AND_YES if set(names) == {no, yes}), None)


def as_codes(labels: pd.Series, target: Target, source: str, can_add: bool = False) -> Array:
    """Return the code of each predicted class. `source` names the predictions in an error."""
    places, distinct = pd.factorize(labels)
    codes = [code_of(label, target) for label in distinct[: 2 * target.classes + 10]]
    unknown = [str(label) for label, code in zip(distinct, codes, strict=False) if code is None]
    if not unknown and len(codes) == len(distinct):
        return np.array(codes)[places]
    cause = (
        f"the labels in {source} do not match those of the target '{target.name}': the predictions"
        f" have {listed(unknown)}, but the target has {listed(names_of(target), 12)}"
    )
    if can_add and target.classes > 2 and len(unknown) < len(codes) / 2:
        answer = Answer("Yes, the model knows more classes", "other-class", tuple(unknown))
        question = "Are those real classes that no held-out row has? If not, correct the file."
        raise Doubt(cause, question, "other-class", [answer])
    raise InputError(f"{cause}. Write each class in the same way in both", field="prediction")


def class_in_heading(
    heading: str, target: Target, any_stem: bool = False
) -> tuple[str, int] | None:
    """Split a heading such as `forest_prob_Yes` into its stem and the code of its class.

    A number at the end names a class only after a word such as `prob`, unless `any_stem` is set.
    """
    text = heading.casefold().rstrip(_EDGES)
    spellings = [
        (spelling, code)
        for code, label in enumerate(target.labels)
        for spelling in {str(label).casefold().rstrip(_EDGES), plain(label)}
        if spelling
    ]
    for spelling, code in sorted(spellings, key=lambda pair: -len(pair[0])):
        pattern = r"[\W_]+".join(map(re.escape, re.split(r"[\s_]+", spelling)))
        if parse_cell(spelling) is not None:
            found = re.search(rf"(?<!\d){pattern}(?:\.0)?$", text)
            if found and (
                any_stem or _BEFORE_A_NUMBER.search(text[: found.start()].rstrip(_EDGES))
            ):
                return heading[: found.start()].strip(_EDGES), code
        elif found := re.search(rf"(?<![^\W_]){pattern}$|^{pattern}(?![^\W_])", text):
            rest = heading[: found.start()] + heading[found.end() :]
            if not re.search(r"(?i)(?<![a-z])(?:not?|non)$", rest.strip(_EDGES)):
                return rest.strip(_EDGES), code
    return None


def class_typed(text: str, target: Target, field: str) -> int:
    """Return the code of the class that an option names."""
    if (code := code_of(text, target)) is None:
        raise InputError(
            f"the target '{target.name}' has no class '{shorten(text)}';"
            f" it has {listed(names_of(target), 12)}",
            field=field,
        )
    return code
