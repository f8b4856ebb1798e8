"""The default model, which lives in `cvtutor.evaluation.default_model`."""

from cvtutor.evaluation.default_model import (
    Encoded,
    Split,
    encode,
    pipeline,
    predict_splits,
    preprocessor,
    splits_per_call,
)

__all__ = [
    "Encoded",
    "Split",
    "encode",
    "pipeline",
    "predict_splits",
    "preprocessor",
    "splits_per_call",
]
