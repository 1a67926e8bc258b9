"""Turning sharing on, and handing out the links."""

import segno
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface
from PySide6.QtWidgets import QWidget

from dhsheet.draw.paper.page_writer import paper_or_local
from dhsheet.models.grid import GridRow
from dhsheet.rules.refusal import Refused
from dhsheet.services.phone_publisher import PhonePublisher
from dhsheet.sheet.audience import party
from dhsheet.ui.appearance import appearance
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.main_window import MainWindow
from dhsheet.ui.widgets.fields import captioned, filled, keyed_choice, labelled
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.labels import Caption, paragraph
from dhsheet.ui.widgets.layout import column, row

LOOPBACK = "127.0.0.1"


def addresses() -> dict[str, str]:
    found = {LOOPBACK: f"{LOOPBACK} (this computer only)"}
    for interface in QNetworkInterface.allInterfaces():
        for address in (entry.ip() for entry in interface.addressEntries()):
            running = interface.flags() & QNetworkInterface.InterfaceFlag.IsRunning
            if running and address.protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol:
                found.setdefault(
                    address.toString(), f"{address.toString()} ({interface.humanReadableName()})"
                )
    return found


class Code(QWidget):
    """A QR code, black on white in any theme."""

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.setMinimumSize(appearance.px(260), appearance.px(260))
        self.setAccessibleName("QR code")

    def show_link(self, link: str) -> None:
        self.link = link
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        if not self.link:
            return
        rows = [list(line) for line in segno.make_qr(self.link).matrix_iter(border=4)]
        dot = min(self.width(), self.height()) // len(rows)
        with QPainter(self) as painter:
            painter.translate((self.width() - dot * len(rows)) // 2, 0)
            for y, line in enumerate(rows):
                for x, dark in enumerate(line):
                    ink = Qt.GlobalColor.black if dark else Qt.GlobalColor.white
                    painter.fillRect(QRect(x * dot, y * dot, dot, dot), ink)


class SharingDialog(Dialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window, "Players' phones", (760, 580))
        self.host = keyed_choice(addresses(), window.preferences.share_host)
        self.port = filled("Port", window.preferences.share_port, "port")
        self.port.setFixedWidth(appearance.px(70))
        self.switch = self.button("", self._switch, primary=True)
        self.reach, self.code = paragraph(""), Code()
        self.whose, self.link = Caption("", 18, bold=True), paragraph("", 12)
        self.people = Grid("The party", {"Whose link": 0}, "Nobody is in the party yet.")
        self.people.moved.connect(self._show_link)
        self.host.activated.connect(self._follow)
        buttons = row(
            self.button("Copy the link", self._copy), self.button("Revoke it", self._revoke), None
        )
        self.arrange(
            row(
                (captioned("Network address", self.host), 1),
                labelled(self.port),
                column(None, self.switch),
            ),
            self.reach,
            (
                row(
                    (self.people, 2),
                    (column(self.whose, (self.code, 1), self.link, buttons), 3),
                    gap=16,
                ),
                1,
            ),
        )

    def refresh(self) -> None:
        publisher, host = self.main.publisher, self.host.currentData()
        self.switch.relabel("Stop sharing" if publisher else "Start sharing")
        for widget in (self.host, self.port):
            widget.setEnabled(not publisher)
        self.reach.setText(
            "Only this computer can reach this address. For phones, choose the address on "
            "the network that they use."
            if host.startswith("127.")
            else f"Anyone on the same network as {host} can reach this address. "
            "Without a link they get nothing; with one, that character's sheet, read-only. "
            "The traffic is not encrypted."
        )
        self.people.show_rows(
            [GridRow.of(key, self.world.character(key).name) for key in party(self.world)]
        )
        self._show_link()

    def _show_link(self) -> None:
        publisher, key = self.main.publisher, self.people.key()
        link = publisher.link(key) if publisher and key in publisher.tokens else ""
        self.whose.say(
            self.world.character(key).name if link else "" if publisher else "Sharing is off"
        )
        self.code.show_link(link)
        self.link.setText(link)

    def _switch(self) -> None:
        preferences = self.main.preferences
        if self.main.publisher:
            self.main.share(None)
        else:
            host, port = self.host.currentData(), self.port.number(0, 65535)
            paper = paper_or_local(preferences.paper)
            self.main.share(publisher := PhonePublisher(self.session, host, port, paper))
            publisher.relinked.connect(self._follow)
            # The same address and port next week keep the players' bookmarks working.
            preferences.share_host, preferences.share_port = host, publisher.server.port
            preferences.save()
            self.port.setText(str(publisher.server.port))
        self.say("")
        self.refresh()

    def _need_link(self) -> PhonePublisher:
        if not (self.main.publisher and self.code.link):
            raise Refused("Start sharing, and pick a character.")
        return self.main.publisher

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._need_link().link(self.people.key()))
        self.say("Copied.")

    def _revoke(self) -> None:
        self._need_link().revoke(self.people.key())
        self._show_link()
        self.say("The old link is dead. This is the new one.")
