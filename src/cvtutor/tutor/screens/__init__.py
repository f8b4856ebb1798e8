"""How each kind of page behaves."""

from typing import Any

from cvtutor.lessons import pages
from cvtutor.lessons.schema import Step
from cvtutor.tutor.desk import Desk
from cvtutor.tutor.screens import calculators, lab, questions, reading, reports, results, writing
from cvtutor.tutor.screens.base import PageScreen

_SCREENS: dict[type[pages.BasePage], type[PageScreen[Any]]] = {
    pages.Read: reading.ReadScreen,
    pages.Recap: reading.RecapScreen,
    pages.Choose: questions.ChooseScreen,
    pages.Guess: questions.GuessScreen,
    pages.Duel: questions.DuelScreen,
    pages.Card: questions.CardScreen,
    pages.Gallery: results.GalleryScreen,
    pages.Show: results.ShowScreen,
    pages.Lab: lab.LabScreen,
    pages.Adjust: lab.AdjustScreen,
    pages.Runs: lab.RunsScreen,
    pages.Write: writing.WriteScreen,
    pages.Feedback: writing.FeedbackScreen,
    pages.ModelAnswer: writing.ModelAnswerScreen,
    pages.BeforeAfter: writing.BeforeAfterScreen,
    pages.PasteReport: reports.PasteScreen,
    pages.OpenReport: reports.OpenScreen,
    pages.PickReport: reports.BankScreen,
    pages.PlanHoldout: calculators.HoldoutScreen,
    pages.CompareScores: calculators.CompareScreen,
}


def screen_for(desk: Desk, step: Step, page: pages.Page) -> PageScreen[Any]:
    return _SCREENS[type(page)](desk, step, page)
