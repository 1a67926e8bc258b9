"""Keeps the phones' pages up to date, a piece at a time, after the GM's own screen."""

from msgspec.structs import asdict, replace
from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from dhsheet.campaign.tasks import finish
from dhsheet.draw.paper.documents import character_sheets, pdf_of
from dhsheet.draw.svg import figure_svg
from dhsheet.draw.theme import DARK, LIGHT
from dhsheet.services.recent_changes import RecentChanges
from dhsheet.services.session import Session
from dhsheet.share.pages import Page, PageRenderer
from dhsheet.share.server import Server
from dhsheet.sheet.audience import Audience, in_party, party
from dhsheet.sheet.sheet import sheet_of
from dhsheet.user.links import links_path, tokens_for

# Milliseconds. Pages wait for the window's repaint, and PDFs for a pause in the fight.
PAGE_DELAY, PDF_DELAY = 4, 400
RETRY_DELAY = 5000


class PhonePublisher(QObject):
    """`tokens` are by character id. `relinked` says that they have changed."""

    relinked = Signal()

    def __init__(self, session: Session, host: str, port: int, paper: str) -> None:
        self.tokens = tokens_for(party(session.world))
        self._renderer = PageRenderer(asdict(LIGHT), asdict(DARK))
        self.server = Server(host, port, self._renderer.policy)
        super().__init__(session)
        self.session, self.host, self._paper = session, host, paper
        self._pages: dict[str, Page] = {}
        self._stale: set[str] = set(self.tokens)
        # Those of `_stale` whose pages could not be made when they were due.
        self._behind: set[str] = set()
        self._news = RecentChanges(session, self)
        self._news.stale.connect(self._follow)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        session.out_of_date_changed.connect(self._follow_file)
        # A link may be revoked from another window or from the command line.
        links_path().parent.mkdir(parents=True, exist_ok=True)
        self._watcher = QFileSystemWatcher([str(links_path().parent)], self)
        self._watcher.directoryChanged.connect(self._check_links)
        self._publish()
        self._timer.start(0)

    def link(self, key: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.server.port}/{self.tokens[key]}"

    def revoke(self, key: str) -> None:
        tokens_for([key], revoke=True)
        self._relink()

    def use_paper(self, paper: str) -> None:
        self._paper = paper
        self._pages = {key: replace(page, pdf=None) for key, page in self._pages.items()}
        self._publish()
        self._timer.start(0)

    def stop(self) -> None:
        self.session.out_of_date_changed.disconnect(self._follow_file)
        for source in (self._news, self._timer, self._watcher):
            source.blockSignals(True)
        self.server.stop()
        self.deleteLater()

    def _follow(self, changed: set[str] | None) -> None:
        self._stale |= self.tokens.keys() if changed is None else changed & self.tokens.keys()
        world = self.session.world
        if changed is None or any((key in self.tokens) != in_party(world, key) for key in changed):
            self._check_links()
        if self._stale:
            self._timer.start(PAGE_DELAY)

    def _follow_file(self) -> None:
        self._behind = set(self._stale)
        self._publish()
        self._timer.start(0)

    def _check_links(self) -> None:
        if not self.session.attempt(self._relink):
            self.tokens, self._pages, self._stale = {}, {}, set()
            self._publish()

    def _relink(self) -> None:
        if (tokens := tokens_for(party(self.session.world))) != self.tokens:
            kept = {key for key, token in tokens.items() if self.tokens.get(key) == token}
            self.tokens, self._pages = (
                tokens,
                {key: self._pages[key] for key in kept & self._pages.keys()},
            )
            self._stale = (self._stale & kept) | (tokens.keys() - kept)
            self._publish()
            self._timer.start(0)
            self.relinked.emit()

    def _work(self) -> None:
        if self.session.out_of_date:
            return
        making_pages = bool(self._stale)
        made = self.session.attempt(self._make_page if making_pages else self._make_pdf)
        self._behind = self._behind & self._stale if made else set(self._stale)
        self._publish()
        if not made:
            self._timer.start(RETRY_DELAY)
        elif self._stale or self._without_pdf():
            self._timer.start(PDF_DELAY if making_pages and not self._stale else 0)

    def _make_page(self) -> None:
        key = next(iter(self._stale))
        sheet = sheet_of(self.session.world, key, Audience.PLAYERS)
        figure = figure_svg(sheet.figure)
        self._pages[key] = self._renderer.page(
            sheet, figure, self._news.about(key), self.tokens[key]
        )
        self._stale.remove(key)

    def _without_pdf(self) -> str:
        return next((key for key, page in self._pages.items() if page.pdf is None), "")

    def _make_pdf(self) -> None:
        if key := self._without_pdf():
            document = character_sheets(self.session.world, [key], Audience.PLAYERS)
            self._pages[key] = replace(self._pages[key], pdf=finish(pdf_of(document, self._paper)))

    def _publish(self) -> None:
        self.server.publish({token: self._page(key) for key, token in self.tokens.items()})

    def _page(self, key: str) -> Page | None:
        page = self._pages.get(key)
        if self.session.out_of_date or key in self._behind:
            return page and page.out_of_date()
        return page
