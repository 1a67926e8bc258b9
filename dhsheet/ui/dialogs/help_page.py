"""A page of help."""

from PySide6.QtWidgets import QTextBrowser, QWidget

from dhsheet.services.session import Session
from dhsheet.ui.dialogs.base import Dialog


class HelpPage(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, title: str, html: str, size: tuple[int, int]
    ) -> None:
        super().__init__(parent, session, title, size)
        self.text = QTextBrowser()
        self.text.setAccessibleName(title)
        self.text.document().setDocumentMargin(14)
        self.text.setHtml(html)
        self.arrange((self.text, 1))
