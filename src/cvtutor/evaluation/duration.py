"""An early estimate of how long a large audit will take."""

import math
import time

from cvtutor.errors import InputError
from cvtutor.evaluation.planning import Plan, encoded_columns

FEWEST_ROWS = 20_000  # below this, only a table with many columns and classes is slow
FEWEST_WEIGHTS = 10_000  # columns times classes
FEWEST_TRIAL_ROWS = 2_500
_STEP = 4  # from one trial's size to the next


def estimate_seconds(plan: Plan, name: str) -> float:
    """Estimate the time of a built-in model's fits from small ones, or return 0 if they are quick.

    The user's own model is not fitted for this. Its first split gives the estimate.
    """
    procedure, (train, test) = plan.procedures[name], plan.splits[-1]
    if not isinstance(plan.request.models[name], str) or plan.data.usable is None:
        return 0.0
    is_long = len(train) >= FEWEST_ROWS and procedure.estimator is not None
    weights = encoded_columns(plan.data.usable) * procedure.target.classes
    if not (is_long or weights >= FEWEST_WEIGHTS):
        return 0.0
    step = max(1, min(_STEP**2, len(train) // FEWEST_TRIAL_ROWS))
    seconds = []
    for every in step * _STEP, step * _STEP, step:  # the first fit also pays for imports
        began = time.process_time()
        try:
            procedure.score([(train[::every], test[::every])])
        except InputError:  # so few rows may lack a class
            return 0.0
        seconds.append(max(time.process_time() - began, 1e-3))
    steepest = 1.0 if procedure.estimator is None else 2.0  # neighbours compare every pair of rows
    power = min(steepest, max(0.5, math.log(seconds[2] / seconds[1], _STEP)))
    return float(seconds[2] * step**power * len(plan.splits))
