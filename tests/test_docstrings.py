"""Every example in a docstring is run, and the public functions document every parameter."""

import doctest
import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest

import cvtutor
from cvtutor import studies

SOURCE = Path(cvtutor.__file__).parent
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.rglob("*.py"))
    if re.search(r"^ *>>> ", path.read_text(encoding="utf-8"), re.MULTILINE)
]


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_examples_print_what_they_show(module):
    options = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.testmod(import_module(module), optionflags=options)
    assert attempted and not failed


@pytest.mark.parametrize("function", [cvtutor.audit, cvtutor.score, studies.run, studies.stream])
def test_a_public_function_documents_every_parameter_and_has_an_example(function):
    text = inspect.getdoc(function)
    headings = re.findall(r"^([\w*, ]+?)(?: : .*)?$", text, re.MULTILINE)
    documented = {name.strip("* ") for heading in headings for name in heading.split(",")}
    assert {*inspect.signature(function).parameters, "Parameters", "Examples"} <= documented
