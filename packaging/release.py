"""Builds the wheel or the bundle in dist/, and tries the result away from the checkout."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from contents import check_bundled_resources, check_wheel, require
from smoke import smoke_test

from dhsheet import __version__

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
SOURCES = ("pyproject.toml", "README.md", "dhsheet", "resources")
EXE = ".exe" if os.name == "nt" else ""
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
MAC = SYSTEM == "macos"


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
    """The folder, or on macOS the app."""
    spec = ROOT / "packaging" / "dhsheet.spec"
    options = ("--log-level=WARN", f"--distpath={work / 'dist'}", f"--workpath={work / 'build'}")
    subprocess.run([programs / f"pyinstaller{EXE}", *options, spec], check=True, cwd=work)
    if MAC:
        return work / "dist" / "dhsheet.app"
    folder = work / "dist" / "dhsheet"
    (folder / "_internal" / "NOTICES.txt").rename(folder / "NOTICES.txt")
    for file in (ROOT / "packaging" / SYSTEM).iterdir():
        shutil.copy(file, folder)
    if SYSTEM == "linux":
        shutil.copy(ROOT / "resources" / "icon.svg", folder / "dhsheet.svg")
    return folder


def pack(bundle: Path) -> Path:
    """Python's zip files lose the links and permissions that other systems need."""
    name = DIST / f"dhsheet-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), kind, bundle.parent, bundle.name))


def try_bundle(archive: Path, folder: Path) -> None:
    """Unpacks it as a user would, so that what is tried is what is handed out."""
    shutil.unpack_archive(archive, folder)
    (bundle,) = folder.iterdir()
    if MAC:
        programs = bundle / "Contents" / "MacOS"
        data = papers = bundle / "Contents" / "Resources"
    else:
        programs, data, papers = bundle, bundle / "_internal", bundle
    check_bundled_resources(data / "dhsheet" / "resources")
    require(["NOTICES.txt"], (path.name for path in papers.iterdir()), "The bundle")
    window = "dhsheet" if SYSTEM == "linux" else f"dhsheet-window{EXE}"
    smoke_test(programs / f"dhsheet{EXE}", programs / window)


def main(what: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        made = wheel = build_wheel(work := Path(folder))
        check_wheel(wheel)
        if what == "wheel":
            program = install(work, str(wheel)) / f"dhsheet{EXE}"
            smoke_test(program, program)
        else:
            made = pack(build_bundle(work, install(work, f"{wheel}[bundle]")))
            try_bundle(made, work / "Zoë's games")
    print(f"{made} opened the demo, applied a hit, imported, wrote a PDF and served a phone page.")


if __name__ == "__main__":
    main(sys.argv[1])
