"""The progress of upgrading a campaign that an earlier version saved."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressDialog, QWidget

from dhsheet.user.opening import Report

TEXT = "Bringing this campaign up to date. The original is kept among the backups."
SHOWN_AFTER_MS = 400
STEPS = 1000


@contextmanager
def upgrade_progress(parent: QWidget | None) -> Iterator[Report]:
    """Nothing is built unless there is an upgrade, nor shown unless it is a long one."""
    dialog: QProgressDialog | None = None

    def report(part: float) -> None:
        nonlocal dialog
        if dialog is None:
            dialog = QProgressDialog(TEXT, "", 0, STEPS, parent, minimumDuration=SHOWN_AFTER_MS)
            dialog.setWindowTitle("dhsheet")
            dialog.setCancelButton(None)
            # Being modal, it keeps the window painted and takes the clicks.
            dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            dialog.setValue(0)
        dialog.setValue(int(part * STEPS))

    try:
        yield report
    finally:
        if dialog:
            dialog.reset()
            dialog.deleteLater()
