"""Ways for a test to take the lesson."""

import subprocess
from functools import cache

from cvtutor import studies
from cvtutor.studies import STUDIES
from tests.support.terminal import CVTUTOR, PATIENCE, environment

GOOD_REWRITE = (
    "Ten-fold cross-validation estimates that this training procedure is 94% accurate on average "
    "over training samples of 300 images."
)
POOR_REWRITE = "Cross-validation shows that our model will read about 94% of new digits correctly."

SMALL = {name: study.small for name, study in STUDIES.items()}


def cvtutor(home, *arguments, typed="", cwd=None, **changes):
    """Run the installed command with no terminal."""
    return subprocess.run(
        [CVTUTOR, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env=environment(home, **changes),
        cwd=cwd,
        timeout=2 * PATIENCE,
    )


@cache
def result_of(study, **settings):
    return studies.run(study, **settings)


def advance_to(tutor, wanted):
    """Go forward, skipping every question, until the page `STEP.PAGE` is on the screen."""
    for _ in range(100):
        view = settle(tutor)
        if place(tutor) == wanted:
            return view
        tutor.submit({})
    raise AssertionError(f"the page {wanted} was not reached")


def settle(tutor):
    """The view, once nothing is being computed."""
    tutor.catch_up()
    while tutor.view().body.progress or tutor._session.runner.saving:
        tutor.catch_up(wait=True)
    return tutor.view()


def place(tutor):
    position = tutor._session.answers.position
    return f"{position.step}.{position.page}"
