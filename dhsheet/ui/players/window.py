"""The players' window: read-only, for a second screen."""

from math import ceil

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QWidget

from dhsheet.campaign.errors import StorageError
from dhsheet.draw.canvas import Canvas
from dhsheet.draw.players import (
    TILE_HEIGHT,
    TILE_WIDTH,
    WHOLE_HEIGHT,
    WHOLE_WIDTH,
    draw_tile,
    draw_whole,
)
from dhsheet.draw.theme import colour
from dhsheet.services.recent_changes import RecentChanges
from dhsheet.services.session import Session
from dhsheet.sheet.audience import Audience, cast
from dhsheet.sheet.sheet import Sheet, sheet_of
from dhsheet.ui.appearance import appearance
from dhsheet.ui.widgets.keys import ENTER, Key

PER_PAGE = 8
HELP = "Click or Enter: one character large, or everyone   ·   ← →: the next   ·   F11: full screen"
OUT_OF_DATE = "Out of date: the campaign file cannot be followed."
WARNING_HEIGHT = 44


class PlayersWindow(QWidget):
    """`shown` is all that it can draw: sheets made for the players, each with its news."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._news = session, RecentChanges(session, self)
        self.shown: list[tuple[Sheet, list[str]]] = []
        self.place, self.large = 0, False
        self._ids: list[str] = []
        self.out_of_date = False
        self.setWindowTitle("dhsheet: the party")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.resize(1280, 720)
        # It follows a moment after the GM's own window, and never holds that up.
        self._timer = QTimer(self, singleShot=True, interval=4)
        self._timer.timeout.connect(self._refresh)
        self._news.stale.connect(self._follow)
        session.out_of_date_changed.connect(self._follow)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, stride = event.key(), 1 if self.large else PER_PAGE
        if key in (Key.Key_F11, Key.Key_F) or (
            key == Key.Key_Escape and not self.large and self.isFullScreen()
        ):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
        elif key in (*ENTER, Key.Key_Space, Key.Key_Escape):
            self.large = not self.large and key != Key.Key_Escape
        elif key in (Key.Key_Left, Key.Key_Right) and self._ids:
            pages = ceil(len(self._ids) / stride)
            self.place = (
                (self.place // stride + (1 if key == Key.Key_Right else -1)) % pages * stride
            )
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        tiles = [tile.contains(event.position()) for tile in self._tiles()]
        if self.large or any(tiles):
            self.place += 0 if self.large else tiles.index(True) - self.place % PER_PAGE
            self.large = not self.large
            self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with appearance.canvas(self) as canvas:
            canvas.painter.fillRect(event.rect(), colour(canvas.theme.window))
            for tile, (sheet, news) in zip(self._tiles(), self.shown, strict=True):
                if tile.intersects(event.rect()):
                    self._paint_one(canvas, tile, sheet, news)
            theme, width, bottom = canvas.theme, self.width(), self.height()
            if not self.shown:
                canvas.text(width / 2, bottom / 2, "Nobody is in the party yet.", 24, align=0.5)
            if self.out_of_date:
                canvas.box(QRectF(0, bottom - WARNING_HEIGHT, width, WARNING_HEIGHT), theme.alarm)
                with canvas.at(width / 2, bottom - 14):
                    canvas.text(0, 0, OUT_OF_DATE, 22, theme.panel, room=width, align=0.5)
            else:
                canvas.text(width / 2, bottom - 8, HELP, 13, theme.muted, room=width, align=0.5)

    def _paint_one(self, canvas: Canvas, tile: QRectF, sheet: Sheet, news: list[str]) -> None:
        if self.large:
            scale = min(tile.width() / WHOLE_WIDTH, tile.height() / WHOLE_HEIGHT)
            centre = tile.center()
            with canvas.at(
                centre.x() - scale * WHOLE_WIDTH / 2, centre.y() - scale * WHOLE_HEIGHT / 2, scale
            ):
                draw_whole(canvas, sheet, news)
        else:
            scale = _tile_scale(tile.width(), tile.height())
            with canvas.at(tile.x(), tile.y(), scale):
                draw_tile(canvas, tile.width() / scale, tile.height() / scale, sheet, news)

    def _tiles(self) -> list[QRectF]:
        foot = WARNING_HEIGHT if self.out_of_date else 22
        count, room = len(self.shown), QRectF(self.rect()).adjusted(6, 6, -6, -foot)

        def size(columns: int) -> tuple[float, float]:
            return max(20, room.width() / columns), max(20, room.height() / ceil(count / columns))

        if not count:
            return []
        columns = max(range(1, count + 1), key=lambda columns: _tile_scale(*size(columns)))
        width, height = size(columns)
        cells = (
            QRectF(6 + n % columns * width, 6 + n // columns * height, width, height)
            for n in range(count)
        )
        return [cell.adjusted(5, 5, -5, -5) for cell in cells]

    def _follow(self) -> None:
        self._timer.start()

    def _refresh(self) -> None:
        world, news = self.session.world, self._news
        watched = self._ids[self.place : self.place + 1]
        self._ids = [one.id for one in cast(world, Audience.PLAYERS)]
        self.place = next((self._ids.index(key) for key in watched if key in self._ids), 0)
        first = self.place if self.large else self.place // PER_PAGE * PER_PAGE
        self.out_of_date = self.session.out_of_date
        try:
            self.shown = [
                (
                    sheet_of(world, key, Audience.PLAYERS),
                    news.about(key) if self.large or key in news.latest else [],
                )
                for key in self._ids[first : first + (1 if self.large else PER_PAGE)]
            ]
        except StorageError:
            self.shown = [pair for pair in self.shown if pair[0].head.id in self._ids]
            self.out_of_date = True
        said = ". ".join(sheet.head.description for sheet, _ in self.shown)
        self.setAccessibleDescription(f"{OUT_OF_DATE} {said}" if self.out_of_date else said)
        self.update()


def _tile_scale(width: float, height: float) -> float:
    """A tile may be narrow where it is tall, since its list then goes under the figure."""
    return max(min(width / TILE_WIDTH, height / TILE_HEIGHT), min(width / 320, height / 700))
