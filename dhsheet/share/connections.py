"""HTTP over a listening socket, with a limit on every wait and on the number of connections."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import partial
from http import HTTPStatus

import h11
from msgspec import Struct

# Seconds to send a whole request, counted from connecting or from the last answer.
REQUEST_TIME = 5.0
# Seconds to take a whole answer.
READING_TIME = 30.0
MOST_CONNECTIONS = 200


class Response(Struct, frozen=True):
    status: HTTPStatus
    headers: Mapping[str, str]
    body: bytes = b""


class Connections:
    """`respond` is given each request, and the address that it came from."""

    def __init__(self, respond: Callable[[h11.Request, str], Awaitable[Response]]) -> None:
        self._respond = respond
        # For each connection, the oldest first: whether a request of its is being answered.
        self._asked: dict[socket.socket, bool] = {}
        self._tasks: dict[socket.socket, asyncio.Task[None]] = {}

    async def accept_from(self, listener: socket.socket) -> None:
        """Until it is cancelled."""
        listener.setblocking(False)
        while True:
            try:
                connection, caller = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:
                # The caller has hung up already, or the system is short of sockets.
                await asyncio.sleep(0.05)
                continue
            self._make_room()
            self._asked[connection] = False
            self._tasks[connection] = asyncio.create_task(self._converse(connection, caller[0]))
            self._tasks[connection].add_done_callback(partial(self._close, connection))
            # Accepting does not give way while callers are queued.
            await asyncio.sleep(0)

    def _make_room(self) -> None:
        """The oldest silent connection goes, so that a crowd of them cannot keep a phone out."""
        if len(self._asked) >= MOST_CONNECTIONS:
            oldest = min(self._asked, key=self._asked.__getitem__)
            del self._asked[oldest]
            self._tasks[oldest].cancel()

    def _close(self, connection: socket.socket, _: object) -> None:
        self._asked.pop(connection, None)
        del self._tasks[connection]
        connection.close()

    async def _converse(self, connection: socket.socket, address: str) -> None:
        http = h11.Connection(h11.SERVER)
        # TimeoutError is an OSError.
        with suppress(OSError, h11.RemoteProtocolError):
            # Without this a page's last bytes wait 40 ms for an ACK.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while request := await _read(connection, http):
                self._asked[connection] = True
                await _write(connection, http, request, await self._respond(request, address))
                if http.states != {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}:
                    return
                self._asked[connection] = False
                http.start_next_cycle()


async def _read(connection: socket.socket, http: h11.Connection) -> h11.Request | None:
    """The next request, without its body, or None if the other side has finished."""
    request = None
    async with asyncio.timeout(REQUEST_TIME):
        while True:
            # Reading does not give way while bytes keep coming.
            await asyncio.sleep(0)
            event = http.next_event()
            if event is h11.NEED_DATA:
                http.receive_data(await asyncio.get_running_loop().sock_recv(connection, 16_384))
            elif isinstance(event, h11.Request):
                request = event
            elif not isinstance(event, h11.Data):
                return request


async def _write(
    connection: socket.socket, http: h11.Connection, request: h11.Request, response: Response
) -> None:
    status, headers = response.status, dict(response.headers)
    if status != HTTPStatus.NO_CONTENT:
        headers["Content-Length"] = str(len(response.body))
    events = (
        h11.Response(status_code=status, reason=status.phrase, headers=list(headers.items())),
        h11.Data(b"" if request.method == b"HEAD" else response.body),
        h11.EndOfMessage(),
    )
    async with asyncio.timeout(READING_TIME):
        for event in events:
            if data := http.send(event):
                await asyncio.get_running_loop().sock_sendall(connection, data)
