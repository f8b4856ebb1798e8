import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from cvtutor.cli.commands import dispatch


@pytest.fixture
def patients():
    rng = np.random.default_rng(0)
    x = rng.standard_normal((240, 3))
    ill = x.sum(axis=1) + rng.standard_normal(240) > 0
    table = pd.DataFrame(x, columns=["age", "weight", "pulse"]).round(4)
    return table.assign(outcome=np.where(ill, "ill", "well"))


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Audits a file or a data frame in this process: the status, the output and the errors."""

    def command(table, *options):
        path = table if isinstance(table, Path) else tmp_path / "table.csv"
        if path is not table:
            table.to_csv(path, index=False)
        monkeypatch.setattr(sys, "argv", ["cvtutor", "audit", str(path), *options])
        monkeypatch.setattr(sys, "path", list(sys.path))
        return dispatch(), *capsys.readouterr()

    return command


@pytest.fixture
def audited(command):
    def audited(table, *options):
        status, out, err = command(table, "--target", "outcome", "--reps", "0", "--json", *options)
        assert status == 0, err
        return json.loads(out)

    return audited
