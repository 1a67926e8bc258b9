"""Checks that a wheel or a bundle carries everything that the checkout has."""

import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def require(wanted: Iterable[str], present: Iterable[str], where: str) -> None:
    if missing := sorted(set(wanted) - set(present)):
        sys.exit(f"{where} lacks {', '.join(missing)}.")


def check_wheel(wheel: Path) -> None:
    resources = [f"dhsheet/resources/{name}" for name in _files_in(ROOT / "resources")]
    with zipfile.ZipFile(wheel) as archive:
        require([*_source_files(), *resources], archive.namelist(), "The wheel")


def check_bundled_modules(modules: Iterable[str]) -> None:
    """PyInstaller only warns of a package that it could not import."""
    paths = (name.removesuffix(".py").removesuffix("/__init__") for name in _source_files())
    require((path.replace("/", ".") for path in paths), modules, "The bundle")


def check_bundled_resources(folder: Path) -> None:
    wanted = (name for name in _files_in(ROOT / "resources") if not name.endswith(".py"))
    require(wanted, _files_in(folder), "The bundle's resources folder")


def _source_files() -> list[str]:
    return [f"dhsheet/{name}" for name in _files_in(ROOT / "dhsheet")]


def _files_in(folder: Path) -> list[str]:
    """Without Python's caches, or the hidden files that editors and file managers leave."""
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return [
        path.as_posix()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) for part in path.parts)
    ]
