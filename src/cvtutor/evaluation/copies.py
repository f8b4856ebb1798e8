"""Finding rows that repeat another row, so that no model is tested on a row that it has seen."""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from cvtutor.batch import Array

NATURAL_SHARE = 0.5  # copies are natural if shuffling each column leaves this share of them
# Rows of a sparse matrix or of images that are at least this rich are not equal by chance.
FEWEST_COLUMNS, FEWEST_VALUES_A_ROW = 100, 5


def with_copies_joined(labels: Array, features: Any) -> tuple[Array, int]:
    """Return group labels under which copies share a group, and the number of copies.

    Copies stay apart where the features take so few values that copies are expected.

    >>> texts = ["a kind review", "a harsh review", "a kind review"]
    >>> labels, copies = with_copies_joined(np.arange(3), texts)
    >>> labels.tolist(), copies
    ([0, 1, 0], 1)
    """
    is_table = isinstance(features, pd.DataFrame) and _is_hashable(features)
    table, rows = features if is_table else _as_one_column(features), len(labels)
    if table.empty:
        return labels, 0
    same = _patterns(table)
    copies = rows - int(same.max()) - 1
    if not copies or (is_table and _are_natural(table, copies)):
        return labels, 0
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(rows), (labels, 2 * rows + same)), shape=(3 * rows, 3 * rows))
    return connected_components(links, directed=False)[1][labels], copies


def _is_hashable(table: pd.DataFrame) -> bool:
    return all(map(types.is_hashable, table.head(1).to_numpy(object).flat))


def _as_one_column(features: Any) -> pd.DataFrame:
    """Return a value for each row that only its copies share, or nothing if there is none."""
    if hasattr(features, "tocsr"):
        rows, columns = features.shape
        if columns >= FEWEST_COLUMNS and features.nnz >= FEWEST_VALUES_A_ROW * rows:
            projected = features @ np.random.default_rng(0).standard_normal(columns)
            return pd.DataFrame(np.where(np.isfinite(projected), projected, np.arange(rows)))
    elif getattr(features, "ndim", 0) > 2:
        if features[0].size >= FEWEST_COLUMNS:
            return pd.DataFrame([hash(image.tobytes()) for image in features])
    elif not isinstance(features, pd.DataFrame) and isinstance(next(iter(features)), str):
        texts = pd.Series(list(features))
        return texts.to_frame() if _holds_documents(texts) else pd.DataFrame()
    return pd.DataFrame()


def _are_natural(table: pd.DataFrame, copies: int) -> bool:
    if any(_holds_documents(column) for _, column in table.items()):
        return False
    rng = np.random.default_rng(0)
    shuffled = table.apply(lambda column: rng.permutation(column.to_numpy()))
    return bool(len(table) - _patterns(shuffled).max() - 1 >= NATURAL_SHARE * copies)


def _holds_documents(column: pd.Series) -> bool:
    """Recognise many different sentences. A few long names of categories are not documents."""
    if types.is_numeric_dtype(column):
        return False
    words = column.dropna().head(50).astype(str).str.count(" ").mean() + 1
    return bool(words >= 3 and column.nunique() >= min(len(column) / 2, 50))


def _patterns(table: pd.DataFrame) -> Array:
    """Number the rows from 0, so that copies share a number."""
    return pd.factorize(pd.util.hash_pandas_object(table, index=False))[0]
