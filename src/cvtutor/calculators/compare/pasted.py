"""Reading what is pasted from a console: lists from Python, and tables that R or pandas printed."""

import re
from collections import Counter

import pandas as pd

from cvtutor.calculators.compare.vocabulary import ONE_SPLIT, SUMMARY, words
from cvtutor.errors import InputError
from cvtutor.numerals import is_number
from cvtutor.tables import retyped
from cvtutor.text import shorten

MOST_LISTS = 10_000
_LISTS = (r"\[([^\[\]]*)\]", r"(?m)(?::|= )([^:=\n()\"]*)$", r"\(([^()]*)\)")  # tried in order
_NOISE = re.compile(r"\b(?:np|numpy)\.(?:float|int)\d*\(([^()]*)\)|\b(?:In|Out) ?\[\d*\]:")
_SYNTAX = re.compile(r"\b(?:\w+\.)?(?:array|tensor|Series|c)\(|dtype=[\w.]+|<-|>>>|[\[\]'\"}]")
_HEADINGS_OR_CELL = re.compile(r'(?m)^(?=.*[\w"][,;\t]"?[A-Za-z])[^\[\](){}:=\n]*$|[,;\t]"[\[{]')
_LONE_NUMBER = re.compile(r"(?<![^\s,;|])-?[\d.]+%?(?![^\s,;|]| [\w ]*:)")

_KNITR_PREFIX = re.compile(r"(?m)^ *(?:##|#>)(?= |$)")
_R_TYPES = re.compile(r"(?m)^(?: *<\w+>)+ *$")  # under the headings of each block that R prints
_R_NOTE = re.compile(r"(?m)^ *(?:# A tibble|# Groups|Hidden columns):.*")
_MARKDOWN_RULE = re.compile(r"(?m)^[ |:+]*[-=]{2}[-=|:+ ]*$")
_INCOMPLETE = re.compile(
    r"(?m)^ *#.* more (?:row|variable)|max\.print|^ *--- *\n *\d+: "  # from R
    r"|^\.\.\.? +\.\.\.| \\$"  # from pandas
)


def without_decoration(text: str) -> str:
    """Remove what R, pandas and Markdown add to a table when they print it."""
    text = _KNITR_PREFIX.sub("", re.sub("\r\n?", "\n", text).replace("\u00a0", " "))
    if _INCOMPLETE.search(text) or len(set(_R_TYPES.findall(text))) > 1:
        raise InputError("the console has wrapped the table or cut it short. Save it as CSV")
    if re.search(r"(?m)^[^:\n]+\n *1: ", text):  # under headings, data.table's `1:` numbers a row
        text = re.sub(r"(?m)^( *\d+): ", r"\1 ", text)
    for decoration in (_R_TYPES, _R_NOTE, _MARKDOWN_RULE):
        text = decoration.sub("", text)
    return text


def read_lists(text: str) -> pd.DataFrame | None:
    """Return a column for each list, array, tuple or line such as `svm: 0.9 0.8`.

    If most of the numbers are outside any list, the text is a table and the result is None.
    """
    if _HEADINGS_OR_CELL.search(text):
        return None
    text = _NOISE.sub(r"\1", text)
    if text.count("[") != text.count("]") and re.search(r"\[\s*-?[\d.]+[,\s]", text):
        raise InputError("a list has lost one of its brackets. Paste all of it")
    for pattern in _LISTS:
        leads, lists = _find_lists(text, pattern)
        if sum(map(len, lists)) > len(_LONE_NUMBER.findall(re.sub(pattern, ":", text))):
            return _table(_names(leads), lists)
    return None


def _find_lists(text: str, pattern: str) -> tuple[list[str], list[list[str]]]:
    """Return the text before each list of numbers, and each list's cells."""
    leads, lists, done = [], [], 0
    for found in re.finditer(pattern, text):
        inside, lead = found[1], text[max(done, found.start(1) - 500) : found.start(1)]
        # A comma between digits is a decimal comma if something else separates the numbers.
        if "." not in inside and re.search(r"[\d%][,;]?\s+[-−\d]|;", inside):
            inside = re.sub(r"(?<=\d),(?=\d)", ".", inside)
        cells = re.findall(r"[^\s;,'\"]+", inside.replace(" %", "%"))
        shortest = 1 if ONE_SPLIT.search(words(lead.rpartition("\n")[2])) else 2  # Fold 1: 0.9
        if len(cells) >= shortest and is_number(cells[0].lower().replace("nan", "0")):
            leads.append(lead)
            lists.append(cells)
            done = found.end()
        if len(lists) > MOST_LISTS:
            raise InputError(f"the limit is {MOST_LISTS:,} lists. Keep only the best ones")
    return leads, lists


def _title_and_label(lead: str) -> list[str]:
    """Return the last two lines of words before a list, except lines such as `Mean: 0.81`."""
    lines = (line.strip(" \t:=,;()#*-") for line in re.split(r"[\n{]", _SYNTAX.sub("", lead)))
    kept = [x for x in lines if x and not (SUMMARY.search(words(x)) and re.search(r"\d\.\d", x))]
    return ["", "", *kept][-2:]


def _names(leads: list[str]) -> list[str]:
    """Name each list by its label. If labels repeat, add the title above them or a number."""
    titles, labels = zip(*map(_title_and_label, leads), strict=True)
    if all(labels) and len(set(labels)) == len(labels):
        return list(labels)
    if any(labels) != all(labels) or (any(titles) and not titles[0]):
        raise InputError("some lists have a name and some have none. Write each as name = [...]")
    names, title, seen = [], "", Counter[str]()
    for new_title, label in zip(titles, labels, strict=True):
        title = new_title or title
        seen[label] += 1
        name = f"{title or f'procedure {seen[label]}'} {label}"
        names.append(re.sub("(?i) (scores)?$", "", name))
    return names


def _table(names: list[str], lists: list[list[str]]) -> pd.DataFrame:
    for name, cells in zip(names, lists, strict=True):
        if "..." in cells:
            raise InputError("'...' stands for scores that were not printed. Use scores.tolist()")
        if len(cells) != len(lists[0]):
            raise InputError(
                f"'{shorten(names[0])}' has {len(lists[0])} scores and '{shorten(name)}' has "
                f"{len(cells)}. Run every procedure on the same splits, and paste only the scores"
            )
    return retyped(pd.DataFrame(lists, index=names).T.rename_axis("index").reset_index())
