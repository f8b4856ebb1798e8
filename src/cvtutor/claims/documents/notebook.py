"""Read the cells of a Jupyter notebook, and what they printed."""

import json
from collections.abc import Iterator
from typing import Any

from cvtutor.claims.documents.markdown import markdown_passages
from cvtutor.claims.documents.passages import Passage


def notebook_passages(text: str) -> Iterator[Passage]:
    """Yield the passages of each cell. Raises ValueError if the text is not a notebook."""
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets", [notebook])  # before version 4, cells sat in these
        for number, cell in enumerate((c for sheet in sheets for c in sheet["cells"]), start=1):
            yield from (
                passage._replace(line=number, unit="cell") for passage in _cell_passages(cell)
            )
    except json.JSONDecodeError as error:
        raise ValueError(f"its JSON breaks at line {error.lineno}") from error
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("it is not laid out as a notebook") from error


def _cell_passages(cell: dict[str, Any]) -> Iterator[Passage]:
    source = "".join(cell.get("source") or cell.get("input") or "")
    if cell["cell_type"] != "code":
        yield from markdown_passages(source)
        return
    yield Passage(source, 0, "code")
    for output in cell.get("outputs") or ():
        shown = output.get("data", {})
        yield from markdown_passages("".join(shown.get("text/markdown", "")))
        yield Passage("".join(output.get("text") or shown.get("text/plain", "")), 0, "code")
