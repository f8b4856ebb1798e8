"""A terminal course on what a cross-validated score estimates, and two tools that apply it.

Run `cvtutor` in a terminal to take the course. In Python:

audit(model, X, y)
    Cross-validate a training procedure, or compare several.
score(fitted, X_test, y_test)
    Score one fitted model on held-out rows, or compare several.
"""

TYPE_CHECKING = False  # as typing's, which the first screen should not wait to import
if TYPE_CHECKING:
    from cvtutor.auditing.function import audit
    from cvtutor.auditing.result import AuditResult
    from cvtutor.scoring.function import score
    from cvtutor.scoring.result import ScoreResult

    __version__: str

__all__ = ["AuditResult", "ScoreResult", "__version__", "audit", "score"]
_MODULE_OF = {
    "audit": "cvtutor.auditing.function",
    "AuditResult": "cvtutor.auditing.result",
    "score": "cvtutor.scoring.function",
    "ScoreResult": "cvtutor.scoring.result",
}


def __getattr__(name: str) -> object:
    """Load a public name when it is first used, because the lesson needs none of them to start."""
    if name == "__version__":
        from importlib.metadata import version

        return version("cvtutor")
    if name in _MODULE_OF:
        from importlib import import_module

        return getattr(import_module(_MODULE_OF[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*__all__, *(name for name in globals() if name.startswith("__"))})
