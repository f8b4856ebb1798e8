"""The key that shares a learner's own work with one workshop, and the words that say who sees it.

"Own work" is whatever is saved in a private step: the learner's own reports, data and scores.
"""

from cvtutor.answers.records import Sharing
from cvtutor.lesson.session import Session
from cvtutor.lesson.view import Action, Place

_NOT_IN_A_WORKSHOP = (
    "You are not in a workshop, so nothing is shared. "
    "To put your own work in a file for an instructor, run cvtutor export --hand-in --share."
)


def status(session: Session) -> str:
    """Say who can see the work that the learner does in a private step now."""
    workshop = session.workshop
    if workshop is None:
        return "Your work in this step is private. It is not sent to anyone."
    if session.answers.consent(workshop.audience):
        return "This workshop's instructor can see your own work. Press o to stop sharing it."
    return "Your instructor cannot see your own work. Press o to share it with this workshop only."


def action(session: Session, here: Place) -> Action:
    """Return the key that starts or stops sharing. Outside a workshop it stops all sharing."""
    workshop, autosave = session.workshop, session.autosave
    consents = [
        consent
        for consent in session.answers.consents()
        if workshop is None or consent.audience == workshop.audience
    ]

    def stop() -> None:
        session.say(autosave.stop_sharing(consents))

    def start() -> None:
        if workshop is None:
            session.say(_NOT_IN_A_WORKSHOP)
            return
        audience, place = workshop.audience, workshop.place
        autosave.record(
            Sharing(step=here.step, page=here.page, shared=True, audience=audience, place=place)
        )
        session.say(
            "This workshop's instructor can now see your own reports and scores. "
            "This does not share them with any other workshop. Press o to stop."
        )

    if consents:
        return Action("o", "stop sharing own work", stop, False)
    return Action("o", "share own work", start, False)
