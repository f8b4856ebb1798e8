"""The lesson as a dialogue: print a view, read a line."""

import sys
from collections.abc import Mapping

import click

from cvtutor import plots
from cvtutor.plain.lines import passages, wrap
from cvtutor.text import asciify, printable
from cvtutor.tutor.tutor import Tutor
from cvtutor.tutor.view import Field, Form, Options, View

_LONGEST_LINE = 100_000
_PROGRESS_REPORTS = 4
_INTRODUCTION = (
    "Type an answer and press Enter. An empty line moves on. At any prompt, a command's letter or "
    "name does that command, and the word menu lists them. Ctrl+C stops a run."
)


class Commanded(Exception):
    """The learner gave a command in place of an answer."""


class Dialogue:
    def __init__(self, tutor: Tutor) -> None:
        self.tutor = tutor
        self._printed: object = None
        self._last_notice = ""

    def run(self) -> None:
        self.say(wrap(_INTRODUCTION))
        while not self.tutor.quitting:
            view = self._settled_view()
            self._print(view)
            try:
                self.tutor.submit(self._answer(view))
            except Commanded:
                pass
            except EOFError:
                click.echo()
                return

    def say(self, text: str, end: str = "\n\n") -> None:
        text = printable(text)
        click.echo((asciify(text) if self.tutor.desk.ascii_only else text) + end, nl=False)

    def _settled_view(self) -> View:
        """Wait for whatever is being computed, with a few words of progress if it is slow."""
        self.tutor.catch_up()
        runner, reported = self.tutor.desk.runner, 0
        try:
            while (progress := self.tutor.view().body.progress) or runner.saving:
                quarter = int((progress.share or 0) * _PROGRESS_REPORTS) if progress else 0
                if progress and quarter > reported:
                    reported = quarter
                    self.say(f"Running: {progress.text}.", "\n")
                self.tutor.catch_up(wait=True)
        except KeyboardInterrupt:
            if not self.tutor.act("x"):
                raise
        return self.tutor.view()

    def _print(self, view: View) -> None:
        body = view.body
        page = (view.serial, list(body.blocks))
        if page != self._printed:
            self._printed = page
            where = view.where.strip("●· ")
            self.say(f"== {view.title}{f' ({where})' if where else ''} ==")
            if body.picture and (words := plots.describe(body.picture.plots, body.picture.data)):
                self.say(wrap(words))
            for passage in (passage for block in body.blocks for passage in passages(block)):
                self.say(passage)
            if body.ask:
                self.say(wrap(body.ask.question), "\n")
            if isinstance(body.ask, Options):
                for number, option in enumerate(body.ask.options, 1):
                    self.say(wrap(option, f"{number}. "), "\n")
            offered = ", ".join(f"{a.key} {a.label}" for a in body.actions if not a.key.isdigit())
            if aside := " ".join(filter(None, [body.caption, offered and f"Also: {offered}."])):
                self.say(wrap(aside), "\n")
        if view.notice and view.notice != self._last_notice:
            self.say(wrap(view.notice), "\n")
        self._last_notice = view.notice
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
        if self._read(view, f"Enter: {view.body.enter}"):
            self.say("That is not a command. Type menu to list them, or just press Enter.", "\n")
            raise Commanded
        return {}

    def _fill_in(self, view: View, form: Form) -> Mapping[str, str]:
        fields = {field.name: field.value for field in form.fields}
        refused = view.error is not None and len(form.fields) == 1
        at_fault = [f for f in form.fields if view.error and f.name == view.error.field]
        for field in form.fields:
            kept = "" if refused or field in at_fault else field.value
            typed = self._read_field(view, field._replace(value=kept))
            fields[field.name] = "" if typed == "-" else typed or kept
            if typed:
                self.tutor.draft(fields)
        return fields

    def _read_field(self, view: View, field: Field) -> str:
        if field.value:
            self.say(wrap(f"Enter keeps this, and - clears it: {field.value}"), "\n")
        typed = self._read(view, f"{field.label} ({field.hint})" if field.hint else field.label)
        while field.many_lines and typed and (more := self._read(view, "More, or Enter")):
            typed += f"\n{more}"
        return typed

    def _read(self, view: View, prompt: str) -> str:
        """A line, unless it is a command, which is carried out instead."""
        self.say(f"{prompt}> ", "")
        line = sys.stdin.readline(_LONGEST_LINE)
        if not line:
            raise EOFError
        typed = line.strip().removeprefix("\ufeff")
        self.say("", "\n" if sys.stdin.isatty() else "\n\n")
        word = typed.lower().lstrip(":/")
        if word == "menu":
            self.say("\n".join(f"{action.key}: {action.label}" for action in view.actions))
            raise Commanded
        for action in view.actions:
            if word in (action.key, action.label):
                self.tutor.act(action.key)
                raise Commanded
        return typed


def _begins(option: str, typed: str) -> bool:
    return bool(typed) and not typed.isdigit() and option.lower().startswith(typed.lower())
