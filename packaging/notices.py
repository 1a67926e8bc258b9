"""Writes a bundle's NOTICES.txt. It runs in the environment that the bundle was built from."""

import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import distributions, version
from pathlib import Path

BUILD_TOOLS = {"pip", "setuptools", "altgraph", "packaging", "pyinstaller-hooks-contrib", "dhsheet"}
QT = """dhsheet uses Qt {0} and Qt for Python (PySide6 and Shiboken6) {0}, copyright The Qt Company
Ltd. and other contributors, under the GNU Lesser General Public License, version 3. That licence,
and the GNU General Public License that it builds on, are printed below.

They are unchanged, and are loaded as shared libraries from the PySide6 and shiboken6 folders under
_internal. You may replace them with your own builds, and may reverse engineer dhsheet to debug such
a change. Their source is at https://download.qt.io/official_releases/qt/ and
https://download.qt.io/official_releases/QtForPython/. The third-party code inside Qt is listed at
https://doc.qt.io/qt-6/licenses-used-in-qt.html.

Shared libraries that were copied from the building system keep that system's licences."""


def gnu_licence(name: str) -> str:
    """The PySide6 wheels come without these texts."""
    places = Path("/usr/share/common-licenses"), Path(__file__).parent / "licences"
    for path in (place / name for place in places):
        if path.exists():
            return path.read_text("utf-8")
    sys.exit(f"Qt's licence asks for the text of the GNU {name}. Save it as {places[1] / name}.")


def notices() -> Iterator[tuple[str, str]]:
    yield "Qt", QT.format(version("PySide6-Essentials"))
    yield from ((name, gnu_licence(name)) for name in ("LGPL-3", "GPL-3"))
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        if (python := Path(folder, "LICENSE.txt")).exists():
            yield "Python", python.read_text("utf-8")
    for package in sorted(distributions(), key=lambda one: one.name.lower()):
        for file in package.files or ():
            licence = file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
            if (
                licence
                and ".dist-info" in file.parts[0]
                and package.name.replace("_", "-") not in BUILD_TOOLS
            ):
                yield f"{package.name} {package.version}", file.read_text("utf-8")


if __name__ == "__main__":
    parts = (f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}\n" for title, text in notices())
    Path(sys.argv[1]).write_text("\n".join(parts), "utf-8")
