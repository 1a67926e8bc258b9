import json

import pytest

from dhsheet.cli.main import main


class Shell:
    def __init__(self, capsys, path):
        self.capsys, self.path = capsys, path

    def call(self, command, *words):
        code = main([command, str(self.path), *map(str, words)])
        return code, *self.capsys.readouterr()

    def __call__(self, *words):
        code, out, err = self.call(*words)
        assert (code, err) == (0, "")
        return out

    def json(self, *words):
        return json.loads(self(*words, "--json"))

    def sheet(self, name):
        return self.json("show", name)["characters"][0]

    def refuses(self, *words):
        before = self.path.read_bytes()
        code, out, err = self.call(*words)
        assert (code, out, err.count("\n")) == (1, "", 1)
        assert self.path.read_bytes() == before
        return err


@pytest.fixture
def dh(capsys, demo_path):
    return Shell(capsys, demo_path)


@pytest.fixture
def fresh(capsys, tmp_path):
    shell = Shell(capsys, tmp_path / "fresh.dhsheet")
    shell("new")
    return shell
