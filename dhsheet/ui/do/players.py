"""Paper, the players' window and phones."""

from PySide6.QtCore import Qt

from dhsheet.ui.main_window import MainWindow


def print_sheets(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.printing import PrintDialog

    PrintDialog(window).open()


def pencil(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.pencil import PencilDialog

    PencilDialog(window, window.session.need_target().id).open()


def show_window(window: MainWindow) -> None:
    from dhsheet.ui.players.window import PlayersWindow

    # It has no parent, so that it can go to another screen and is never blocked by a dialog.
    if window.players is None:
        window.players = PlayersWindow(window.session)
        window.players.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.players.destroyed.connect(window.forget_players)
    window.players.show()
    window.players.raise_()


def phones(window: MainWindow) -> None:
    from dhsheet.ui.dialogs.sharing import SharingDialog

    SharingDialog(window).open()
