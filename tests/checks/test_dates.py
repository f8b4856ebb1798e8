import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cvtutor.errors import InputError
from cvtutor.evaluation.checks import subject_labels, time_order
from cvtutor.evaluation.checks.dates import as_dates, as_times

DAYS = pd.date_range("1999-11-01", periods=120)
MONTHS = pd.date_range("1995-01-01", periods=120, freq="MS")
ORDER = np.random.default_rng(0).permutation(120)
OF_DAYS = (
    "%Y-%m-%d|%d/%m/%Y|%m/%d/%Y|%d.%m.%y|%m/%d/%y|%d-%b-%y|%d %B %Y|%B %d, %Y|%Y%m%dT%H%M%S|%d%b%Y"
    "|%a, %d %b %Y %H:%M:%S GMT|%Y-%m-%dT%H:%M:%SZ|%m/%d/%Y %I:%M:%S %p|%a %b %d %H:%M:%S %Y"
)
OF_MONTHS = "%Y-%m|%b-%y|%B %Y|%Y %b|%YM%m|%m/%Y|%d/%m/%Y"


@pytest.mark.parametrize(
    "cells",
    [
        *(pytest.param(DAYS.strftime(form), id=form) for form in OF_DAYS.split("|")),
        *(
            pytest.param(MONTHS.strftime(form), id=f"monthly {form}")
            for form in OF_MONTHS.split("|")
        ),
        DAYS.strftime("%m/%d/%Y").where(DAYS.day > 12, DAYS.strftime("%m-%d-%y")),
        DAYS.tz_localize("Europe/Paris"),
        pd.Index(DAYS.date),
        MONTHS.to_period(),
        pd.Index([f"Q{n % 4 + 1} {1990 + n // 4}" for n in range(120)]),
        pd.Index([f"{1900 + n}/{(n + 1) % 100:02}" for n in range(120)]),
    ],
)
def test_shuffled_dates_are_put_in_order(cells):
    assert time_order(pd.DataFrame({"when": cells[ORDER]})).tolist() == ORDER.tolist()


def test_parts_are_ordered_by_their_names_and_a_gap_has_no_time():
    parts = pd.DataFrame({"Day": DAYS.day, "Month": DAYS.month_name(), "Year": DAYS.year})
    parts.loc[119, "Month"] = None
    np.testing.assert_array_equal(time_order(parts), [*range(119), np.nan])


@pytest.mark.parametrize("cells", [["red", "blue"], ["1.2.3", "10-20"], ["May Smith", "June Li"]])
def test_other_text_is_not_a_date(cells):
    assert as_dates(pd.Series(cells)) is None
    with pytest.raises(InputError, match="'when' cannot be read as times"):
        time_order(pd.DataFrame({"when": cells}))


PIECES = st.sampled_from([*"/-.: TQ0", "12", "31", "99", "2020", "1600", "Jan", "sept", "٣"])


@settings(max_examples=80, derandomize=True, deadline=None)
@given(st.lists(st.none() | st.lists(PIECES, max_size=6).map("".join), min_size=1, max_size=3))
def test_any_text_is_read_or_declined(cells):
    column = pd.Series(cells, dtype=object)
    times = as_times(column)
    assert times is None or len(times) == len(cells)
    assert len(subject_labels(column)) == len(cells)
