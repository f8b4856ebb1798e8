"""Reading the Python arguments that hold a value for each row."""

from typing import Any

import numpy as np
import pandas as pd

from cvtutor.errors import InputError


def per_row(values: Any, argument: str, X: Any, x_argument: str = "X") -> pd.Series:
    """Return one value for each row of X, numbered from 0. The names are for messages.

    >>> per_row([[3], [4]], "y", ["a text", "another"]).to_dict()
    {0: 3, 1: 4}
    """
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if not isinstance(values, pd.Series | pd.Index):
        # Numpy alone would make text of the numbers and gaps in a list that also holds text.
        array = np.asarray(values, dtype=object if isinstance(values, list) else None)
        if not array.ndim or array.size != len(array):
            raise InputError(
                f"{argument} must have one value for each row, but its shape is {array.shape}"
            )
        values = array.ravel().astype(str) if array.dtype.kind == "S" else array.ravel()
    column, rows = pd.Series(values).infer_objects(), X.shape[0] if hasattr(X, "shape") else len(X)
    if len(column) != rows:
        raise InputError(f"{x_argument} has {rows:,} rows, but {argument} has {len(column):,}")
    name = argument.removesuffix("_test").removesuffix("s") if column.name is None else column.name
    return column.reset_index(drop=True).rename(str(name))
