"""The Help menu."""

from collections.abc import Iterable, Sequence
from html import escape

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QTextBrowser

from dhsheet import __version__
from dhsheet.sheet.reference import ladder_table, location_table, sections
from dhsheet.ui.appearance import appearance
from dhsheet.ui.attack.hit_form import CHIPS
from dhsheet.ui.commands import HIT_KEYS, MENUS, Command
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.main_window import MainWindow
from dhsheet.user.folders import data_folder

A_HIT = (
    ("Ctrl+F, a name, Enter", "Pick the target"),
    ("A location, Tab", "Or click the figure"),
    ("BODY, Enter", "Apply the hit"),
    ("Esc", "Clear what is typed"),
    ("Shift+Tab, arrows, Enter", "From the location field: pick among the cards"),
)


class Page(Dialog):
    def __init__(self, window: MainWindow, title: str, html: str, size: tuple[int, int]) -> None:
        super().__init__(window, title, size)
        self.text = QTextBrowser()
        self.text.setStyleSheet(appearance.framed())
        self.text.document().setDocumentMargin(appearance.px(14))
        self.text.setHtml(html)
        self.arrange((self.text, 1))


def rules(window: MainWindow) -> None:
    parts = [_table(location_table(window.session.world.plan("humanoid")))]
    for section in sections():
        parts += [
            f"<h3>{escape(section.title)}</h3>",
            *(f"<p>{escape(line)}</p>" for line in section.lines),
        ]
    Page(window, "The rules in brief", "".join([*parts, _table(ladder_table())]), (860, 660)).show()


def keys(window: MainWindow) -> None:
    def keyed(entries: Iterable[object]) -> list[tuple[str, str]]:
        commands = [one for one in entries if isinstance(one, Command) and one.keys]
        return [(_native(one.keys), one.text.replace("&", "").rstrip("…")) for one in commands]

    chips = [(_native(key), f"{text}: {tip}") for text, key, tip in CHIPS.values()]
    groups = {"A hit": [*A_HIT, *keyed(HIT_KEYS), *chips]}
    groups |= {title.replace("&", ""): keyed(entries) for title, entries in MENUS.items()}
    html = "".join(f"<h3>{title}</h3>{_table(rows, 190)}" for title, rows in groups.items() if rows)
    Page(window, "Keys", html, (700, 660)).show()


def about(window: MainWindow) -> None:
    html = (
        f"<h2>dhsheet {__version__}</h2><p>A character sheet for Dungeon Hero.</p>"
        f"<p>The demo, backups and the error log are in {escape(str(data_folder()))}.</p>"
        f"<p>It uses Qt {qVersion()} and PySide6, © The Qt Company Ltd. and others, under the GNU "
        "Lesser General Public License, version 3. In a bundle, NOTICES.txt has the details.</p>"
    )
    Page(window, "About dhsheet", html, (520, 300)).open()


def _native(keys: str) -> str:
    return QKeySequence.listFromString(keys)[0].toString(QKeySequence.SequenceFormat.NativeText)


def _table(rows: Iterable[Sequence[str]], first: int = 90) -> str:
    lines = (
        f'<tr><td width="{appearance.px(first)}"><b>{escape(label)}</b></td>'
        + "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        + "</tr>"
        for label, *cells in rows
    )
    return f'<table cellpadding="3" width="100%">{"".join(lines)}</table>'
