"""Ways for a test to take the lesson."""

import subprocess

from tests.support.terminal import CVTUTOR, PATIENCE, environment

GOOD_REWRITE = (
    "Ten-fold cross-validation estimates that this training procedure is 94% accurate on average "
    "over training samples of 300 images."
)
POOR_REWRITE = "Cross-validation shows that our model will read about 94% of new digits correctly."

# Sizes at which every lab question ends in a moment.
SMALL = {
    "linear": {"reps": 60},
    "sizes": {"reps": 30},
    "repeats": {"reps": 60},
    "intervals": {"reps": 40, "repeats": 3},
    "splits": {"reps": 3, "draws": 5},
    "digits": {"reps": 12},
    "procedures": {"reps": 60},
}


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


def settle(tutor):
    """The view, once nothing is being computed."""
    tutor.catch_up()
    while tutor.view().body.progress or tutor.desk.runner.saving:
        tutor.catch_up(wait=True)
    return tutor.view()


def place(tutor):
    position = tutor.desk.answers.position
    return f"{position.step}.{position.page}"
