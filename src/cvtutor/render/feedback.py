"""The coach's feedback as blocks, for both `check` and the lesson."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cvtutor.render.blocks import Check, Checklist, Quote, Verdict

if TYPE_CHECKING:
    from cvtutor.claims.coach import Review

PROMISE = "no_overclaim"  # the criterion that matters most


def verdicts(review: "Review", judged: Mapping[str, str] | None = None) -> dict[str, str]:
    """Return the verdict on each criterion. The writer's own verdicts replace the coach's."""
    return {name: mark.verdict for name, mark in review.marks.items()} | dict(judged or {})


def standing(verdicts: Mapping[str, str]) -> str:
    """Sum up the verdicts on a rewrite in a few words. A promise comes before any count."""
    if verdicts.get(PROMISE) == "missed":
        return "promises a score for the fitted model"
    met, unsure = (list(verdicts.values()).count(verdict) for verdict in ("met", "unsure"))
    if met == len(verdicts):
        return f"all {met} points met"
    return f"{met} of {len(verdicts)} points met" + (f", {unsure} not judged" if unsure else "")


def headline(verdicts: Mapping[str, str]) -> Verdict:
    """Say the most important thing about a rewrite."""
    missed = list(verdicts.values()).count("missed")
    if verdicts[PROMISE] == "missed":
        return Verdict(
            "wrong",
            "**Your rewrite makes a promise about the fitted model.** "
            "Cross-validation did not test that model.",
        )
    if verdicts[PROMISE] == "unsure":
        return Verdict(
            "neutral",
            "**The coach cannot tell whether your rewrite makes a promise about the fitted "
            "model.** Read the marked words again.",
        )
    if missed:
        points = "One point is" if missed == 1 else f"{missed} points are"
        return Verdict("close", f"**Your rewrite makes no false promise.** {points} still missing.")
    if "unsure" in verdicts.values():
        return Verdict(
            "neutral", "**Your rewrite makes no false promise.** The coach is unsure of the rest."
        )
    return Verdict("right", "**Your rewrite says what was measured.** All six points are met.")


def marked_rewrite(review: "Review", text: str, judged: Mapping[str, str] | None = None) -> Quote:
    """Quote a rewrite, with the words marked that make a promise or may make one."""
    words = " ".join(text.split())
    is_met = verdicts(review, judged)[PROMISE] == "met"
    return Quote("You wrote", words, () if is_met else review.marks[PROMISE].quotes or (words,))


def checklist(review: "Review", judged: Mapping[str, str] | None = None) -> Checklist:
    """List the criteria, each with its verdict and the reason."""
    from cvtutor.claims import CRITERIA  # not needed for the lesson's first screen

    checks = []
    for number, (name, mark) in enumerate(review.marks.items(), 1):
        verdict, detail = str(mark.verdict), mark.why
        if judged and name in judged:
            verdict, detail = judged[name], "You judged this yourself"
        elif mark.quotes and verdict == "met":
            detail = f"“{mark.quotes[0]}”"
        elif mark.quotes and verdict == "missed" and name == "size":
            detail = f"{mark.why}, but you wrote “{mark.quotes[0]}”"
        checks.append(Check(verdict, f"{number}. {mark.label or CRITERIA[name]}", detail))
    return Checklist(checks)


def hints(
    review: "Review", judged: Mapping[str, str] | None = None, stages: int | None = None
) -> list[Quote]:
    """Return the hints for each criterion that is not met, beginning with the promise."""
    current = verdicts(review, judged)
    numbered = sorted(enumerate(review.marks.items(), 1), key=lambda pair: pair[1][0] != PROMISE)
    return [
        Quote(f"Hint {stage} of {len(mark.hints)} for point {number}", hint)
        for number, (name, mark) in numbered
        if current[name] != "met"
        for stage, hint in enumerate(mark.hints[:stages], 1)
    ]
