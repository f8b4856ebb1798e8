"""Student's quantiles agree with scipy's."""

import math

import pytest
from scipy import stats

from cvtutor.evaluation.student import t_quantile


@pytest.mark.parametrize("degrees", [0.2, 0.7, 1, 1.01, 1.6, 2, 9, 29, 249, 10_000])
def test_against_scipy(degrees):
    for level in (0.5, 0.68, 0.9, 0.95, 0.99, 0.999, 0.999999):
        expected = stats.t.ppf((1 + level) / 2, degrees)
        assert t_quantile(degrees, level) == pytest.approx(
            expected, 1e-9 if level < 0.995 else 1e-6
        )


@pytest.mark.parametrize("degrees", [1e6, 1e12, math.inf])
def test_many_degrees_give_the_normal_quantile(degrees):
    for level in (0.9, 0.999999):
        assert t_quantile(degrees, level) == pytest.approx(stats.norm.ppf((1 + level) / 2), 1e-4)


@pytest.mark.parametrize("degrees", [0, -1, math.nan])
def test_no_degrees_give_no_quantile(degrees):
    assert math.isnan(t_quantile(degrees, 0.9))
