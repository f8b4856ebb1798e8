"""Everything that one learner has saved, and how it is read from JSON in any stored format."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct, structs

from cvtutor.answers.records import (
    FORMAT,
    OLD_SWITCH,
    SENT_FILE,
    BaseRecord,
    Draft,
    Finished,
    Overrule,
    Position,
    Prediction,
    Record,
    Rewrite,
    Run,
    Sharing,
    Shown,
    Verdict,
)
from cvtutor.errors import InputError

R = TypeVar("R", bound=BaseRecord)
T = TypeVar("T")


class Answers(Struct, kw_only=True):
    """One learner's saved answers. This is also the shape of `export --json` and of a hand-in."""

    format: int = FORMAT
    learner: str
    audience: str | None = None  # whom a hand-in was made for; None in a complete export
    position: Position | None = None
    records: list[Record]  # oldest first
    drafts: list[Draft] = []

    @property
    def name(self) -> str:
        """The learner's name, with the capital letters that they typed."""
        typed = self.position.name if self.position else ""
        return typed if typed.casefold() == self.learner else self.learner

    def all(self, kind: type[R], step: str | None = None, page: str | None = None) -> list[R]:
        """Return the records of one kind, oldest first, from one step or page if given."""
        return [
            record
            for record in self.records
            if isinstance(record, kind)
            and step in (None, record.step)
            and page in (None, record.page)
        ]

    def latest(self, kind: type[R], step: str | None = None, page: str | None = None) -> R | None:
        return next(reversed(self.all(kind, step, page)), None)

    def finished_steps(self) -> set[str]:
        return {record.step for record in self.all(Finished)}

    def has_shown(self, step: str, page: str, settings: Mapping[str, object]) -> bool:
        """Return whether the learner has seen this question's answer at these settings.

        A setting that the study has gained or lost since then is not compared.
        """
        return any(
            all(settings.get(name, value) == value for name, value in shown.settings.items())
            for shown in self.all(Shown, step, page)
        )

    def verdicts(self, rewrite: Rewrite) -> dict[str, Verdict]:
        """Return the coach's verdicts, replaced by the learner's own where they gave one."""
        return rewrite.criteria | self.overruled(rewrite)

    def overruled(self, rewrite: Rewrite) -> dict[str, Verdict]:
        """Return the verdicts that the learner gave on their own rewrite."""
        return self.own_verdicts().get(rewrite.id, {})

    def own_verdicts(self) -> dict[str, dict[str, Verdict]]:
        """Return the learner's own verdicts on all their rewrites, by the rewrite's id."""
        verdicts: dict[str, dict[str, Verdict]] = {}
        for overrule in self.all(Overrule):
            verdicts.setdefault(overrule.rewrite, {})[overrule.criterion] = overrule.verdict
        return verdicts

    def open_drafts(self) -> list[Draft]:
        """Return the drafts that were neither submitted nor continued elsewhere, oldest first."""
        continued = {
            (copy, draft.step, draft.page, at)
            for draft in self.drafts
            for copy, at in draft.continues.items()
        }
        return [
            draft
            for draft in sorted(self.drafts, key=lambda draft: draft.recency)
            if any(draft.fields.values())
            and (draft.copy, draft.step, draft.page, draft.at) not in continued
        ]

    def consent(self, audience: str | None) -> Sharing | None:
        """Return the record that turned sharing on for this audience, if it is still on."""
        choices = [choice for choice in self.all(Sharing) if choice.audience == audience]
        return choices[-1] if choices and choices[-1].shared else None

    def consents(self) -> list[Sharing]:
        """Return the consent of each workshop that private records are shared with."""
        latest = {choice.audience: choice for choice in self.all(Sharing)}
        return [c for audience, c in latest.items() if c.shared and audience != SENT_FILE]

    def hand_in(self, audience: str | None) -> "Answers":
        """Return what this audience may see.

        Consent covers the private records that existed when it was given, and later ones that
        were saved in the same workshop. Drafts and choices about other audiences are left out.
        """
        consent = self.consent(audience)
        covered = self.records.index(consent) if consent else 0

        def is_visible(number: int, record: Record) -> bool:
            if isinstance(record, Sharing):
                return record.audience == audience
            if not record.private:
                return True
            return consent is not None and (number < covered or record.saved_in == audience)

        records = [record for n, record in enumerate(self.records) if is_visible(n, record)]
        return structs.replace(self, audience=audience, records=records, drafts=[])


def migrated(answers: Answers) -> Answers:
    """Return the answers as the current format would have stored them. No file is changed."""
    records = answers.records
    if any(record.format == 1 for record in records):
        records = list(_with_shown(records))
    audience = OLD_SWITCH if answers.format < 3 else answers.audience
    return structs.replace(answers, format=FORMAT, audience=audience, records=records)


def _with_shown(records: list[Record]) -> Iterator[Record]:
    """Add the `Shown` records that format 1 lacked. A finished step had shown its answers."""
    known = {record.id for record in records}
    asked: dict[str, dict[str, Prediction]] = {}  # by step, and then by page
    first_runs: dict[str, Run] = {}
    for record in records:
        yield record
        match record:
            case Prediction(format=1):
                asked.setdefault(record.step, {})[record.page] = record
            case Run(format=1):
                first_runs.setdefault(record.step, record)
            case Finished(format=1):
                run = first_runs.get(record.step)
                for number, guess in enumerate(asked.pop(record.step, {}).values(), 1):
                    if (shown_id := f"{guess.id[:40]}-shown") not in known:
                        yield Shown(
                            id=shown_id,
                            at=record.at,
                            order=record.recency + number,
                            step=guess.step,
                            page=guess.page,
                            private=guess.private,
                            settings=run.settings if run else {},
                        )


class _Versioned(Struct):
    format: int


def decode(data: bytes | str, shape: type[T]) -> T:
    """Decode one saved file. Raise InputError with the cause if it cannot be read."""
    try:
        version = msgspec.json.decode(data, type=_Versioned).format
        if version > FORMAT:
            raise InputError(f"it is in format {version}, which needs a newer cvtutor")
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(str(error)) from error


def encode(saved: Struct) -> bytes:
    return msgspec.json.encode(saved)
