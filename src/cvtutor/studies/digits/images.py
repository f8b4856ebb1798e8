"""The handwritten digits that come with scikit-learn, from the UCI repository (CC BY 4.0)."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cvtutor.batch import Array

CLASSES = 10


class Images(NamedTuple):
    pixels: Array  # 64 grey levels from 0 to 16 for each image
    labels: Array


@cache
def load_images() -> Images:
    """Load the images from scikit-learn's data file.

    The file is read directly, because importing scikit-learn costs a second and 100 MB.
    """
    try:
        table = np.loadtxt(_data_file(), delimiter=",", dtype=np.uint8)
        pixels, labels = table[:, :-1], table[:, -1]
    except OSError:  # scikit-learn may move the file
        from sklearn.datasets import load_digits

        pixels, labels = load_digits(return_X_y=True)
    return Images(pixels.astype(np.float32), labels.astype(np.intp))


def _data_file() -> Path:
    package = find_spec("sklearn")
    if not (package and package.origin):
        raise FileNotFoundError("scikit-learn is not installed as files")
    return Path(package.origin).parent / "datasets" / "data" / "digits.csv.gz"
