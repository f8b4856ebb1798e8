"""The Markdown cells of a Jupyter notebook."""

import json
from collections.abc import Iterator

from cvtutor.claims.documents.blocks import Block
from cvtutor.claims.documents.markdown import markdown_blocks


def notebook_blocks(text: str) -> Iterator[Block]:
    """Raises ValueError if the text is not a notebook."""
    for number, source in _markdown_cells(text):
        for block in markdown_blocks(source):
            yield Block(block.text, number, f"cell {number}")


def _markdown_cells(text: str) -> list[tuple[int, str]]:
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets", [notebook])  # before version 4, cells sat in these
        cells = [cell for sheet in sheets for cell in sheet["cells"]]
        return [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(cells, start=1)
            if cell["cell_type"] == "markdown"
        ]
    except json.JSONDecodeError as error:
        raise ValueError(f"its JSON breaks at line {error.lineno}") from error
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError("it is not laid out as a notebook") from error
