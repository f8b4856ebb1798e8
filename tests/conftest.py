import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the answers of whoever runs it."""
    monkeypatch.setenv("CVTUTOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
