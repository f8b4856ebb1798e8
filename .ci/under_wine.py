"""What .ci/wine checks: this runs on Linux, and drives the README's commands for Windows."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from cvtutor.answers.records import Finished, Run
from cvtutor.answers.store import Store
from cvtutor.lesson import content
from cvtutor.lesson.content.pages import Show, Write
from tests.support.terminal import BACKSPACE, CTRL_C, ENTER, Terminal, environment
from tests.terminal.helpers import TO_THE_EDITOR, rewrites, start_at, start_at_a_long_run

CHECKOUT = os.environ["WINE_CHECKOUT"]
LEARNER = ["--learner", Store().learner]
WORDS = "Łódź ≈ 94%"
FULL_SCREEN_REGARDLESS = (
    "from cvtutor import cli, terminal; terminal.allows_full_screen = lambda: True; cli.main()"
)


def cmd(home, *words, typed="", **changes):
    """Run a command as if it were typed into cmd, with input and output redirected."""
    done = subprocess.run(
        ["wine", "cmd", "/c", *words],
        input=typed.encode(),
        capture_output=True,
        cwd=CHECKOUT,
        env=environment(f"Z:{home}", **changes),
        timeout=900,
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")[-5000:]
    return done.stdout.decode("utf-8")


def cvtutor(home, *arguments, typed=""):
    return cmd(home, r".venv\Scripts\cvtutor", *arguments, typed=typed)


def readme_command(program):
    """Return the README's command for Windows that ends in `program`."""
    readme = Path(CHECKOUT, "README.md").read_text(encoding="utf-8")
    (command,) = re.findall(rf'^cmd /c "(.*\\{program}\b.*)"$', readme, re.MULTILINE)
    return command.replace("py -m", "python -m")  # conda's Python has no launcher


class Console(Terminal):
    """Keys go in through Wine's console, which cannot draw. So the output goes to a file, and the
    terminal emulator reads that."""

    def __init__(self, home, *arguments):
        self._output = (home.parent / "output").open("w+b")
        # Wine 8 needs a pipe, and Ctrl+C must not end its reader.
        script = 'exec wine .venv/Scripts/python.exe "$@" > >(trap "" INT; cat > "$0")'
        command = ["-c", script, self._output.name, *arguments, *LEARNER]
        super().__init__(f"Z:{home}", *command, program="bash", cwd=CHECKOUT)

    def send(self, keys):
        if keys != CTRL_C:  # Wine takes the terminal over only once the program reads from it
            self.wait_until(lambda: not self.child.getecho())
        super().send(keys)

    def feed(self, data):
        """What the console itself echoes is of no interest."""

    def read(self, timeout=0.05):
        is_alive = super().read(timeout)
        super().feed(self._output.read())
        return is_alive


def test_the_readmes_command_sets_up_and_starts_the_course(home):
    assert "cvtutor" in cmd(home, readme_command("cvtutor"), typed="q\r\n")


def test_doctor_in_a_workshop(home, tmp_path):
    cvtutor(home, "workshop", "init", room := f"Z:{tmp_path}/room")
    report = json.loads(cvtutor(home, "doctor", "--workshop", room, "--json"))
    assert report["ready"]
    assert not re.search("chmod|LC_ALL|TERM |ssh|POSIX", str(report))


def test_the_whole_lesson_in_plain_mode(home):
    cvtutor(home, "--plain", "--plan", "full", *LEARNER, typed="\r\n" * 300)
    answers = Store(home=home).load()
    assert {step.step for step in answers.all(Finished)} >= set(content.default_plan().steps)
    assert answers.latest(Run, "digits")


def test_pipes_are_utf8(home):
    start_at(home, "rewrite", Write)
    cvtutor(home, "--plain", *LEARNER, typed=f"{WORDS}\r\n")
    assert rewrites(home) == [WORDS]
    assert WORDS in cvtutor(home, "export", *LEARNER)
    assert re.search("[⠁-⣿]", cvtutor(home, "run", "linear", "--reps", "500"))


def test_a_paste_into_plain_mode(home):
    start_at(home, "rewrite", Write)
    with Console(home, "-m", "cvtutor", "--plain") as console:
        console.wait_until(lambda: console.text.rstrip().endswith(">"))
        console.send(f"First line.{ENTER}Second line.{ENTER}")
        console.wait_until(lambda: rewrites(home))
    assert rewrites(home) == ["First line.\nSecond line."]


def test_ctrl_c_stops_a_run_in_plain_mode(home):
    start_at_a_long_run(home)
    with Console(home, "-m", "cvtutor", "--plain") as console:
        console.wait_for("of 900,000")
        console.send(CTRL_C)
        console.wait_for("Stopped at")
        console.send("q" + ENTER)
        assert console.exit_status() == 0


def test_the_full_screen_from_digits_to_a_rewrite(home):
    start_at(home, "digits", Show)
    with Console(home, "-c", FULL_SCREEN_REGARDLESS) as console:
        console.wait_until(lambda: Store(home=home).load().latest(Run, "digits"))
        console.wait_for("█")
        console.send(TO_THE_EDITOR)
        console.wait_for("Enter save")
        console.send(f"{WORDS}x{BACKSPACE}{ENTER}")
        console.wait_for("You wrote")
        console.send("e, again")
        console.wait_for(", again")
        console.send(f"{ENTER}q")  # Wine's console passes on no Esc
        assert console.exit_status() == 0
    assert rewrites(home) == [WORDS, f"{WORDS}, again"]


def test_audit_and_compare_read_a_csv_file(home, tmp_path):
    rows = (f"{n % 7},{n * n % 11},{'ab'[n % 7 > 2]},Łódź" for n in range(200))
    (tmp_path / "rows.csv").write_text("\n".join(["x,z,y,town", *rows]), encoding="utf-8-sig")
    audit = ["audit", f"Z:{tmp_path}/rows.csv", "--target", "y", "--reps", "30", "--json"]
    assert json.loads(cvtutor(home, *audit, "--keep", "x"))["estimate"] > 0.95
    scores = "a,b\r\n0.9,0.8\r\n0.8,0.75\r\n0.85,0.7\r\n0.95,0.8\r\n"
    found = json.loads(cvtutor(home, "compare", "-", "--json", typed=scores))
    assert list(found["means"]) == ["a", "b"]


def test_the_suite_collects_and_its_tests_of_processes_pass(home, no_workbooks):
    cmd(home, f"{readme_command('pytest')} -n 0 --collect-only", **no_workbooks)
    processes = ["tests/terminal", "tests/test_processes.py", "tests/workshop/test_doctor.py"]
    cmd(home, r".venv\Scripts\pytest", *processes)


@pytest.fixture
def no_workbooks(tmp_path):
    """Their reader needs bcryptprimitives.dll, which Windows has and Wine 8 lacks."""
    (tmp_path / "python_calamine.py").write_text("def __getattr__(name): return Exception")
    return {"PYTHONPATH": f"Z:{tmp_path}"}


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"
