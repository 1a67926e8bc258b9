"""Turning sharing on, and handing out the links."""

import io

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface
from PySide6.QtWidgets import QLabel, QWidget

from dhsheet.draw.paper.page_writer import paper_or_local
from dhsheet.models.grid import GridRow
from dhsheet.rules.refusal import Refused
from dhsheet.services.phone_publisher import PhonePublisher
from dhsheet.services.session import Session
from dhsheet.services.sharing import Sharing
from dhsheet.sheet.audience import party
from dhsheet.ui.dialogs.base import Dialog
from dhsheet.ui.widgets.fields import captioned, filled, keyed_choice, labelled
from dhsheet.ui.widgets.grid import Grid
from dhsheet.ui.widgets.labels import ElidedLabel, paragraph
from dhsheet.ui.widgets.layout import column, row
from dhsheet.user.preferences import Preferences

LOOPBACK = "127.0.0.1"
CODE_SIDE = 296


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


class QrCode(QLabel):
    """Black on white in any theme."""

    def __init__(self) -> None:
        super().__init__()
        self.link = ""
        self.setMinimumSize(CODE_SIDE, CODE_SIDE)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAccessibleName("QR code")

    def show_link(self, link: str) -> None:
        self.link, picture = link, QPixmap()
        if link:
            code, png = segno.make_qr(link), io.BytesIO()
            code.save(png, "png", scale=int(CODE_SIDE // code.symbol_size()[0]))
            picture.loadFromData(png.getvalue())
        self.setPixmap(picture)


class SharingDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, preferences: Preferences, sharing: Sharing
    ) -> None:
        super().__init__(parent, session, "Players' phones", (760, 580))
        self._preferences, self._sharing = preferences, sharing
        self.host = keyed_choice(addresses(), preferences.share_host)
        self.port = filled("Port", preferences.share_port, "port", 70)
        self.switch = self.button("", self._switch, primary=True)
        self.reach, self.code = paragraph(""), QrCode()
        self.whose, self.link = ElidedLabel("", "title"), paragraph("", "note")
        self.people = Grid("The party", {"Whose link": 0}, "Nobody is in the party yet.")
        sharing.changed.connect(self.refresh_quietly)
        self.people.moved.connect(self._show_link)
        self.host.activated.connect(self.refresh_quietly)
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
        publisher, host = self._sharing.publisher, self.host.currentData()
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
        publisher, key = self._sharing.publisher, self.people.key()
        link = publisher.link(key) if publisher and key in publisher.tokens else ""
        name = self.world.character(key).name if link else ""
        self.whose.setText(name if publisher else "Sharing is off")
        self.code.show_link(link)
        self.link.setText(link)

    def _switch(self) -> None:
        preferences = self._preferences
        if self._sharing.publisher:
            self._sharing.stop()
        else:
            host, port = self.host.currentData(), self.port.number(0, 65535)
            paper = paper_or_local(preferences.paper)
            self._sharing.start(publisher := PhonePublisher(self.session, host, port, paper))
            # The same address and port next week keep the players' bookmarks working.
            preferences.share_host, preferences.share_port = host, publisher.server.port
            preferences.save()
            self.port.setText(str(publisher.server.port))
        self.say("")
        self.refresh()

    def _need_link(self) -> PhonePublisher:
        if not (self._sharing.publisher and self.code.link):
            raise Refused("Start sharing, and pick a character.")
        return self._sharing.publisher

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._need_link().link(self.people.key()))
        self.say("Copied.")

    def _revoke(self) -> None:
        self._need_link().revoke(self.people.key())
        self._show_link()
        self.say("The old link is dead. This is the new one.")
