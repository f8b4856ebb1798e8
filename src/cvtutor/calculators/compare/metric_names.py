"""Finding a metric's name in a heading, choosing among several metrics, and their direction."""

import re

import pandas as pd

from cvtutor.calculators.compare.vocabulary import any_of, named, words
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.evaluation.metrics import METRICS, canonical
from cvtutor.text import shorten


def _our_names(lower_is_better: bool) -> str:
    """Return a pattern for every name in the table of metrics that has this direction."""
    metrics = [metric for metric in METRICS.values() if metric.lower_is_better == lower_is_better]
    names = {words(x.removeprefix("neg_")) for m in metrics for x in (m.name, *m.aliases)}
    return "|".join(sorted(names, key=lambda name: (-len(name), name))).replace(" ", " ?")


# Other programs save metrics that cvtutor does not compute. If those names were not known, two
# metrics of one procedure would be compared as if they were two procedures.
_LOSS = any_of(
    f"{_our_names(lower_is_better=True)}"
    "|(?:root )?(?:mean|median|max|relative) (?:(?:absolute|squared?|log|percentage) )*errors?"
    "|mn log ?loss|(?:log ?)?loss(?:es)?|err(?:ors?)?(?: rate)?|n?r?msl?es?|rmsep|r?mspe|rms"
    "|maes|medae|[sw]?mape|mase|rae|rrse|sse|brier|deviance|mm?ce|ce|nll|perplexity"
    "|[wc]er|misclassification|incorrect|fpr|fnr|fdr|false (?:posi|nega)tive(?:s| rate)|ece|eer"
    "|crps|aic|bic|fp|fn|erro|erreur|errore|fehler|p[eé]rd(?:id)?a|ошибка"
)
_GAIN = any_of(
    f"{_our_names(lower_is_better=False)}"
    "|accuracies|b(?:alanced)? ?acc|aucs|pr auc|roc|au ?prc?|area under p?ro?c|f 1|f ?measure"
    "|f ?score|f ?beta|average precision|prec|sens|spec(?:ificity)?|kappa|mcc|matthews|r ?square"
    "|explained variance|dice|dsc|m?iou|jaccard|[pn]pv|t[pn]r|g ?mean|ndcg|mrr|bleu|rouge|c ?index"
    "|concordance|gini|pearsonr?|spearmanr?|corr(?:elation)?|pcc|ccc|q2|log ?lik(?:elihood)?|psnr"
    "|ssim|tp|tn|m ?ap|ap|a[ck]+ur[aá][cstz][a-z]+|exactitude?|genauigkeit|точность|полнота"
    "|pr[eéä]+[csz]i[sz][a-zãó]+|rappel|sensi[bt]i[a-zé]+|e?sp[eé][cz]ifi[cz]i[a-zéä]+"
    "|(?:percent|number) correct|true (?:posi|nega)tive(?:s| rate)"
)
# These may reverse a metric's direction, as in 1 - accuracy, or the gain in MAE over a baseline.
_REVERSING = any_of("^1(?= )|minus|drop|gap|decrease|gain|improvement|reduction|skill")
_QUALIFIER = any_of(
    r"neg|test(?:ing)?|val(?:id(?:ation)?)?|dev|oof|macro|micro|weighted|ov[ro]|class ?\d*|top ?\d*"
    f"|classif|regr|best|final|overall|mean|avg|average|percent|pct|{_REVERSING.pattern}"
)
_FILLER = any_of("scores?|values?|estimate|results?|cv|cross val[a-z]*|per fold|of|for")
_TEST = "test|testing|val|valid|validation|dev"
_SCORE = any_of(f"(?:(?:cv|{_TEST}) )?(?:scores?|value|estimate|result|performance)|{_TEST}")
_PREFIX = re.compile("^(?:test |neg |classif |regr )*")
_METRIC = re.compile(f"{_LOSS.pattern}|{_GAIN.pattern}", re.IGNORECASE)


def metrics_in(text: str) -> set[str]:
    """Return the names of metrics that a text mentions."""
    return set(_METRIC.findall(words(text).lower()))


def is_metric(name: str) -> bool:
    """Say whether a name gives only what was measured, as `test_f1_macro` and `score` do."""
    procedure, metric = _parts(name)
    return bool(_SCORE.fullmatch(words(name)) or (metric and not procedure.strip("0123456789 ")))


def _parts(name: str) -> tuple[str, str]:
    """Split `rf_test_auc`, or caret's `rf~ROC`, into the procedure and the metric."""
    if "~" in name:
        return name.rpartition("~")[0], name.rpartition("~")[2]
    text = words(name)
    if "=" in text or not _METRIC.search(text):
        return (text[:-11], "test score") if text.endswith(" test score") else (name, "")
    about_metric = re.compile(f"{_METRIC.pattern}|{_QUALIFIER.pattern}", re.IGNORECASE)
    return words(_FILLER.sub("", about_metric.sub("", text))), " ".join(about_metric.findall(text))


def split_names(names: list[str], known: bool, wanted: str | None) -> list[tuple[str, str]]:
    """Return the procedure and the metric in each name. `known` says that all name procedures."""
    procedures, metrics = zip(*map(_parts, names), strict=True)
    spelt = {metric.lower(): metric for metric in metrics}
    plainly_metrics = any(map(is_metric, names)) or wanted in names
    if all(metrics) and not plainly_metrics:
        if len(spelt) == 1 and "~" not in names[0] and "test score" not in spelt:
            return [(name, metrics[0]) for name in names]
        if len(spelt) * len(set(procedures)) == len(names):
            return [(p, spelt[m.lower()]) for p, m in zip(procedures, metrics, strict=True)]
    are_metrics = (plainly_metrics or any(metrics)) and not known
    return [("", name) if are_metrics else (name, "") for name in names]


def choose_metric(metrics: list[str], wanted: str | None) -> str:
    """Return the only metric, or the one wanted. `auc` finds `test_roc_auc`."""
    found = metrics
    if wanted and (len(metrics) > 1 or metrics_in(metrics[0]) or not metrics_in(wanted)):
        spelling = any_of(f"{_PREFIX.pattern}{words(wanted)}")
        aliases = [m for m in metrics if canonical(_PREFIX.sub("", words(m))) == canonical(wanted)]
        found = [wanted] if wanted in metrics else named(metrics, spelling) or aliases
    if len(found) == 1:
        return found[0]
    if metrics == [""]:
        raise InputError(f"'{shorten(str(wanted))}' is not a column or a metric", field="metric")
    cause = "there are several metrics" if found else f"there is no metric '{shorten(str(wanted))}'"
    raise Doubt(cause, "Which metric should be used?", "metric", found or metrics)


def lower_is_better(metric: str, scores: pd.DataFrame, from_sklearn: bool) -> bool | None:
    """Return the direction of a metric, or None if it is not known.

    scikit-learn negates a loss, and people often negate it again but keep its `neg_` name. So the
    sign of the scores counts for more than the name.
    """
    loss, gain, is_reversed = (
        bool(kind.search(words(metric))) for kind in (_LOSS, _GAIN, _REVERSING)
    )
    lowest, highest = scores.to_numpy().min(), scores.to_numpy().max()
    if lowest < 0 and highest <= 0:
        return False
    if loss == gain or is_reversed:
        return False if from_sklearn else None
    return None if loss and lowest < 0 else loss
