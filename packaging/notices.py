"""A bundle's NOTICES.txt. dhsheet.spec calls this in the environment that it builds from."""

import json
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, packages_distributions, version
from pathlib import Path

# Qt's wheels come without licence texts. They have the sections at the top instead.
QT_PACKAGES = {"PySide6", "shiboken6"}
QT = """dhsheet uses Qt {0} and Qt for Python (PySide6 and Shiboken6) {0}, copyright The Qt Company
Ltd. and other contributors, under the GNU Lesser General Public License, version 3. That licence,
and the GNU General Public License that it builds on, are printed below.

They are unchanged, and are loaded as shared libraries from the PySide6 and shiboken6 folders in the
bundle. You may replace them with your own builds, and may reverse engineer dhsheet to debug such
a change. Their source is at https://download.qt.io/official_releases/qt/ and
https://download.qt.io/official_releases/QtForPython/. The third-party code inside Qt is listed at
https://doc.qt.io/qt-6/licenses-used-in-qt.html.

Shared libraries that were copied from the building system keep that system's licences."""


def notices_for(modules: Iterable[str]) -> str:
    """For a bundle of these modules. The build stops if anything in it has no licence."""
    rule = "=" * 79
    return "\n".join(f"{rule}\n{title}\n{rule}\n\n{text}\n" for title, text in _sections(modules))


def licence_of(package: Distribution) -> str:
    files = [file for file in package.files or () if file.parts[0].endswith(".dist-info")]
    texts = [
        file.read_text("utf-8")
        for file in files
        if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
    ]
    if not texts:
        sys.exit(f"{package.name} is in the bundle, but came with no licence text.")
    lists = (file for file in files if file.name.endswith(".cyclonedx.json"))
    return "\n\n".join([*texts, *(_compiled_in(file.read_text("utf-8")) for file in lists)])


def _sections(modules: Iterable[str]) -> Iterator[tuple[str, str]]:
    yield "Qt", QT.format(version("PySide6-Essentials"))
    for name in ("LGPL-3.0", "GPL-3.0"):
        text = distribution("spdx").locate_file(f"spdx/data/{name}.txt")
        yield name, Path(str(text)).read_text("utf-8")
    yield "Python", _pythons_licence()
    tops = {module.partition(".")[0] for module in modules} - QT_PACKAGES - {"dhsheet"}
    owners = packages_distributions()
    # The program that starts Python is PyInstaller's.
    names = {"pyinstaller", *(name for top in tops for name in owners.get(top, ()))}
    for package in map(distribution, sorted(names, key=str.lower)):
        yield f"{package.name} {package.version}", licence_of(package)


def _pythons_licence() -> str:
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path.read_text("utf-8")
    sys.exit("This Python came with no licence text. Build with one from python.org.")


def _compiled_in(bill_of_materials: str) -> str:
    """The Rust libraries inside an extension module, as its wheel lists them."""
    lines = ["It is built with these libraries:"]
    for part in json.loads(bill_of_materials).get("components", ()):
        terms = ", ".join(one.get("expression", "") for one in part.get("licenses", ()))
        lines.append(f"{part['name']} {part['version']} ({terms}) {part.get('author', '')}".strip())
    return "\n".join(lines)
