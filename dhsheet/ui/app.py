"""Starting the application."""

import gc
import os
import signal
import sys

from PySide6.QtCore import Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from dhsheet.campaign.campaign import Campaign
from dhsheet.services.session import Session
from dhsheet.ui.appearance import appearance
from dhsheet.ui.main_window import MainWindow
from dhsheet.user.opening import open_first
from dhsheet.user.preferences import Preferences


def make_application(no_display: str) -> QApplication:
    """Qt aborts when it cannot reach the display; the user gets a sentence instead."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: object, message: str) -> None:
        said.append(" ".join(message.split()))
        if kind == QtMsgType.QtFatalMsg:
            print(f"dhsheet: {no_display} (Qt: {said[0]})", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(listen)
    # The menus share a row with the notice. Only macOS insists on a bar of its own.
    QApplication.setAttribute(
        Qt.ApplicationAttribute.AA_DontUseNativeMenuBar, sys.platform != "darwin"
    )
    # Named here, the style is made once; set later, the system's would be made first.
    application = QApplication(["dhsheet", "-style", "fusion"])
    qInstallMessageHandler(None)
    # Every action is on disk already, and Python's own handler would wait for Qt.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application.setApplicationName("dhsheet")
    application.setDesktopFileName("dhsheet")
    return application


def open_window(path: str | None) -> MainWindow:
    preferences = Preferences.load()
    opening = open_first(path, preferences)
    window = MainWindow(opening.campaign, preferences)
    if opening.storage_error:
        window.command("trouble.cannot_open", opening.storage_error, opening.wanted)
    else:
        preferences.remember(opening.campaign.path)
    window.show()
    return window


def run(path: str | None, no_display: str) -> int:
    application = make_application(no_display)
    window = open_window(path)
    if sys.platform == "darwin":
        from dhsheet.ui.mac_file_open import MacFileOpen

        application.installEventFilter(MacFileOpen(window))
    sys.excepthook = window.report_bug
    # What start-up made is here to stay, and need not be searched for garbage during a hit.
    gc.freeze()
    gc.enable()
    return application.exec()


def run_players(campaign: Campaign, no_display: str) -> int:
    from dhsheet.ui.players.window import PlayersWindow

    application, preferences = make_application(no_display), Preferences.load()
    appearance.apply(preferences.theme, preferences.text_size)
    session = Session(campaign)
    window = PlayersWindow(session)
    window.show()
    session.follow()
    gc.enable()
    return application.exec()
