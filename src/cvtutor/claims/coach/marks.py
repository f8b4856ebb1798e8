"""The six criteria of a good rewrite, with the coach's question and hints for each."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Verdict = Literal["met", "missed", "unsure"]

CRITERIA: Mapping[str, str] = {
    "method": "Mentions cross-validation",
    "procedure": "Describes the procedure",
    "average": "Says that it is an average",
    "size": "Gives the number of rows",
    "figure": "Includes the report's score",
    "no_overclaim": "Avoids promises about one model",
}

# "Yes" meets the criterion, except for the promise.
QUESTIONS: Mapping[str, str] = {
    "method": "Do you say that the score comes from cross-validation?",
    "procedure": "Do you say that the score describes the way of training, and not one model?",
    "average": "Do you say that the score is an average over many possible data sets?",
    "size": "Do you say how many rows were used for training?",
    "figure": "Do you give the same score as the report?",
    "no_overclaim": "Does your rewrite predict the score of an untested model?",
}

# A question, then an explanation, then words to use.
HINTS: Mapping[str, tuple[str, str, str]] = {
    "method": (
        "Could a reader tell how this score was measured?",
        "A test score and a cross-validated score mean different things. Say which one you have.",
        'Try: "Cross-validation estimates that ..."',
    ),
    "procedure": (
        "Which models did cross-validation test? Is the final model one of them?",
        "Each fold tested a different model. So the score describes the training procedure.",
        'Try: "This training procedure scores ..." or "Models trained this way score ..."',
    ),
    "average": (
        "Another data set would give you another model. Would that model score the same?",
        "The score estimates an average over the data sets that you might have collected.",
        'Try: "... on average over data sets ..."',
    ),
    "size": (
        "Would the procedure get the same score with ten times as many rows?",
        "The score depends on the amount of training data. Say how many rows there were.",
        'Try: "... data sets of {size} ..."',
    ),
    "figure": (
        "Can a reader still find the score that the report gave?",
        "Keep the score, and say what it describes. If it cannot be trusted, say why.",
        'Try: "... scores {figure} on average ..."',
    ),
    "no_overclaim": (
        "Has anyone tested the final model on new rows?",
        'Careful words such as "probably" are not enough. Remove the promise.',
        'Try: "The fitted model may do better or worse."',
    ),
}


class Mark(NamedTuple):
    """The coach's verdict on one criterion."""

    verdict: Verdict
    why: str
    quotes: tuple[str, ...] = ()  # the writer's words that the verdict is about
    question: str = ""  # lets the writer judge the criterion, with a yes or a no
    hints: tuple[str, ...] = ()
    label: str = ""  # in place of the criterion's, if this report needs something else
