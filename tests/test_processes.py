"""Real processes, started in a folder with stray code and ended as users end them."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

STRAY_MODULES = ["random", "argparse", "joblib", "multiprocessing", "numpy", "click", "signal"]
SPREADING = """
import os, sys, time
from functools import partial
from cvtutor.batch import Batch
from cvtutor.parallel import spread

def task():
    time.sleep(0.01)
    return Batch(1, {"pid": os.getpid()})

count = int(sys.argv[1])
for batch in spread((task for _ in range(count)), count, "processes", n_jobs=2):
    print(batch.records["pid"], flush=True)
assert "PYTHONSAFEPATH" not in os.environ
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A current folder in which every stray module leaves a mark if it is run."""
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    folder = tmp_path / "downloads"
    folder.mkdir()
    for name in STRAY_MODULES:
        (folder / f"{name}.py").write_text(f"open('ran-{name}', 'w').close()")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def script(tmp_path):
    (tmp_path / "spreading.py").write_text(SPREADING)
    return [sys.executable, tmp_path / "spreading.py"]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_workers_do_not_import_from_the_current_folder(folder, script):
    with subprocess.Popen([*script, "4"], stdout=subprocess.PIPE) as run:
        workers = {int(line) for line in run.stdout}
    assert run.returncode == 0
    assert workers and run.pid not in workers
    assert list(folder.glob("ran-*")) == []


def test_python_dash_m_does_not_import_from_the_current_folder(folder):
    command = [sys.executable, "-m", "cvtutor", "run", "linear", "--reps", "20", "--json"]
    subprocess.run(command, check=True, capture_output=True)
    assert list(folder.glob("ran-*")) == []


@pytest.mark.linux
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP"])
def test_no_process_or_semaphore_is_left_after_a_signal(script, ending):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*script, "100000"], start_new_session=True, **pipes) as run:
        run.stdout.readline()
        children = psutil.Process(run.pid).children(recursive=True)
        semaphores = list(Path("/dev/shm").glob(f"sem.loky-{run.pid}-*"))
        assert children and semaphores
        send = os.killpg if ending == "SIGHUP" else os.kill  # a terminal signals the whole group
        send(run.pid, getattr(signal, ending))
        assert run.communicate(timeout=20)[1] == b""
    deadline = time.monotonic() + 5
    while any(map(is_alive, children)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_alive, children))
    assert not any(map(Path.exists, semaphores))
