"""The trap of rows that share a subject, such as a patient, a machine or a country."""

import math
import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pandas as pd

from cvtutor.batch import Array
from cvtutor.evaluation.anova import rank_anova_p
from cvtutor.evaluation.checks import association
from cvtutor.evaluation.checks.dates import CALENDAR_WORDS
from cvtutor.evaluation.checks.problem import (
    Answer,
    Problem,
    Question,
    as_floats,
    is_numeric,
    quoted,
    words_in,
)
from cvtutor.evaluation.checks.trials import CLEAR_RISE, Bench
from cvtutor.text import shorten

FEWEST_SUBJECTS = 8
_FEWEST_PEOPLE = 4
_FEWEST_IN_A_PANEL = 3
_CERTAIN = 5  # as evidence
_MANY_SUBJECTS = 30
_FEWEST_ROWS_EACH = 1.1  # on average
_LARGEST_SHARE = 0.3  # a value that is more common than this is a default, such as 0
_LEAST_EFFECT = 0.03  # the share of the target's variance that lies between subjects
_LARGE_EFFECT = 0.4
_ALIKE_BY_CHANCE = 0.01
_RISE_FOR_A_CATEGORY = 1.5  # an ordinary category also loses something when it is held out

_ID_WORDS = frozenset({"id", "uuid", "guid", "identifier", "pid", "uid", "sid", "idcode", "mrn"})
_PERSON_WORDS = frozenset(
    {"subject", "subj", "patient", "participant", "speaker", "writer", "volunteer", "user"}
)
_SUBJECT_WORDS = _PERSON_WORDS | frozenset(
    """person individual customer client student child author player athlete animal donor household
    family firm company store school hospital site station machine device unit engine session batch
    country""".split()  # noqa: SIM905
)
_NUMBER_WORDS = frozenset({"no", "nr", "nbr", "num", "number", "code", "name", "key", "#"})
_TOKEN = r"[\W_]*(?:\d+|[^\W\d_]+)"
_MOST_TOKENS = 8
_PAIRS_EXAMINED = 500


class Candidate(NamedTuple):
    """A column whose values may name subjects."""

    name: str
    groups: Array
    evidence: int  # how many signs of a subject it shows; a name counts as two
    effect: float
    stem_example: str

    @property
    def is_likely(self) -> bool:
        return self.evidence >= 2

    @property
    def are_many(self) -> bool:
        """Whether the groups are so many and small that each could have one target by chance."""
        count = int(self.groups.max()) + 1
        return count >= max(_MANY_SUBJECTS, len(self.groups) / _MANY_SUBJECTS)


def subject_labels(column: pd.Series) -> pd.Series:
    """Return the column, or the shared start of its values if nearly every value is different.

    >>> clips = pd.Series([f"rig_M{rig}_{clip}" for rig in range(10) for clip in (1, 2)])
    >>> subject_labels(clips).head(3).tolist()
    ['rig_M0', 'rig_M0', 'rig_M1']
    """
    if is_numeric(column) or column.nunique() * _FEWEST_ROWS_EACH <= column.count():
        return column
    text = column.astype("string")
    if text.head(100).str.contains(r"\D \D+ \D").any():  # sentences have no stem
        return column
    for tokens in range(1, _MOST_TOKENS):
        pattern = re.compile(f"^((?>{_TOKEN}){{1,{tokens}}})")
        spread_out = text.iloc[:: max(1, len(text) // 1000)]
        if spread_out.str.extract(pattern, expand=False).nunique() >= FEWEST_SUBJECTS:
            stems = text.str.extract(pattern, expand=False)
            return stems if stems.nunique() * _FEWEST_ROWS_EACH <= stems.count() else column
    return column


def candidates(problem: Problem, skipped: Collection[str], times: Array | None) -> list[Candidate]:
    """Return the columns that may name subjects, the most likely first."""
    if "subjects" in problem.settled or problem.times is not None:
        return []
    found = (_candidate(problem, name, times) for name in problem.columns if name not in skipped)
    ranked = sorted(filter(None, found), key=lambda each: -each.effect * each.evidence**2)
    distinct: list[Candidate] = []
    for each in ranked:
        known = [problem.units, *(other.groups for other in distinct)]
        if not any(_keeps_together(groups, each.groups) for groups in known if groups is not None):
            distinct.append(each)
    return distinct


def check(bench: Bench, candidate: Candidate) -> Question | None:
    """Ask whether subjects will be new, if the model does worse on new ones."""
    if not bench.can_try:
        return None
    before = bench.current.outcome
    after = bench.trial(splits=bench.grouped_splits(candidate.groups)).outcome
    rise = CLEAR_RISE if candidate.is_likely else _RISE_FOR_A_CATEGORY
    fails_on_new = math.isnan(after.score) and candidate.is_likely
    if not (fails_on_new or bench.is_worse(after, before, rise)):
        return None
    column, count = quoted([candidate.name]), candidate.groups.max() + 1
    source = f"The values of {column}"
    if candidate.stem_example:
        source = f"The first parts of {column}, such as '{shorten(candidate.stem_example)}',"
    return Question(
        "subjects",
        (candidate.name,),
        f"{source} put the {len(candidate.groups):,} rows into {count:,} groups. Each group may be"
        " one subject, such as a person or a place."
        + " The model fails on a subject that it has not met."
        * fails_on_new,
        "Will the model meet new subjects, or these same ones again?",
        (
            ("on subjects that the model was trained on", before.score),
            ("on new subjects", after.score),
        ),
        (
            Answer("New subjects", "groups", (candidate.name,)),
            Answer("The same subjects", "groups", ("none",)),
        ),
    )


def has_dependent_rows(bench: Bench, candidate: Candidate) -> bool:
    """Whether these are likely to be subjects, and the rows of each have similar targets or errors.

    Such rows carry less information than as many independent rows would.
    """
    if not candidate.is_likely:
        return False
    losses = bench.current.outcome.losses
    tested = np.isfinite(losses)
    p_values = (
        rank_anova_p(_target_as_numbers(bench.problem), candidate.groups),
        rank_anova_p(losses[tested], candidate.groups[tested]),
    )
    return min(p_values) < _ALIKE_BY_CHANCE


def _candidate(problem: Problem, name: str, times: Array | None) -> Candidate | None:
    column, words = problem.columns[name], words_in(name)
    is_named = names_a_subject(words)
    are_people = is_named and not _PERSON_WORDS.isdisjoint(words)
    if not is_named and (CALENDAR_WORDS.intersection(words) or _has_fractions(column)):
        return None
    labels, is_measure = subject_labels(column), is_numeric(column) and not is_named
    groups, values = pd.factorize(labels, sort=is_numeric(labels))
    sizes = np.bincount(groups[groups >= 0], minlength=1)
    filled = 0.95 if is_measure else 0.5
    if times is not None and _makes_a_panel(groups, times):
        return Candidate(
            name, groups, _CERTAIN, max(_effect(problem, groups, False), _LEAST_EFFECT), ""
        )
    if (
        len(values) < (_FEWEST_PEOPLE if are_people else FEWEST_SUBJECTS)
        or sizes.sum()
        < max((2 if is_measure else _FEWEST_ROWS_EACH) * len(values), len(groups) * filled)
        or sizes.max() > _LARGEST_SHARE * len(groups) * (1 + are_people)
    ):
        return None
    is_gap = groups < 0
    groups = np.where(is_gap, len(values) + is_gap.cumsum() - 1, groups)  # each is its own group
    effect = _effect(problem, groups, beyond_neighbours=is_measure)
    are_even = sizes.std() < 0.35 * sizes.mean() and sizes.min() > 1
    are_adjacent = np.count_nonzero(np.diff(groups)) < 1.2 * (groups.max() + 1)
    # In a planned study every subject has every class, so the groups differ only in the features.
    is_planned = are_even and (are_adjacent or np.ptp(sizes) == 0)
    if effect < _LEAST_EFFECT and not (is_named or is_planned):
        return None
    if is_measure and not (are_even or are_adjacent or np.ptp(values) < 20 * len(values)):
        return None  # scattered numbers with no other sign of order are amounts
    are_many = len(values) >= _MANY_SUBJECTS and sizes.max() < _LARGEST_SHARE / 2 * len(groups)
    signs = [
        are_even,
        are_adjacent,
        # An ordinary category, such as a car's model, can show both of these. They count once.
        (are_many and (not is_measure or effect > _LARGE_EFFECT))
        or ((are_many or not is_measure) and _fixes_other_columns(problem, name, groups)),
        labels is not column,
    ]
    evidence = 2 * is_named + int(sum(signs))
    example = "" if labels is column else str(values[0])
    return (
        Candidate(name, groups, evidence, max(effect, _LEAST_EFFECT), example) if evidence else None
    )


def names_a_subject(words: list[str]) -> bool:
    """Whether the words of a column's name say that it identifies a subject."""
    if _ID_WORDS.intersection(words):
        return True
    nouns = [word for word in words if word not in _NUMBER_WORDS]
    endings = ("id", "no", "num", "name", "code")
    return len(nouns) == 1 and any(
        nouns[0].removesuffix(ending) in _SUBJECT_WORDS for ending in ("", *endings)
    )


def _makes_a_panel(groups: Array, times: Array) -> bool:
    """Whether most groups have a row at most times, and no group has two at one time."""
    count, periods = groups.max() + 1, pd.factorize(times, use_na_sentinel=False)[0]
    cells = count * (periods.max() + 1)
    is_full = count >= _FEWEST_IN_A_PANEL and groups.min() >= 0 and len(groups) > cells / 2
    return bool(is_full and np.bincount(periods * count + groups).max() == 1)


def _has_fractions(column: pd.Series) -> bool:
    return is_numeric(column) and bool(np.any(as_floats(column.head(500)) % 1 > 0))


def _effect(problem: Problem, groups: Array, beyond_neighbours: bool) -> float:
    """Return the share of the target's variance that lies between the groups.

    An age also sorts rows into groups, but neighbouring ages have similar targets. Ids do not. So
    for numbers, the share that groups of three neighbours explain is taken away.
    """
    y = _target_as_numbers(problem)
    effect = association.variance_explained(groups, y)
    if beyond_neighbours:
        effect = 1.5 * (effect - association.variance_explained(groups // 3, y))
    return effect


def _target_as_numbers(problem: Problem) -> Array:
    """For classes, return 1 for the most common class and 0 for the others."""
    y = problem.y
    return (y == np.bincount(y).argmax()).astype(float) if problem.is_classification else y


def _fixes_other_columns(problem: Problem, name: str, groups: Array) -> bool:
    """Whether several other columns never change within a group, as a person's sex and height."""
    order = np.argsort(groups, kind="stable")
    pairs = np.flatnonzero(np.diff(groups[order]) == 0)
    pairs = pairs[:: max(1, len(pairs) // _PAIRS_EXAMINED)]
    first, second = order[pairs], order[pairs + 1]
    fixed = 0
    for other, column in problem.columns.items():
        codes = pd.factorize(column.array.take(np.r_[first, second]))[0].reshape(2, -1)
        varies = np.bincount(codes[0] + 1).max() < 0.8 * len(pairs)
        fixed += other != name and varies and np.mean(codes[0] == codes[1]) > 0.98
    return fixed >= 2


def _keeps_together(groups: Array, others: Array) -> bool:
    """Whether folds that respect `groups` also respect `others`."""
    group_of_other = np.zeros(others.max() + 1, groups.dtype)
    group_of_other[others] = groups
    return bool((group_of_other[others] == groups).all())
