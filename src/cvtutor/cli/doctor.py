"""`cvtutor doctor`"""

from collections.abc import Iterator
from pathlib import Path

import click

from cvtutor.cli.options import echo_json, json_option, workshop_option
from cvtutor.text import counted, one_line
from cvtutor.workshop.doctor import Diagnosis

USUAL_ROOM = 30


@click.command("doctor")
@workshop_option
@click.option(
    "--learners",
    type=click.IntRange(1, 10_000),
    help=f"How many learners use this machine.  [default: {USUAL_ROOM} in a workshop, else 1]",
)
@json_option
def doctor_command(workshop: Path | None, learners: int | None, as_json: bool) -> int:
    """Check that the lesson or a workshop can run here. Exits with 1 on a problem."""
    from cvtutor.render.spoken import wrap

    found = []
    for diagnosis in _examine(workshop, learners or (USUAL_ROOM if workshop else 1)):
        found.append(diagnosis)
        if not as_json:
            click.echo(wrap(one_line(diagnosis.text), f"{diagnosis.level:9}{diagnosis.topic:10}"))
    problems = sum(diagnosis.level == "problem" for diagnosis in found)
    if as_json:
        echo_json({"ready": not problems, "findings": [each._asdict() for each in found]})
    else:
        click.echo(
            f"\nNot ready. Fix {counted(problems, 'problem')} above." if problems else "\nReady."
        )
    return 1 if problems else 0


def _examine(workshop: Path | None, learners: int) -> Iterator[Diagnosis]:
    """Yield the result of each check as soon as it is known."""
    from concurrent.futures import ThreadPoolExecutor

    from cvtutor.workshop.doctor import machine, speed

    with ThreadPoolExecutor(1) as pool:
        # This check mostly waits for another process, so the others run in the meantime.
        timing = pool.submit(speed.check_speed, learners)
        yield machine.check_terminal()
        yield machine.check_encoding()
        yield machine.check_data_folder()
        yield from machine.check_answers()
        yield machine.check_lessons()
        if workshop is not None:
            from cvtutor.workshop.doctor.folder import check_workshop

            yield from check_workshop(workshop)
        yield timing.result()
