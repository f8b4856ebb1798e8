"""The projected view of the commands for joining."""

from textual.strip import Strip

from cvtutor.frontends.textual.typeset import Typesetter, stacked
from cvtutor.workshop.folder import invitation
from cvtutor.workshop.watch.projector import Projector


def joining(projector: Projector, width: int, height: int, type: Typesetter) -> list[Strip]:
    folder = projector.folder
    needs_file = "" if invitation.built_in_name(folder) else ", with the plan.toml that you got"

    def step(words: str, command: str, role: str) -> list[Strip]:
        heading = type.wrap([(words, role)], width)
        return [*heading, *type.wrap([(command, "accent")], width, ("  ", "text"))]

    return stacked(
        step("To join, type:", invitation.command_line(folder), "strong"),
        step(f"On your own laptop{needs_file}, type:", invitation.laptop_line(folder), "text"),
        step(
            "At the end, laptop users send the file that this makes:",
            invitation.HAND_IN_LINE,
            "text",
        ),
        gap=1 + (height >= 16),
    )
