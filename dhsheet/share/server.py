"""The server, on a thread of its own. It is handed finished pages, and only ever reads them."""

import asyncio
import errno
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from dhsheet.rules.refusal import Refused
from dhsheet.share.pages import Page

# Seconds for which a phone's request for news is held open. The page's script allows 5 more.
HOLD = 10
MOST_CONNECTIONS = 200


class Server:
    def __init__(self, host: str, port: int, policy: str) -> None:
        self._socket = _listen(host, port)
        # Inherited by each connection. Without it a page's last bytes wait 40 ms for an ACK.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]
        self._headers = {
            "Content-Security-Policy": policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        # By token. None is a link whose page is still being made.
        self._pages: Mapping[str, Page | None] = {}
        self._news = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        routes = [Route("/{token}", self._page), Route("/{token}/{part}", self._part)]
        application = Starlette(
            routes=routes, middleware=[Middleware(GZipMiddleware, compresslevel=1)]
        )
        application.router.redirect_slashes = False
        config = uvicorn.Config(
            application,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="critical",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            limit_concurrency=MOST_CONNECTIONS,
        )
        self._server = uvicorn.Server(config)
        self._stopping = False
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
        self._loop.call_soon_threadsafe(self._wake)

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        # Not Server.serve, which wakes ten times a second and waits for slow phones at the end.
        server = self._server
        server.config.load()
        server.lifespan = server.config.lifespan_class(server.config)
        await server.startup(sockets=[self._socket])
        while not self._stopping:
            await self._news.wait()
        for listener in server.servers:
            listener.close()
        for connection in list(server.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0)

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

    async def _page(self, request: Request) -> Response:
        token, seen = request.path_params["token"], request.query_params.get("after")
        page = await self._once(token, lambda page: page.version != seen)
        if page is None:
            return self._nothing(token)
        headers = {**self._headers, "X-Version": page.version}
        if page.version == seen:
            return Response(status_code=204, headers=headers)
        return Response(page.html, media_type="text/html", headers=headers)

    async def _part(self, request: Request) -> Response:
        token, part = request.path_params["token"], request.path_params["part"]
        page = await self._once(token, lambda page: part != "sheet.pdf" or page.pdf is not None)
        if page and part == "sheet.pdf" and page.pdf:
            return Response(page.pdf, media_type="application/pdf", headers=self._headers)
        if page and part == "portrait" and page.portrait:
            # Browsers tell the kinds of picture apart by their bytes.
            return Response(page.portrait, media_type="image/png", headers=self._headers)
        return self._nothing(token if part == "sheet.pdf" else "")

    def _nothing(self, token: str) -> Response:
        busy = token in self._pages or self._stopping
        text, status = ("Try again in a moment", 503) if busy else ("Not Found", 404)
        return Response(text, status, self._headers, "text/plain")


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
