"""Read the score in a claim, and write a true sentence about it."""

from typing import NamedTuple

from cvtutor.claims.language import parse_all
from cvtutor.claims.language.figures import Located, same_score, scores, stated_rows, with_unit
from cvtutor.claims.language.grammar import METRICS, Sentence, is_erring
from cvtutor.claims.language.tokens import Term
from cvtutor.claims.sources import named_source

_VAGUE = ("score", "scores", "performance")
_SAME_AS_ACCURACY = ("accura", "correct", "right")


class ReportedScore(NamedTuple):
    """The cross-validated score that a report gives. What it does not give is None."""

    metric: str | None  # in lower case: "accuracy", "auc", "error", "rmse" and so on
    value: float | None  # 94% is 0.94
    rows: int | None


def reported_score(text: str, rows: int | None = None) -> ReportedScore:
    """Read the metric, the cross-validated score and the number of rows from a report.

    Examples
    --------
    >>> reported_score("The cross-validated AUC on 1,200 patients is 0.81.")
    ReportedScore(metric='auc', value=0.81, rows=1200)
    """
    sentences = parse_all(text)
    rows = rows or stated_rows(sentences)
    if not (found := _cv_score(sentences)):
        return ReportedScore(None, None, rows)
    metric = _metric(*found).lower()
    name = "auc" if "auc" in metric or metric.startswith(("auroc", "area")) else metric
    return ReportedScore(None if name == "score" else name, found[1].values[0], rows)


def suggest(text: str, rows: int | None = None) -> str:
    """Rewrite a claim so that it says what was measured. Unknown parts are left as <blanks>."""
    sentences = parse_all(text)
    held_out = [pair for pair in scores(sentences) if named_source(*pair) == "held out"]
    tested = f" It scored {with_unit(*held_out[0])} on held-out rows." if held_out else ""
    return estimate(_cv_score(sentences), rows or stated_rows(sentences)) + tested


def estimate(score: Located | None, rows: int | None) -> str:
    """Write the standard sentence about a cross-validated score."""
    shown, metric = (with_unit(*score), _metric(*score)) if score else ("<figure>", "<metric>")
    size = f"{rows:,}" if rows else "<n>"
    return (
        f"Cross-validation estimates this training procedure's {metric} at {shown}, "
        f"on average over data sets of {size} rows. The fitted model may do better or worse."
    )


def _cv_score(sentences: list[Sentence]) -> Located | None:
    """Return the score that is named as cross-validated, unless several different ones could be."""
    stated = [pair for pair in scores(sentences) if pair[1].values]
    named = [pair for pair in stated if named_source(*pair) == "cv"]
    found = named or [pair for pair in stated if not named_source(*pair)]
    return found[0] if found and all(same_score(found[0][1], t) for _, t in found) else None


def _metric(sentence: Sentence, figure: Term) -> str:
    """Name the only metric near the figure, or else "accuracy", "error" or "score"."""
    near = sentence.clause_of(figure) if len(scores([sentence])) > 1 else sentence.terms
    named = [term for term in near if term.role in METRICS and term.word not in _VAGUE]
    is_alone = len({term.word for term in named}) == 1 and named[0].at < figure.at + 3
    term = named[0] if is_alone else sentence.nearest(figure, "accurate", "error")
    if not term or term.role == "accurate":
        return "accuracy" if term and term.word.startswith(_SAME_AS_ACCURACY) else "score"
    if is_erring(term):
        return "error"
    # `Accuracy` loses the capital that began its sentence; `AUC` and `F1` keep theirs.
    name = sentence.quote(term).lstrip("$")
    return name.lower() if name[1:3].isalpha() and name[1:].islower() else name
