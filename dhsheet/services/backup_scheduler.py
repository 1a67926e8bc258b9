"""Makes backups when the GM pauses, on a thread that gives way at the next key."""

import threading
import time
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from dhsheet.campaign.errors import FileDamaged, FileReplaced, StorageError
from dhsheet.campaign.file import Revision
from dhsheet.services.session import Session

# Seconds: the pause that starts a backup, and the least time between two.
PAUSE, INTERVAL = 2.0, 300.0


class _GaveWay(Exception):
    pass


class BackupScheduler(QObject):
    _ended = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self._thread: threading.Thread | None = None
        self._give_way = threading.Event()
        self._kept: Revision | None = None
        self._due = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._start)
        self._ended.connect(self._finish)
        for signal in (session.changed, session.previewed, session.target_changed):
            signal.connect(self._wait)
        self._wait()

    def begin(self) -> None:
        """For a campaign that has just been opened."""
        self._kept, self._due = None, 0.0
        self._wait()

    def stop(self) -> None:
        self._timer.blockSignals(True)
        self._give_way.set()
        if self._thread:
            self._thread.join()

    def _wait(self) -> None:
        self._give_way.set()
        if self._kept != self.session.campaign.revision:
            self._timer.start(int(1000 * max(PAUSE, self._due - time.monotonic())))

    def _start(self) -> None:
        if self._thread is None:
            self._give_way.clear()
            campaign = self.session.campaign
            self._thread = threading.Thread(
                target=self._work, args=(campaign.path, campaign.revision)
            )
            self._thread.start()

    def _work(self, path: Path, revision: Revision) -> None:
        from dhsheet.user.backups import back_up

        def pause() -> None:
            if self._give_way.is_set():
                raise _GaveWay

        try:
            back_up(path, revision, pause)
        except Exception as error:
            self._ended.emit(revision, error)
        else:
            self._ended.emit(revision, None)

    def _finish(self, revision: Revision, error: Exception | None) -> None:
        self._thread = None
        if not isinstance(error, _GaveWay):
            self._kept, self._due = revision, time.monotonic() + INTERVAL
        self._wait()
        if isinstance(error, FileDamaged | FileReplaced):
            if revision == self.session.campaign.revision:
                self.session.report(error)
        elif isinstance(error, StorageError):
            self.session.message_posted.emit(f"No backup could be made. {error}", True)
        elif error and not isinstance(error, _GaveWay):
            raise error
