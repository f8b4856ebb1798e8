"""`cvtutor doctor`"""

from pathlib import Path

import click

from cvtutor.cli.options import echo_json, json_option, workshop_option
from cvtutor.text import counted, one_line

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
    from cvtutor.workshop.doctor import examine

    found = []
    for diagnosis in examine(workshop, learners or (USUAL_ROOM if workshop else 1)):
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
