"""The server, on a thread of its own. It is handed finished pages, and only ever reads them."""

import asyncio
import errno
import gzip
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qs

import h11

from dhsheet.rules.refusal import Refused
from dhsheet.share.connections import Connections, Response
from dhsheet.share.pages import Page, no_such_page
from dhsheet.share.visitors import Visitors

# Seconds for which a phone's request for news is held open. The page's script allows 2 more.
HOLD = 10


class Server:
    """`want_pdf` is called on the server's thread with a token whose page has no PDF yet."""

    def __init__(self, host: str, port: int, policy: str, want_pdf: Callable[[str], None]) -> None:
        self._socket = _listen(host, port)
        self.port: int = self._socket.getsockname()[1]
        self.visitors = Visitors()
        self._want_pdf, self._no_such_page = want_pdf, no_such_page()
        self._headers = {
            "Content-Security-Policy": policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        # By token. None is a link whose page is still being made.
        self._pages: Mapping[str, Page | None] = {}
        self._news = asyncio.Event()
        # Windows' own kind of loop closes the listening socket if one caller resets.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = False
        self._stopped = asyncio.Event()
        self._thread = threading.Thread(target=self._run, name="share", daemon=True)
        self._thread.start()

    def publish(self, pages: Mapping[str, Page | None]) -> None:
        """A link that is left out stops working before this returns."""
        self._pages = dict(pages)
        self._loop.call_soon_threadsafe(self._wake)

    def stop(self) -> None:
        """Returns at once. Nothing more is served, and the port is free a moment later."""
        self._stopping = True
        self._pages = {}
        self._loop.call_soon_threadsafe(self._stopped.set)

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self) -> None:
        # On its way out the runner cancels every connection's task.
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        accepting = asyncio.create_task(Connections(self._respond).accept_from(self._socket))
        await self._stopped.wait()
        accepting.cancel()

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _once(self, token: str, wanted: Callable[[Page], bool]) -> Page | None:
        """The page, as soon as it is as wanted, or as it is when the wait is over."""
        with suppress(TimeoutError):
            async with asyncio.timeout(HOLD):
                while token in self._pages and not (
                    (page := self._pages.get(token)) and wanted(page)
                ):
                    await self._news.wait()
        return self._pages.get(token)

    async def _respond(self, request: h11.Request, address: str) -> Response:
        if request.method not in (b"GET", b"HEAD"):
            return self._refusal(HTTPStatus.METHOD_NOT_ALLOWED, {"Allow": "GET, HEAD"})
        path, _, query = request.target.decode("latin-1").partition("?")
        match path.split("/"):
            case ["", token]:
                seen = parse_qs(query).get("after", [""])[0]
                headers = dict(request.headers)
                if token in self._pages:
                    self.visitors.note(token, address, headers.get(b"user-agent", b""))
                unzips = b"gzip" in headers.get(b"accept-encoding", b"")
                return await self._page(token, seen, zipped=unzips)
            case ["", token, "sheet.pdf"]:
                return await self._pdf(token)
            case ["", token, "portrait"]:
                return await self._portrait(token)
        return self._not_found()

    async def _page(self, token: str, seen: str, *, zipped: bool) -> Response:
        page = await self._once(token, lambda page: page.version != seen)
        if page is None:
            return self._nothing(token)
        headers = {**self._headers, "X-Version": page.version}
        if page.version == seen:
            return Response(HTTPStatus.NO_CONTENT, headers)
        headers["Content-Type"] = "text/html; charset=utf-8"
        html = page.html_after(seen)
        if not zipped:
            return Response(HTTPStatus.OK, headers, html)
        headers["Content-Encoding"] = "gzip"
        return Response(HTTPStatus.OK, headers, gzip.compress(html, compresslevel=1))

    async def _pdf(self, token: str) -> Response:
        def has_pdf(page: Page) -> bool:
            if page.pdf is None:
                self._want_pdf(token)
            return page.pdf is not None

        page = await self._once(token, has_pdf)
        if not (page and page.pdf):
            return self._nothing(token)
        headers = {**self._headers, "Content-Type": "application/pdf"}
        # Safari applies the policy to its own viewer, which then shows nothing.
        del headers["Content-Security-Policy"]
        return Response(HTTPStatus.OK, headers, page.pdf)

    async def _portrait(self, token: str) -> Response:
        page = await self._once(token, lambda _: True)
        if not (page and page.portrait):
            return self._not_found()
        # Browsers tell the kinds of picture apart by their bytes.
        headers = {**self._headers, "Content-Type": "image/png"}
        return Response(HTTPStatus.OK, headers, page.portrait)

    def _nothing(self, token: str) -> Response:
        if token in self._pages or self._stopping:
            return self._refusal(HTTPStatus.SERVICE_UNAVAILABLE, {}, "Try again in a moment")
        return self._not_found()

    def _not_found(self) -> Response:
        """The same for a revoked link as for one that never was."""
        headers = {**self._headers, "Content-Type": "text/html; charset=utf-8"}
        return Response(HTTPStatus.NOT_FOUND, headers, self._no_such_page)

    def _refusal(self, status: HTTPStatus, more: Mapping[str, str], text: str = "") -> Response:
        headers = {**self._headers, **more, "Content-Type": "text/plain; charset=utf-8"}
        return Response(status, headers, (text or status.phrase).encode())


def _listen(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise Refused("Name the address to share on, such as 127.0.0.1.")
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", 0) == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use by another program. Choose another.", "port"
            ) from error
        reason = getattr(error, "strerror", None) or error
        raise Refused(f"Cannot share on {host}, port {port}: {reason}.") from error
