"""Pictures that have been painted once, kept until they take too much memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage


class PictureCache:
    """The one that has gone unused the longest is dropped first."""

    def __init__(self, most_bytes: int) -> None:
        self._pictures: OrderedDict[Hashable, QImage] = OrderedDict()
        self._most, self.used = most_bytes, 0

    def picture(self, key: Hashable, paint: Callable[[], QImage]) -> QImage:
        if key in self._pictures:
            self._pictures.move_to_end(key)
            return self._pictures[key]
        made = self._pictures[key] = paint()
        self.used += made.sizeInBytes()
        while self.used > self._most:
            self.used -= self._pictures.popitem(last=False)[1].sizeInBytes()
        return made

    def clear(self) -> None:
        self._pictures.clear()
        self.used = 0
