"""Creating a workshop's folder, or updating and repairing an existing one."""

from functools import reduce
from pathlib import Path

from msgspec import structs

from cvtutor.answers.atomic import write_atomically
from cvtutor.answers.history import encode
from cvtutor.answers.records import FORMAT
from cvtutor.errors import InputError
from cvtutor.lesson import content
from cvtutor.lesson.content.schema import Plan
from cvtutor.workshop.folder import plans
from cvtutor.workshop.folder.accounts import account_name, my_account
from cvtutor.workshop.folder.examples import DATA_STEP, REPORT_STEP, ExampleTable
from cvtutor.workshop.folder.layout import (
    CONFIG_FILE,
    PRIVATE,
    READ_ONLY,
    Config,
    Folder,
    Logins,
    open_folder,
)
from cvtutor.workshop.folder.permissions import make_drop_box, set_mode

_READABLE = 0o644


def prepare(
    given: Path,
    logins: Logins | None = None,
    *,
    plan: str | None = None,
    report: str = "",
    table: ExampleTable | None = None,
    remove_report: bool = False,
    remove_table: bool = False,
    rehearsal: bool = False,
) -> Folder:
    """Create or update the folder. Settings that are not given, and all hand-ins, are kept."""
    path = given.expanduser().absolute()
    try:
        before = Folder(path, _config_to_keep(path, rehearsal))
        config = structs.replace(
            before.config,
            format=FORMAT,
            logins=logins or before.config.logins,
            report="" if remove_report else report or before.config.report,
        )
        if table:
            config = structs.replace(config, table=table.file_name, target=table.target)
        elif remove_table:
            config = structs.replace(config, table=None, target="")
        if (new_examples := _steps_for(report, table)) or plan:
            config = structs.replace(config, plan=_plan_with(new_examples, plan, before, config))
        folder = Folder(path, config)
        _lay_out(folder)
        if table:
            write_atomically(folder.examples / table.file_name, table.text.encode(), _READABLE)
        write_atomically(folder.plan_file, plans.as_toml(folder.agenda).encode(), _READABLE)
        write_atomically(path / CONFIG_FILE, encode(config), _READABLE)
        _delete_old_table(before, config.table)
    except OSError as error:
        raise InputError(f"cannot prepare {path}: {error.strerror}") from error
    return folder


def _delete_old_table(before: Folder, new_name: str | None) -> None:
    if before.config.table and (old := before.examples / before.config.table).exists():
        new = before.examples / (new_name or "")
        if not old.samefile(new):  # names that differ only in case can be the same file
            old.unlink()


def _steps_for(report: object, table: object) -> list[str]:
    return [step for step, example in ((REPORT_STEP, report), (DATA_STEP, table)) if example]


def _plan_with(new_examples: list[str], asked: str | None, before: Folder, config: Config) -> Plan:
    """Add the steps that use the examples. An instructor's own plan file must already list them."""
    if not asked:
        return reduce(plans.with_step, new_examples, before.agenda.current_plan)
    if (plan := content.plan(asked)).name:
        steps = _steps_for(config.report, config.table)
        return reduce(plans.with_step, steps, plans.with_quizzes(plan))
    if unmet := [step for step in new_examples if step not in plan.steps]:
        raise InputError(f"no learner would see your example: add the step '{unmet[0]}' to {asked}")
    return plan


def _lay_out(folder: Folder) -> None:
    _make_reachable(folder.path)
    set_mode(folder.path, READ_ONLY)
    for part in (folder.hand_ins, folder.received, folder.holds, folder.examples):
        # Windows applies only the private mode, and a later chmod could not undo it.
        mode = PRIVATE if part == folder.received else READ_ONLY
        part.mkdir(mode, exist_ok=True)
        _must_be_mine(part, follow_link=False)
        if part == folder.hand_ins:
            make_drop_box(part)
        else:
            set_mode(part, mode)


def _make_reachable(path: Path) -> None:
    """Create missing folders so that learners can enter them, whatever the umask is."""
    if not path.exists():
        _make_reachable(path.parent)
        path.mkdir()
        path.chmod(READ_ONLY)


def _config_to_keep(path: Path, rehearsal: bool) -> Config:
    fresh = Folder(path, Config(rehearsal=rehearsal, plan=content.plan(plans.DEFAULT_PLAN)))
    if not path.exists():
        return fresh.config
    _must_be_mine(path, follow_link=True)
    inside = {entry.name for entry in path.iterdir()}
    if CONFIG_FILE in inside:
        config = open_folder(path).config
        if config.rehearsal != rehearsal:
            kind = "a rehearsal" if config.rehearsal else "a real workshop"
            raise InputError(f"{path} already holds {kind}; name a new folder")
        return config
    lost_its_config = not rehearsal and fresh.hand_ins.is_dir() and fresh.holds.is_dir()
    if inside and not lost_its_config:
        raise InputError(
            f"{path} has other things in it, which a workshop would open to other accounts; "
            f"name a new folder, such as {path / 'workshop'}"
        )
    return fresh.config


def _must_be_mine(path: Path, *, follow_link: bool) -> None:
    if not path.is_dir() or (path.is_symlink() and not follow_link):
        raise InputError(f"{path} is not a folder")
    if (owner := path.stat().st_uid) != my_account():
        raise InputError(
            f"{path} belongs to {account_name(owner)}, who could read the hand-ins; "
            "name a new folder"
        )
