"""Commands with no console, as under dhsheet-window.exe, and with a reader that leaves."""

import errno
import subprocess
import sys
from types import SimpleNamespace

import pytest

from dhsheet.campaign.campaign import Campaign
from dhsheet.cli import history
from dhsheet.cli.main import main
from dhsheet.ui import app
from dhsheet.user import console


@pytest.fixture
def without_console(monkeypatch):
    """Runs a command, and gives its exit code and the message boxes that it showed."""

    def run(*words):
        boxes = []
        user32 = SimpleNamespace(MessageBoxW=lambda _, text, *rest: boxes.append(text))
        windows = {"platform": "win32", "stdout": None, "stderr": None, "__stderr__": None}
        with monkeypatch.context() as patch:
            ctypes = SimpleNamespace(windll=SimpleNamespace(user32=user32))
            patch.setattr(console, "ctypes", ctypes, raising=False)
            for name, value in windows.items():
                patch.setattr(sys, name, value)
            code = main(list(map(str, words)))
            sys.stdout.close(), sys.stderr.close()
        return code, boxes

    return run


def fail(error):
    def failing(*_):
        raise error

    return failing


def test_a_command_works_and_logs_no_bug(without_console, demo_path, home):
    assert without_console("hit", demo_path, "Tyleet", "9L", 16) == (0, [])
    assert not (home / "errors.log").exists()
    with Campaign(demo_path) as campaign:
        assert campaign.head == 1


def test_a_missing_file_is_reported_in_a_box(without_console, tmp_path, qapp, monkeypatch):
    monkeypatch.setattr(app, "make_application", lambda _: qapp)
    code, (box,) = without_console(tmp_path / "gone.dhsheet")
    assert (code, "There is no campaign at" in box) == (1, True)


def test_a_bug_at_the_start_is_reported_in_a_box(without_console, monkeypatch, home):
    monkeypatch.setattr(app, "make_application", fail(ZeroDivisionError()))
    code, (box,) = without_console()
    assert (code, str(home / "errors.log") in box) == (1, True)


def test_a_reader_that_leaves_is_no_bug(demo_path, home):
    command = [sys.executable, "-m", "dhsheet", "show", demo_path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    assert not (home / "errors.log").exists()


def test_another_invalid_argument_is_still_a_bug(demo_path, monkeypatch, capsys):
    monkeypatch.setattr(history, "run_log", fail(OSError(errno.EINVAL, "Invalid argument")))
    assert main(["log", str(demo_path)]) == 1
    assert "ran into a bug" in capsys.readouterr().err
