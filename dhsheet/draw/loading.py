"""The first import of Qt."""

import builtins


def load_qt() -> None:
    """Call this before importing any module that uses Qt.

    PySide hooks every later import, and reads each module's source, to serve `from __feature__`.
    Nothing here uses that, so Python's own import is put back.
    """
    plain = builtins.__import__
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = plain
