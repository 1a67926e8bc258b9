"""What the dialogs share: a mistake is explained in place, and nothing typed is lost."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QLayout, QWidget

from dhsheet.campaign.action import Action
from dhsheet.campaign.state import World
from dhsheet.rules.refusal import Refused
from dhsheet.ui.look import look
from dhsheet.ui.widgets import (
    ENTER,
    Button,
    Caption,
    Field,
    Part,
    column,
    labelled,
    press_focused,
    row,
    undoing,
)

if TYPE_CHECKING:
    from dhsheet.ui.window import Window


class Dialog(QDialog):
    """With a `verb`, Enter confirms and closes. Without one, each action applies at once."""

    def __init__(self, window: "Window", title: str, size: tuple[int, int], verb: str = "") -> None:
        owners = [one for one in window.findChildren(Dialog) if one.isVisible() and one.isModal()]
        super().__init__(owners[-1] if owners else window)
        self.main, self.session = window, window.session
        self.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fit(look.px(size[0]), look.px(size[1]))
        self._confirming = False
        self.message = paragraph("")
        self.ok = self.button(verb, self._confirm, primary=True) if verb else None
        # The window's banner is out of reach behind a dialog, and closing it would lose the typing.
        self.rescue = Button("Carry on in a copy…", self._carry_on)
        self.cancel = Button("Cancel" if verb else "Done (Esc)", self.reject)

    @property
    def world(self) -> World:
        return self.session.world

    def arrange(self, *parts: Part, extra: Iterable[QWidget] = ()) -> None:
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
            self.rescue.setVisible(self.session.trouble is not None)
            for field in self.findChildren(Field):
                if field.name and field.name == refusal.field and not quietly:
                    field.take_focus()
            return False
        return True

    def say(self, text: str, ink: str = "muted", wrong: str = "") -> None:
        if (text, ink) != (self.message.text(), self.message.property("ink")):
            self.message.setText(text if len(text) < 260 else f"{text[:250]}…")
            self.message.setProperty("ink", ink)
            self.message.setStyleSheet(f"color: {getattr(look.theme, ink)}")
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
        self.rescue.setVisible(self.session.trouble is not None)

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


def paragraph(text: str, size: int = 13) -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setFont(look.font(size))
    return label


def section(title: str) -> Caption:
    return Caption(title, 14, bold=True)


def field_row(*fields: Field) -> QLayout:
    return row(*((labelled(field), 1) for field in fields))


def captioned(caption: str, widget: QWidget) -> QLayout:
    widget.setAccessibleName(caption)
    return column(Caption(caption, 11, "muted"), widget, gap=1)


def choice(options: Iterable[str], current: str = "") -> QComboBox:
    box = QComboBox()
    box.addItems(list(options))
    box.setCurrentText(current)
    box.setFixedHeight(look.px(27))
    return box


def keyed_choice(options: Mapping[str, str], current: str = "") -> QComboBox:
    """It shows the values, and its currentData is the key."""
    box = choice(())
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(16)
    refill(box, options, current)
    return box


def refill(box: QComboBox, options: Mapping[str, str], current: str) -> None:
    box.clear()
    for key, text in options.items():
        box.addItem(text, str(key))
    box.setCurrentIndex(max(0, box.findData(str(current))))


def chip(text: str, on: bool = False, run: Callable[[], object] | None = None) -> Button:
    button = Button(text, run, "chip")
    button.setChecked(on)
    return button


class Either(QWidget):
    """Chips of which one is always on."""

    def __init__(
        self, texts: Iterable[str], current: str, run: Callable[[], object] | None = None
    ) -> None:
        super().__init__()
        self.chips = [chip(text, text == current, run) for text in texts]
        self.setLayout(row(*self.chips, None, gap=4))
        for one in self.chips:
            one.setAutoExclusive(True)

    @property
    def value(self) -> str:
        return next(one.text() for one in self.chips if one.isChecked())
