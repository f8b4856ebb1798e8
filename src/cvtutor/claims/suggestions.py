"""A sound rewrite of a claim, for its writer to finish."""

from collections.abc import Sequence

from cvtutor.claims.reading import parse_all
from cvtutor.claims.reading.figures import metric_near, scores, sizes
from cvtutor.claims.reading.grammar import Sentence
from cvtutor.claims.reading.tokens import Term
from cvtutor.claims.reading.vocabulary import UNITS


def suggest(sentence: str, rows: int | None = None) -> str:
    """A rewrite with the claim's own figure and metric, and <blanks> for what it leaves out."""
    return suggestion_for(parse_all(sentence), rows)


def suggestion_for(sentences: Sequence[Sentence], rows: int | None = None) -> str:
    figure, metric = "<figure>", "<metric>"
    if stated := scores(sentences):
        sentence, term = stated[0]
        figure = _with_unit(sentence, term)
        if named := metric_near(sentence, term):
            metric = _in_running_text(sentence.quote(named))
        elif sentence.every("accurate"):
            metric = "accuracy"
    size = f"{rows:,}" if rows else next((s.quote(term) for s, term in sizes(sentences)), "<n>")
    return (
        f"Cross-validation estimates this training procedure's {metric} at {figure}, "
        f"on average over training samples of {size} rows. "
        "The fitted model may do better or worse."
    )


def _with_unit(sentence: Sentence, figure: Term) -> str:
    unit = [term for term in sentence.after(figure, 1) if term.word in UNITS]
    return sentence.quote(figure, *unit)


def _in_running_text(name: str) -> str:
    """`Accuracy` loses the capital that began its sentence; `AUC` and `F1` keep theirs."""
    return name.lower() if name[1:3].isalpha() and name[1:].islower() else name
