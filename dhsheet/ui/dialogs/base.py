"""What the dialogs share: a mistake is explained in place, and nothing typed is lost."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from dhsheet.campaign.action import Action
from dhsheet.campaign.state import World
from dhsheet.rules.refusal import Refused
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.buttons import Button, press_focused
from dhsheet.ui.widgets.fields import Field
from dhsheet.ui.widgets.keys import ENTER, undoing
from dhsheet.ui.widgets.labels import paragraph
from dhsheet.ui.widgets.layout import LayoutPart, column, row

if TYPE_CHECKING:
    from dhsheet.ui.main_window import MainWindow


class Dialog(QDialog):
    """With a `verb`, Enter confirms and closes. Without one, each action applies at once."""

    def __init__(
        self, window: "MainWindow", title: str, size: tuple[int, int], verb: str = ""
    ) -> None:
        owners = [one for one in window.findChildren(Dialog) if one.isVisible() and one.isModal()]
        super().__init__(owners[-1] if owners else window)
        self.main, self.session = window, window.session
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fit(appearance.px(size[0]), appearance.px(size[1]))
        self._confirming = False
        self.message = paragraph("")
        self.ok = self.button(verb, self._confirm, primary=True) if verb else None
        # The window's banner is out of reach behind a dialog, and closing it would lose the typing.
        self.rescue = Button("Carry on in a copy…", self._carry_on)
        self.cancel = Button("Cancel" if verb else "Done (Esc)", self.reject)

    @property
    def world(self) -> World:
        return self.session.world

    def arrange(self, *parts: LayoutPart, extra: Iterable[QWidget] = ()) -> None:
        buttons = [self.rescue, *extra, self.cancel, *([self.ok] if self.ok else [])]
        self.setLayout(
            layout := column(*parts, row((self.message, 1), *buttons), gap=10, margin=14)
        )
        self.rescue.hide()
        # A window's minimum size takes no account of text that wraps.
        self._fit(self.width(), max(self.height(), layout.minimumHeightForWidth(self.width())))
        self.session.changed.connect(self._follow)
        self.attempt(self.refresh, quietly=True)

    def button(self, text: str, work: Callable[[], object], *, primary: bool = False) -> Button:
        return Button(text, lambda: self.attempt(work), "primary" if primary else "plain")

    def refresh(self) -> None:
        """Shows the campaign's present state."""

    def confirm(self) -> bool:
        """Whether the dialog's work is done."""
        raise NotImplementedError

    def enter(self) -> None:
        if self.ok and self.ok.isEnabled():
            self._confirm()

    def do(self, action: Action) -> bool:
        self.say(self.session.do(action).text)
        return True

    def attempt(self, work: Callable[[], object], *, quietly: bool = False) -> bool:
        """`quietly` leaves the keyboard where it is, for a check made while the GM types."""
        try:
            work()
        except Refused as refusal:
            self.say(str(refusal), "alarm", refusal.field)
            self.rescue.setVisible(self.session.storage_error is not None)
            for field in self.findChildren(Field):
                if field.name and field.name == refusal.field and not quietly:
                    field.take_focus()
            return False
        return True

    def say(self, text: str, ink: str = "muted", wrong: str = "") -> None:
        if (text, ink) != (self.message.text(), self.message.property("ink")):
            self.message.setText(text if len(text) < 260 else f"{text[:250]}…")
            self.message.setProperty("ink", ink)
            self.message.setStyleSheet(f"color: {getattr(appearance.theme, ink)}")
        for field in self.findChildren(Field):
            field.mark(bool(wrong) and field.name == wrong)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not event.isAutoRepeat() and not press_focused(self):
                self.attempt(self.enter)
        elif (way := undoing(event)) and not self.ok:
            self.say("")
            self.attempt(getattr(self.session, way))
        else:
            super().keyPressEvent(event)

    def _fit(self, width: int, height: int) -> None:
        self.resize(QSize(width, height).boundedTo(self.screen().availableSize() - QSize(20, 50)))

    def _carry_on(self) -> None:
        self.main.command("trouble.carry_on")
        self.rescue.setVisible(self.session.storage_error is not None)

    def _confirm(self) -> None:
        # The dialog's own change must not be previewed once more on top of itself.
        revision, self._confirming = self.session.campaign.revision, True
        try:
            if self.confirm():
                self.accept()
        finally:
            self._confirming = False
            if revision != self.session.campaign.revision:
                self._follow()

    def _follow(self) -> None:
        if self.isVisible() and not self._confirming:
            self.attempt(self.refresh, quietly=True)
