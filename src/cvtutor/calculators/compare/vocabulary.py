"""Patterns for the headings and labels in a file of scores. They match the result of `words`."""

import re
from collections.abc import Iterable


def any_of(alternatives: str) -> re.Pattern[str]:
    """Compile a pattern that matches whole words, in any letter case."""
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


def words(heading: str) -> str:
    """Split a heading into words, so that `test_logLoss` becomes `test log Loss`."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", re.sub(r"²|\^2", "2", heading))
    return " ".join(re.findall(r"[^\W_]+|[#=]", spaced))


def named(texts: Iterable[str], *roles: re.Pattern[str]) -> list[str]:
    """Return the texts that match one of the patterns as a whole."""
    return [text for text in texts if any(role.fullmatch(words(text)) for role in roles)]


def mentioning(texts: Iterable[str], *roles: re.Pattern[str]) -> list[str]:
    """Return the texts that contain a match for one of the patterns."""
    return [text for text in texts if any(role.search(words(text)) for role in roles)]


PROCEDURE = any_of(
    "(?:key |ml )?(?:model|procedure|method|classifier|clf|regressor|estimator|algorithm|algo"
    "|learner|scheme|wflow|workflow|pipeline|setup|approach|variant|system)s?(?: name| id| type)?"
    "|name"
)
SETTING = any_of("params?(?: .*)?|(?:hyper)?parameters|config(?:uration)?|key scheme options")
_NUMBER = "(?: ?(?:no|nr|num|number|id|idx|index|#))?"
FOLD = any_of(f"(?:key |cv |k ?|outer |test |val )?(?:folds?|splits?|cv|resample){_NUMBER}")
FOLD_COUNT = any_of("(?:cv |k ?|n |num )?(?:folds|splits)")
ITERATION = any_of(f"(?:cv )?iter(?:ation)?{_NUMBER}")  # of folds, of repeats or of a search
REPEAT = any_of(f"(?:key |cv )?(?:repeat|repetition|rep|run|trial|seed|random state){_NUMBER}")
INDEX = re.compile(r"unnamed \d+|column 1|index|idx|id|#|no|nr|row|", re.IGNORECASE)
NO_HEADING = re.compile(r"column \d+$")
METRIC = any_of("(?:metric|measure|scorer|scoring)s?(?: name)?")
KINDS = {"fold": FOLD, "iteration": ITERATION, "repeat": REPEAT, "row number": INDEX}
KINDS |= {"procedure": PROCEDURE, "setting": SETTING, "metric": METRIC}
ONE_SPLIT = any_of(  # Fold3.Rep1
    r"(?:(?:k ?)?(?:fold|split|cv|repeat|rep|run|seed|resample|bootstrap|iter|iteration)"
    r" ?#? ?\d+ ?)+|\d+(?:st|nd|rd|th) fold"
)
FOLD_NUMBER = re.compile(r"(?i)(?:fold|split|cv)[\W_]*(\d+)")
NOT_K_FOLD = any_of("subsampling|bootstrap ?\\d*|holdout|repeated cv|shuffle ?split|monte carlo")
APPARENT = any_of("apparent")  # tidymodels' label for a score on the training rows
SKLEARN = any_of("fit time|split ?0 test")
PART = any_of("train(?:ing)?|test(?:ing)?|val(?:id(?:ation)?)?|dev|hold ?out")
TRAINING = any_of("(?<!self )(?<!pre )(?<!co )train(?:ing)?")
_SPREAD = "sd|std|stdv|stdev|stddev|standard deviation|stderr|(?:sem?|(?-i:[Vv]ar))$"
NOT_A_PROCEDURE = any_of(f"{_SPREAD}|diff|difference|delta")
MAY_BE_A_GAP = re.compile("(?i)[-−Δ]|minus|gap|gain|improve")
SUMMARY = any_of(
    f"{_SPREAD}|mean|average|avg|median|min|max|sum|total|overall|all|oof|count|variance"
    "|mittelwert|standardabweichung|moyenne|écart type|m[eé]dia|promedio"
)
NOT_BY_SPLIT = any_of(  # the marks of a table of means, of classes, or of a training history
    f"{_SPREAD}|mean cv|cv mean(?! absolute| squared)|mean test"
    "|^(?:support|epochs?|(?:boosting )?rounds?|steps?|iterations)$"
)
NOT_A_SCORE = any_of(
    f"{TRAINING.pattern}|{_SPREAD}|^(?:rank|diff|difference|delta)|^(?:n|size|support)$"
    "|^(?:note|comment|remark|summary)s?$"
    "|(?:(?:run|fit)?time(?:stamp)?s?|duration|elapsed)(?: s| min| taken| testing)?$"
    "|(?:sec(?:ond)?s?|ms|millis|minutes|date|diff|difference)$|n (?:test|val|rows|samples)"
    "|(?:test|val|sample|fold) (?:size|rows|samples)|best (?:[a-z]|alpha|lambda|epoch|.*param.*)"
)
