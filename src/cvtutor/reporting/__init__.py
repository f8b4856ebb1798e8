"""Showing a result on a terminal, in a pull request and in a notebook.

`audit` and `score` each describe their result as one `Report`. Every text in a report may come
from the user, so every format escapes all of it.
"""

from cvtutor.reporting.chart import Chart, Estimate
from cvtutor.reporting.report import Displayed, Report, as_json, picture

__all__ = ["Chart", "Displayed", "Estimate", "Report", "as_json", "picture"]
