"""The main window. It places the menus and the desk; the commands are in dhsheet.ui.do."""

import random
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QMenuBar, QWidget

from dhsheet.campaign.campaign import Campaign
from dhsheet.models.base import plain_tip
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.attack.hit_form import CHIPS
from dhsheet.ui.commands import (
    HIT_KEYS,
    MENUS,
    PHONES,
    REDO,
    UNDO,
    Command,
)
from dhsheet.ui.toolbar import Toolbar
from dhsheet.ui.widgets.buttons import Button
from dhsheet.ui.widgets.keys import undoing
from dhsheet.ui.widgets.labels import Caption
from dhsheet.ui.widgets.layout import column, row, soon
from dhsheet.ui.workspace import Workspace
from dhsheet.user.preferences import Preferences

if TYPE_CHECKING:
    from dhsheet.services.backup_scheduler import BackupScheduler
    from dhsheet.services.phone_publisher import PhonePublisher
    from dhsheet.ui.widgets.banner import Banner

TITLE_BAR = QSize(0, 28)
HINT = "Try it: click Tyleet's left shoulder (9L), type 14 and press Enter. Ctrl+Z takes it back."


class MainWindow(QWidget):
    def __init__(self, campaign: Campaign, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.session = Session(campaign, self)
        self.banner: Banner | None = None
        self.players: QWidget | None = None
        self.publisher: PhonePublisher | None = None
        self.backup_scheduler: BackupScheduler | None = None
        self.ready = self._painted = False
        appearance.apply(preferences.theme, preferences.text_size)
        self.menu_bar = QMenuBar()
        self.menus = {title: self.menu_bar.addMenu(title) for title in MENUS}
        self.sharing = Button("", partial(PHONES.run, self), "lit", tip="Phones can see the party")
        self._page: QWidget | None = None
        self._layout = column()
        self.setLayout(self._layout)
        self._build()
        self.sharing.hide()
        self.session.changed.connect(self._hush)
        self.session.message_posted.connect(self._say)
        self.session.storage_error_changed.connect(self._show_trouble)
        if not self.restoreGeometry(preferences.geometry):
            self.resize((self.screen().availableSize() - TITLE_BAR).boundedTo(QSize(1366, 740)))

    def command(self, code: str, *arguments: object) -> None:
        Command("", code, arguments=arguments).run(self)

    def picked(self) -> tuple[str, ...]:
        return tuple(self.workspace.roster.list.picked())

    def die(self) -> int:
        return random.randint(1, 6)

    def adopt(self, campaign: Campaign, *, same_table: bool = False) -> None:
        if not (same_table or self._let_go()):
            campaign.close()
            return
        self.session.open(campaign, same_table=same_table)
        self.show_banner("")
        self.preferences.remember(campaign.path)
        if self.backup_scheduler:
            self.backup_scheduler.begin()
        self._greet()

    def share(self, publisher: "PhonePublisher | None") -> None:
        if self.publisher:
            self.publisher.stop()
        self.publisher = publisher
        self.sharing.relabel(f"Sharing on {publisher.host}" if publisher else "")
        self.sharing.setVisible(publisher is not None)

    def forget_players(self) -> None:
        self.players = None

    def restyle(self) -> None:
        appearance.apply(self.preferences.theme, self.preferences.text_size)
        for widget in QApplication.allWidgets():
            if isinstance(widget, QAbstractScrollArea) and widget.styleSheet():
                widget.setStyleSheet(appearance.framed())
            widget.update()

    def rebuild(self) -> None:
        """For a new text size, since sizes are fixed as the panels are made."""
        self.restyle()
        typed = self.workspace.entry.hit
        typed.active = False
        self._build()
        self.workspace.entry.hit.carry_over(typed)
        self._show_trouble(self.session.storage_error)

    def show_banner(
        self, text: str, choices: Mapping[str, Callable[[], object]] | None = None
    ) -> None:
        if self.banner:
            self.banner.hide()
            self.banner.deleteLater()
            self.banner = None
        if text:
            from dhsheet.ui.widgets.banner import Banner

            self.banner = Banner(text, choices or {"Dismiss": partial(self.show_banner, "")})
            self._rows.insertWidget(2, self.banner)

    def report_bug(self, _: object, error: BaseException, __: object) -> None:
        """Stands in for sys.excepthook. A bug in painting must not show its banner for ever."""
        from dhsheet.user.error_log import log_error

        text = log_error(error)
        if not (self.session.storage_error or (self.banner and self.banner.label.text() == text)):
            soon(self, partial(self.show_banner, text))

    def paintEvent(self, _: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            soon(self, self._finish_starting)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that no panel wanted."""
        if way := undoing(event):
            if not event.isAutoRepeat():
                (UNDO if way == "undo" else REDO).run(self)
        else:
            event.ignore()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        soon(self, partial(self.command, "files.take", paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._let_go():
            event.ignore()
            return
        self.preferences.geometry = bytes(self.saveGeometry().data())
        splits = self.workspace.splits.items()
        self.preferences.splits = {name: bytes(one.saveState().data()) for name, one in splits}
        self.preferences.save()
        if self.backup_scheduler:
            self.backup_scheduler.stop()
        self.session.close()
        event.accept()

    def _let_go(self) -> bool:
        """Before leaving a campaign. False if the GM should first hear what would be lost."""
        self.session.refresh()
        if self.session.storage_error:
            from dhsheet.ui.do.trouble import may_leave

            if not may_leave(self):
                return False
        # What was shared or shown of one campaign is no leave to share another.
        self.share(None)
        if self.players:
            self.players.close()
        return True

    def _build(self) -> None:
        old, self._page = self._page, QWidget()
        self.workspace = workspace = Workspace(self.session)
        self.notice = Caption("", 12, "accent")
        self.toolbar = Toolbar(self.session, lambda command: command.run(self))
        self._rows = column(
            row(self.menu_bar, (self.notice, 1), self.sharing, gap=16),
            self.toolbar,
            (workspace, 1),
            gap=0,
        )
        self._page.setLayout(self._rows)
        self._layout.addWidget(self._page)
        if old:
            self.banner = None
            old.hide()
            old.deleteLater()
        for name, splitter in workspace.splits.items():
            splitter.restoreState(self.preferences.splits.get(name, b""))
        workspace.wire(self.command)
        workspace.entry.hit.location.setFocus(Qt.FocusReason.OtherFocusReason)
        self._greet()

    def _finish_starting(self) -> None:
        """All that the first frame does not need."""
        from dhsheet.draw.icon import app_icon
        from dhsheet.services.backup_scheduler import BackupScheduler
        from dhsheet.ui.menus import action_for, fill

        for title, entries in MENUS.items():
            fill(self, self.menus[title], entries)
        chips = [
            Command(text, "general.toggle", keys, (name,))
            for name, (text, keys, _) in CHIPS.items()
        ]
        self.addActions([action_for(self, command, self) for command in (*HIT_KEYS, *chips)])
        QApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        self.setAcceptDrops(True)
        self.backup_scheduler = BackupScheduler(self.session)
        QApplication.setWindowIcon(app_icon())
        self.session.follow()
        self.ready = True

    def _greet(self) -> None:
        campaign = self.session.campaign
        # Qt takes "[*]" in a title as its own mark, unless it is doubled.
        self.setWindowTitle(f"{campaign.path.stem.replace('[*]', '[*][*]')} – dhsheet")
        self._hush()
        first = self.session.character
        if not campaign.head and first and first.name == "Tyleet":
            self._say(HINT, False)

    def _hush(self) -> None:
        self._say("", False)

    def _say(self, text: str, alarming: bool) -> None:
        self.notice.say(text, "alarm" if alarming else "accent")
        self.notice.setToolTip(plain_tip(text) if self.ready else "")

    def _show_trouble(self, storage_error: object) -> None:
        if storage_error:
            self.command("trouble.cannot_save", storage_error)
        else:
            self.show_banner("")
