"""Builds the wheel or the bundle in dist/, and tries the result away from the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from smoke import smoke_test

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
SOURCES = ("pyproject.toml", "README.md", "dhsheet", "resources")
EXE = ".exe" if os.name == "nt" else ""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def pip(python: str | Path, *words: str | Path) -> None:
    run(python, "-m", "pip", "--quiet", "--disable-pip-version-check", *words)


def build_wheel(work: Path) -> Path:
    # From a copy, since setuptools would put whatever an earlier build left into the wheel.
    (source := work / "source").mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        else:
            shutil.copy(ROOT / name, source)
    pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", work, source)
    DIST.mkdir(exist_ok=True)
    return Path(shutil.copy(next(work.glob("*.whl")), DIST))


def install(work: Path, requirement: str) -> Path:
    """Into a new environment, whose folder of programs is returned."""
    run(sys.executable, "-m", "venv", work / "venv")
    programs = work / "venv" / ("Scripts" if EXE else "bin")
    pip(programs / f"python{EXE}", "install", requirement)
    return programs


def build_bundle(work: Path, programs: Path) -> Path:
    spec = ROOT / "packaging" / "dhsheet.spec"
    options = (
        "--noconfirm",
        "--log-level=WARN",
        f"--distpath={DIST}",
        f"--workpath={work / 'build'}",
    )
    subprocess.run([programs / f"pyinstaller{EXE}", *options, spec], check=True, cwd=work)
    folder = DIST / "dhsheet"
    run(programs / f"python{EXE}", "-I", ROOT / "packaging" / "notices.py", folder / "NOTICES.txt")
    if sys.platform == "linux":
        shutil.copy(ROOT / "resources" / "icon.svg", folder / "dhsheet.svg")
        for file in (ROOT / "packaging" / "linux").iterdir():
            shutil.copy(file, folder)
    return folder / f"dhsheet{EXE}"


def main(what: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        wheel = build_wheel(work := Path(folder))
        if what == "wheel":
            program, made = install(work, str(wheel)) / f"dhsheet{EXE}", wheel
        else:
            program = build_bundle(work, install(work, f"{wheel}[bundle]"))
            made = program.parent
        smoke_test(program)
    print(f"{made} opened the demo, applied a hit, wrote a PDF and served a phone page.")


if __name__ == "__main__":
    main(sys.argv[1])
