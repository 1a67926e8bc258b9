"""Whether the window is serving phones."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

if TYPE_CHECKING:
    # The server is loaded only once sharing is asked for.
    from dhsheet.services.phone_publisher import PhonePublisher


class Sharing(QObject):
    changed = Signal()
    publisher: "PhonePublisher | None" = None

    def start(self, publisher: "PhonePublisher") -> None:
        self.publisher = publisher
        publisher.relinked.connect(self.changed)
        self.changed.emit()

    def stop(self) -> None:
        if self.publisher:
            self.publisher.stop()
            self.publisher = None
            self.changed.emit()
