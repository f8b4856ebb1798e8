"""The names of metrics: finding one in a heading, choosing among several, and its direction."""

import re

import pandas as pd

from cvtutor.calculators.compare.vocabulary import any_of, named, words
from cvtutor.doubt import Doubt
from cvtutor.errors import InputError
from cvtutor.text import shorten

_LOSS = any_of(
    "(?:root )?(?:mean|median|max|relative) (?:(?:absolute|squared?|log|percentage) )*errors?"
    "|(?:mn )?log ?loss(?:es)?|loss(?:es)?|err(?:ors?)?(?: rate)?|n?r?msl?es?|rmsep|r?mspe|rms"
    "|maes?|medae|[sw]?mape|mase|rae|rrse|sse|brier|deviance|mm?ce|ce|cross ?entropy|nll|perplexity"
    "|[wc]er|misclassification|incorrect|fpr|fnr|fdr|false (?:posi|nega)tive(?:s| rate)|ece|eer"
    "|crps|aic|bic|fp|fn|erro|erreur|errore|fehler|p[eé]rd(?:id)?a|ошибка"
)
_GAIN = any_of(
    "(?:balanced )?(?:accuracy|accuracies|acc)|b ?acc|(?:roc |pr )?aucs?|au ?roc"
    "|roc|au ?prc?|area under p?ro?c|f ?1|f ?measure|f ?score|f ?beta|(?:average )?precision|prec"
    "|recall|sens(?:itivity)?|spec(?:ificity)?|kappa|mcc|matthews|r2|rsq|r ?squared?"
    "|explained variance|dice|dsc|m?iou|jaccard|[pn]pv|t[pn]r|g ?mean|ndcg|mrr|bleu|rouge|c ?index"
    "|concordance|gini|pearsonr?|spearmanr?|corr(?:elation)?|pcc|ccc|q2|log ?lik(?:elihood)?|psnr"
    "|ssim|tp|tn|m ?ap|ap|a[ck]+ur[aá][cstz][a-z]+|exactitude?|genauigkeit|точность|полнота"
    "|pr[eéä]+[csz]i[sz][a-zãó]+|rappel|sensi[bt]i[a-zé]+|e?sp[eé][cz]ifi[cz]i[a-zéä]+"
    "|(?:percent|number) correct|true (?:posi|nega)tive(?:s| rate)"
)
# These turn a metric round, or may: 1 - accuracy, or the gain in MAE over a baseline.
_TURNING = any_of("^1(?= )|minus|drop|gap|decrease|gain|improvement|reduction|skill")
_QUALIFIER = any_of(
    r"neg|test(?:ing)?|val(?:id(?:ation)?)?|dev|oof|macro|micro|weighted|ov[ro]|class ?\d*|top ?\d*"
    f"|classif|regr|best|final|overall|mean|avg|average|percent|pct|{_TURNING.pattern}"
)
_FILLER = any_of("scores?|values?|estimate|results?|cv|cross val[a-z]*|per fold|of|for")
_TEST = "test|testing|val|valid|validation|dev"
_SCORE = any_of(f"(?:(?:cv|{_TEST}) )?(?:scores?|value|estimate|result|performance)|{_TEST}")
_METRIC = re.compile(f"{_LOSS.pattern}|{_GAIN.pattern}", re.IGNORECASE)


def metrics_in(text: str) -> set[str]:
    return set(_METRIC.findall(words(text).lower()))


def is_metric(name: str) -> bool:
    """True of `test_f1_macro` and `score`, which say what was measured and not of what."""
    procedure, metric = _parts(name)
    return bool(_SCORE.fullmatch(words(name)) or (metric and not procedure.strip("0123456789 ")))


def _parts(name: str) -> tuple[str, str]:
    """`rf_test_auc` is `rf` and `test auc`. caret writes `rf~ROC`."""
    if "~" in name:
        return name.rpartition("~")[0], name.rpartition("~")[2]
    text = words(name)
    if "=" in text or not _METRIC.search(text):
        return (text[:-11], "test score") if text.endswith(" test score") else (name, "")
    about_metric = re.compile(f"{_METRIC.pattern}|{_QUALIFIER.pattern}", re.IGNORECASE)
    return words(_FILLER.sub("", about_metric.sub("", text))), " ".join(about_metric.findall(text))


def split_names(names: list[str], known: bool, wanted: str | None) -> list[tuple[str, str]]:
    """The procedure and the metric in each name. `known` says that procedures are expected."""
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
    """The only one, or the one wanted: `f1` finds `test_F1`."""
    found = metrics
    if wanted and (len(metrics) > 1 or metrics_in(metrics[0]) or not metrics_in(wanted)):
        spelling = any_of(f"(?:test |neg |classif |regr )*{words(wanted)}")
        found = [wanted] if wanted in metrics else named(metrics, spelling)
    if len(found) == 1:
        return found[0]
    if metrics == [""]:
        raise InputError(f"'{shorten(str(wanted))}' is not a column or a metric", field="metric")
    cause = "there are several metrics" if found else f"there is no metric '{shorten(str(wanted))}'"
    raise Doubt(cause, "Which is to be used?", "metric", found or metrics)


def lower_is_better(metric: str, scores: pd.DataFrame, from_sklearn: bool) -> bool | None:
    """scikit-learn negates a loss, and people negate it back and keep the name: the sign tells."""
    loss, gain, turned = (bool(kind.search(words(metric))) for kind in (_LOSS, _GAIN, _TURNING))
    lowest, highest = scores.to_numpy().min(), scores.to_numpy().max()
    if lowest < 0 and highest <= 0:
        return False
    if loss == gain or turned:
        return False if from_sklearn else None
    return None if loss and lowest < 0 else loss
