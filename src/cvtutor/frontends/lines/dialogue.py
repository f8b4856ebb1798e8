"""The lesson as a dialogue: print a view, read a line."""

import sys
import time
from collections.abc import Iterator, Mapping
from itertools import zip_longest

import click

from cvtutor.errors import InputError
from cvtutor.frontends.lines.reader import LineReader
from cvtutor.lesson.tutor import Tutor
from cvtutor.lesson.view import Body, Field, Form, Options, View
from cvtutor.render.spoken import passages, wrap
from cvtutor.text import asciify, printable

_SECONDS_BEFORE_PROGRESS, _SECONDS_BETWEEN_PROGRESS = 0.3, 4.0
_INTRODUCTION = (
    "Type an answer and press Enter. An empty line goes to the next page, or skips a question. "
    "At any prompt, you can type menu to list the commands, or repeat to print the page again. "
    "Ctrl+C stops an experiment."
)


class Commanded(Exception):
    """The learner gave a command in place of an answer."""


class Dialogue:
    def __init__(self, tutor: Tutor) -> None:
        self.tutor = tutor
        self._reader = LineReader()
        self._shown: View | None = None
        self._whole_form = True
        self._entered: tuple[object, dict[str, str]] = None, {}  # a form's serial, and its fields

    def run(self) -> None:
        self.say(wrap(_INTRODUCTION))
        while not self.tutor.quitting:
            view = self._settled_view()
            self._print(view)
            try:
                self.tutor.submit(self._answer(view))
            except Commanded:
                pass
            except InputError as error:
                self.say(wrap(str(error)), "\n")
            except EOFError:
                click.echo()
                return

    def say(self, text: str, end: str = "\n\n") -> None:
        text = printable(text)
        click.echo((asciify(text) if self.tutor.ascii_only else text) + end, nl=False)

    def _settled_view(self) -> View:
        """Wait for whatever is being computed, with a few words of progress if it is slow."""
        self.tutor.catch_up()
        report_at = time.monotonic() + _SECONDS_BEFORE_PROGRESS
        try:
            while (progress := self.tutor.view().body.progress) or self.tutor.is_writing_a_file:
                if progress and time.monotonic() >= report_at:
                    report_at = time.monotonic() + _SECONDS_BETWEEN_PROGRESS
                    self.say(f"{progress.text}.", "\n")
                self.tutor.catch_up(wait=True)
        except KeyboardInterrupt:
            if not self.tutor.stop():
                raise
        return self.tutor.view()

    def _print(self, view: View) -> None:
        """Print only what is new, since someone who listens cannot skip what they have heard."""
        before, self._shown = self._shown, view
        self._whole_form = before is None  # as after `repeat`
        if before is None or before.serial[0] != view.serial[0]:
            self.say(f"== {view.title}{f' ({view.where})' if view.where else ''} ==")
            picture = before and before.body.picture
            heard = set(passages(picture)) if picture else set()
        else:
            heard = set(_passages(before.body))
        for passage in _passages(view.body):
            if passage not in heard:
                self.say(passage)
        if before is None or before.serial != view.serial:
            for line in _instructions(view):
                self.say(line, "\n")
        if view.notice and not (before and before.notice == view.notice):
            self.say(wrap(view.notice), "\n")
        if view.error:
            self.say(wrap(str(view.error)), "\n")

    def _answer(self, view: View) -> Mapping[str, str]:
        ask = view.body.ask
        if isinstance(ask, Form):
            return self._fill_in(view, ask)
        if isinstance(ask, Options):
            typed = self._read(view, f"Choose 1 to {len(ask.options)}")
            named = [n for n, text in enumerate(ask.options, 1) if _begins(text, typed)]
            return {"choice": str(named[0]) if len(named) == 1 else typed.rstrip(".)")}
        for number, dial in enumerate(view.body.dials):
            if typed := self._read(view, f"{dial.label} ({dial.hint}), or Enter"):
                self.tutor.set_dial(number, typed)
                raise Commanded
        if not view.body.dials and self._read(view, f"Enter: {view.body.enter}"):
            self.say("That is not a command. Type menu to list them, or just press Enter.", "\n")
            raise Commanded
        return {}

    def _fill_in(self, view: View, form: Form) -> Mapping[str, str]:
        """Ask for each field. After an error, ask only for the field that caused it."""
        if view.error is None or self._entered[0] != view.serial:
            self._entered = view.serial, {}
        fields = self._entered[1]
        for field in form.fields:
            fields.setdefault(field.name, field.value)
        at_fault = [] if self._whole_form else _at_fault(view, form)
        if at_fault and len(form.fields) > 1:
            self.say("Your other answers are kept. To change them, type repeat.", "\n")
        for field in at_fault or form.fields:
            kept = "" if at_fault else fields[field.name]
            for typed in self._read_field(view, field._replace(value=kept)):
                fields[field.name] = "" if typed == "-" else typed or kept
                if typed:
                    self.tutor.draft(dict(fields))
        return dict(fields)

    def _read_field(self, view: View, field: Field) -> Iterator[str]:
        """Yield the text so far after each line, since the next line may be a command."""
        if field.value:
            self.say(
                wrap(f"Press Enter to keep this text, or type - to clear it: {field.value}"), "\n"
            )
        prompt = f"{field.label} ({field.hint})" if field.hint else field.label
        yield (typed := self._read(view, prompt, tall=field.tall))
        while (
            field.many_lines and typed and (more := self._read(view, "More, or Enter", tall=True))
        ):
            typed += f"\n{more}"
            yield typed

    def _read(self, view: View, prompt: str, *, tall: bool = False) -> str:
        """Return what is typed. If it is a command, carry it out and raise Commanded."""
        self.say(f"{prompt}> ", "")
        line = self._reader.paragraph() if tall else self._reader.line()
        typed = line.strip().removeprefix("\ufeff")
        self.say("", "\n" if sys.stdin.isatty() else "\n\n")
        word = typed.lower().lstrip(":/")
        if word == "menu":
            self.say("\n".join(f"{action.key}: {action.label}" for action in view.actions))
            raise Commanded
        if word == "repeat":
            self._shown = None
            raise Commanded
        for action in view.actions:
            if word in (action.key, action.label):
                self.tutor.act(action.key)
                raise Commanded
        return typed


def _at_fault(view: View, form: Form) -> list[Field]:
    error, is_alone = view.error, len(form.fields) == 1
    return [field for field in form.fields if error and (is_alone or field.name == error.field)]


def _begins(option: str, typed: str) -> bool:
    return bool(typed) and not typed.isdigit() and option.lower().startswith(typed.lower())


def _passages(body: Body) -> list[str]:
    return [passage for block in body.blocks for passage in passages(block) if passage]


def _instructions(view: View) -> Iterator[str]:
    """Yield the question, its options, and the commands that only this page has."""
    body = view.body
    if body.ask:
        yield wrap(body.ask.question)
    if isinstance(body.ask, Options):
        for number, (option, detail) in enumerate(
            zip_longest(body.ask.options, body.ask.details), 1
        ):
            yield wrap(f"{option}. {detail}" if detail else option, f"{number}. ")
    actions = [a for a in view.actions if a.offer or a in body.actions]
    offered = ", ".join(
        f"{a.key} {a.label}{a.offer and f' ({a.offer})'}" for a in actions if not a.key.isdigit()
    )
    if aside := f"{body.caption} {offered and f'Also: {offered}.'}".strip():
        yield wrap(aside)
