"""The run behind the step `own-data`: what the learner chose, and what has come of it."""

from cvtutor.answers.history import Answers
from cvtutor.answers.records import Prediction, Run
from cvtutor.doubt import Answer, Doubt
from cvtutor.evaluation.results import Findings
from cvtutor.lesson.content.pages import BasePage
from cvtutor.lesson.content.schema import Step
from cvtutor.lesson.experiments import Experiment
from cvtutor.lesson.session import Session, stamp
from cvtutor.studies.own_data.spec import MODELS, STUDY, with_answer
from cvtutor.studies.own_data.stored import doubt_in, findings_of
from cvtutor.studies.result import Result
from cvtutor.studies.settings import SavedSettings, Settings

MODEL_QUESTION, OWN_MODEL = "model", "own"


def latest_findings(answers: Answers) -> Findings | None:
    """Return the findings of the learner's last saved audit."""
    runs = [run for run in answers.all(Run) if run.study == STUDY.name]
    return findings_of(runs[-1].result) if runs else None


class OwnRuns:
    """Starts and finds the audits of the table that the learner chose in this step."""

    def __init__(self, session: Session, step: Step) -> None:
        self._session, self._step = session, step

    def settings(self) -> Settings | None:
        """Return the settings, or None if the model is code that has yet to be typed again."""
        model = self._model()
        return None if model is None else STUDY.complete(self._table() | {"model": model})

    def current(self) -> Experiment | None:
        run = self._session.runner.current
        return run if run and (run.step, run.settings) == (self._step.id, self.settings()) else None

    def saved(self) -> Run | None:
        """Return the latest run of these choices. Code that is not typed yet matches any code."""
        model, table = self._model(), self._table()
        usual = STUDY.saved(STUDY.complete({}))  # for the settings that an older release lacked
        for run in reversed(self._session.answers.all(Run, self._step.id)):
            ran = run.settings.get("model")
            same_model = ran not in MODELS if model is None else ran == model
            if same_model and usual | dict(run.settings) | {"model": table["model"]} == table:
                return run
        return None

    def result(self) -> Result | None:
        """Return the result of the current run, or else of the saved one."""
        if run := self.current():
            return run.data
        saved = self.saved()
        return saved.result if saved else None

    def findings(self) -> Findings | None:
        result = self.result()
        return None if result is None else findings_of(result)

    def start(self, page: BasePage) -> None:
        def keep(run: Experiment) -> None:
            if findings_of(run.data).has_score:
                self._session.autosave.record(Run.of(run.data, **stamp(self._step, page)))

        if settings := self.settings():
            self._session.runner.start(Experiment(self._step.id, STUDY.name, settings, keep, keep))

    def doubt(self) -> Doubt | None:
        """Return the question that the current run ended with, if it did."""
        run = self.current()
        return doubt_in(run.data) if run else None

    def answered(self, answer: Answer) -> SavedSettings:
        """Return the learner's choices with this answer added."""
        settings = STUDY.complete(self._table())
        for value in answer.values:
            settings = with_answer(settings, answer.field, value)
        chosen = self._session.chosen_settings(self._step)
        return chosen | {answer.field: STUDY.saved(settings)[answer.field]}

    def has_table(self) -> bool:
        """Return whether the learner has a score for a table in this step."""
        return self.saved() is not None

    def comparison(self, models: tuple[str, str]) -> Experiment:
        """Start an audit of two built-in models on the learner's table. It is not saved."""
        chosen = {"model": models[0], "rival": models[1], "reps": 0}
        settings = STUDY.complete(self._table() | chosen)
        return self._session.runner.start(Experiment("", STUDY.name, settings))

    def columns_of(self, file: str, sheet: str = "", *, again: bool = False) -> Experiment:
        """Start a run with no target, which only lists the columns."""
        settings = STUDY.complete({"file": file, "sheet": sheet})
        run = self._session.runner.current
        if run and not (again or run.halted) and (run.step, run.settings) == ("", settings):
            return run
        return self._session.runner.start(Experiment("", STUDY.name, settings))

    def _table(self) -> dict[str, object]:
        return dict(self._session.settings(self._step))

    def _model(self) -> object:
        picked = self._session.answers.latest(Prediction, self._step.id, MODEL_QUESTION)
        choice = picked.choice if picked else None
        if choice == OWN_MODEL:
            return self._session.typed_code
        return choice if choice in MODELS else MODELS[0]
