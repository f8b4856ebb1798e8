"""The screen that shows each kind of page.

A screen's module is imported when it is first needed, so that the first page appears sooner.
"""

from importlib import import_module
from typing import Any

from cvtutor.lesson.content import pages
from cvtutor.lesson.content.schema import Step
from cvtutor.lesson.screens.base import PageScreen
from cvtutor.lesson.session import Session

_SCREENS: dict[type[pages.BasePage], str] = {
    pages.Read: "reading.ReadScreen",
    pages.Recap: "ending.RecapScreen",
    pages.FirstAndLast: "ending.FirstAndLastScreen",
    pages.WhatNext: "ending.WhatNextScreen",
    pages.Choose: "questions.ChooseScreen",
    pages.Guess: "questions.GuessScreen",
    pages.Duel: "duel.DuelScreen",
    pages.Card: "questions.CardScreen",
    pages.Quiz: "quiz.QuizScreen",
    pages.QuizAnswers: "quiz.QuizAnswersScreen",
    pages.PickLine: "fitted_lines.PickLineScreen",
    pages.Points: "fitted_lines.PointsScreen",
    pages.Dials: "fitted_lines.DialsScreen",
    pages.Show: "results.ShowScreen",
    pages.Lab: "lab.LabScreen",
    pages.Adjust: "lab.AdjustScreen",
    pages.Runs: "lab.RunsScreen",
    pages.Write: "writing.WriteScreen",
    pages.Feedback: "writing.FeedbackScreen",
    pages.ModelAnswer: "writing.ModelAnswerScreen",
    pages.BeforeAfter: "writing.BeforeAfterScreen",
    pages.ExampleReport: "reports.ExampleScreen",
    pages.PasteReport: "reports.PasteScreen",
    pages.OpenReport: "reports.OpenScreen",
    pages.PickReport: "reports.BankScreen",
    pages.PickSource: "reports.PickSourceScreen",
    pages.PickTable: "own_data_choices.PickTableScreen",
    pages.OpenTable: "own_data_choices.OpenTableScreen",
    pages.PickGroups: "own_data_choices.PickGroupsScreen",
    pages.TypeModel: "own_data_choices.TypeModelScreen",
    pages.OwnResult: "own_data_results.OwnResultScreen",
    pages.PlanHoldout: "held_out.PlanScreen",
    pages.ScorePredictions: "held_out.ScoreScreen",
    pages.FinishedReport: "held_out.FinishedReportScreen",
    pages.CompareOwnModels: "own_comparison.OwnComparisonScreen",
    pages.CompareScores: "calculators.CompareScreen",
}
SCREEN_MODULES = sorted({f"{__name__}.{name.split('.')[0]}" for name in _SCREENS.values()})


def screen_class(kind: type[pages.BasePage]) -> type[PageScreen[Any]]:
    """Return the class of screen that shows this kind of page."""
    module, name = _SCREENS[kind].split(".")
    found: type[PageScreen[Any]] = getattr(import_module(f"{__name__}.{module}"), name)
    return found


def screen_for(session: Session, step: Step, page: pages.Page) -> PageScreen[Any]:
    """Return a new screen for this page."""
    return screen_class(type(page))(session, step.on(page), page)
