"""How to get the same figures again, including any that were left to the clock."""

import shlex
from collections.abc import Mapping, Sequence

from cvtutor.evaluation.results import Findings
from cvtutor.studies.own_data.spec import EXAMPLE, STUDY
from cvtutor.studies.settings import Names, Saved
from cvtutor.text import printable


def command(
    settings: Mapping[str, Saved],
    found: Findings,
    more: Sequence[tuple[str, object]] = (),
    ascii_only: bool = False,
) -> str:
    """Return the command that repeats a run. `more` has the options that are not settings."""
    usual = STUDY.saved(STUDY.complete({}))
    changed = {name: value for name, value in settings.items() if value != usual.get(name, value)}
    file = changed.pop("file", EXAMPLE)
    changed = {name: value for name, value in changed.items() if name not in ("reps", "seed")}
    changed |= {"reps": found.experiment.samples, "seed": settings.get("seed", 0)}
    words = ["cvtutor", *(["run", STUDY.name] if file == EXAMPLE else ["audit", str(file)])]
    options = list(more)
    for name, value in changed.items():
        setting = STUDY.setting(name)
        if isinstance(setting, Names) and file != EXAMPLE:
            options += [(name, each) for each in setting.accept(str(value))]
        else:
            options.append((name, value))
    words += [
        word for name, value in options for word in ("--" + name.replace("_", "-"), str(value))
    ]
    return " ".join(_quoted(word, ascii_only) for word in words)


def arguments(found: Findings, seed: int) -> str:
    """Return the Python arguments that repeat a run."""
    return f"reps={found.experiment.samples}, seed={seed}"


def _quoted(word: str, ascii_only: bool) -> str:
    """Quote a word for a shell. One that cannot be shown as it is gets its bytes spelled out."""
    if word == printable(word) and (word.isascii() or not ascii_only):
        return shlex.quote(word)
    data = word.encode(errors="surrogateescape")
    spelled = "".join(
        chr(b) if bytes([b]).isalnum() or b in b"./_ " else f"\\{b:03o}" for b in data
    )
    return f"\"$(printf '{spelled}')\""
