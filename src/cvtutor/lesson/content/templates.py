"""The Jinja templates in authors' text. Learners' text is never treated as a template."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment, Template


def fill(template: str, values: Mapping[str, object]) -> str:
    """Render a template. Plain text is returned without importing Jinja."""
    return _compile(template).render(values) if "{" in template else template


@cache
def placeholders(template: str) -> frozenset[tuple[str, str]]:
    """Return each name that a template reads, alone and with each attribute that it uses.

    Raises ValueError if the template is not valid.

    >>> sorted(placeholders("{{ corr.pm }}"))
    [('corr', ''), ('corr', 'pm')]
    """
    if "{" not in template:
        return frozenset()
    from jinja2 import TemplateSyntaxError, nodes

    try:
        tree = _jinja().parse(template)
    except TemplateSyntaxError as error:
        raise ValueError(error.message) from error
    for used in tree.find_all(nodes.Filter):
        if used.name not in _jinja().filters:
            raise ValueError(f"there is no filter '{used.name}'")
    names = list(tree.find_all(nodes.Name))
    assigned = {name.name for name in names if name.ctx == "store"}
    found = {(name.name, "") for name in names}
    for access in tree.find_all(nodes.Getattr):
        owner = access.node.node if isinstance(access.node, nodes.Getitem) else access.node
        if isinstance(owner, nodes.Name):
            found.add((owner.name, access.attr))
    return frozenset(pair for pair in found if pair[0] not in assigned)


@cache
def _compile(template: str) -> "Template":
    return _jinja().from_string(template)


@cache
def _jinja() -> "Environment":
    from jinja2 import Environment, StrictUndefined  # the first screen has no placeholders

    return Environment(undefined=StrictUndefined)
