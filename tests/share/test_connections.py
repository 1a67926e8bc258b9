import socket
import struct
import threading
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import pytest

from dhsheet.share import connections
from dhsheet.share.pages import Page
from dhsheet.share.server import Server

from phones import fetch

# More than the system will hold for a caller who does not read.
PDF = bytes(40_000_000)


@pytest.fixture
def server():
    server = Server("127.0.0.1", 0, "default-src 'none'", lambda _: None)
    server.publish({"token": Page("one", b"the page", b"", PDF)})
    yield server
    server.stop()
    server.wait(5)


def call(server, words=b""):
    caller = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    caller.sendall(words)
    return caller


def ask(server, path):
    return call(server, f"GET {path} HTTP/1.1\r\nHost: gm\r\n\r\n".encode())


def heard(caller):
    """All that comes before the server hangs up."""
    parts = []
    with suppress(ConnectionError):
        while part := caller.recv(1_000_000):
            parts.append(part)
    return b"".join(parts)


def page(server):
    return fetch(f"http://127.0.0.1:{server.port}/token")


@pytest.mark.parametrize("words", [b"", b"GET /token HTTP/1.1\r\nHo", b"nonsense\r\n\r\n"])
def test_a_caller_with_no_whole_request_is_dropped(server, monkeypatch, words):
    monkeypatch.setattr(connections, "REQUEST_TIME", 0.1)
    with call(server, words) as caller:
        assert heard(caller) == b""


def test_dripping_headers_does_not_buy_time(server, monkeypatch):
    monkeypatch.setattr(connections, "REQUEST_TIME", 0.1)

    def drip(caller):
        for _ in range(500):
            caller.sendall(b"x")
            threading.Event().wait(0.02)

    with call(server, b"GET /token HTTP/1.1\r\nSlow: ") as caller, pytest.raises(ConnectionError):
        drip(caller)


def test_a_reader_that_stalls_is_dropped(server, monkeypatch):
    monkeypatch.setattr(connections, "READING_TIME", 0.05)
    with ask(server, "/token/sheet.pdf") as caller:
        assert caller.recv(12) == b"HTTP/1.1 200"
        threading.Event().wait(0.5)
        assert len(heard(caller)) < len(PDF)


def test_silent_callers_give_way_to_phones(server, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 20)
    monkeypatch.setattr(connections, "REQUEST_TIME", 60)
    with ExitStack() as stack:
        waiting = stack.enter_context(ask(server, "/token?after=one"))
        assert page(server) == (200, b"the page")
        silent = [stack.enter_context(call(server)) for _ in range(60)]
        assert page(server) == (200, b"the page")
        assert heard(silent[0]) == b""
        server.publish({"token": Page("two", b"the news", b"")})
        assert waiting.recv(12) == b"HTTP/1.1 200"


def test_a_reset_harms_nobody_else(server):
    with ask(server, "/token/sheet.pdf") as caller:
        caller.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert page(server) == (200, b"the page")


def test_one_connection_serves_several_requests(server):
    answers = []
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as caller:
        for method, body in (("HEAD", None), ("POST", b"hit=9"), ("GET", None)):
            caller.request(method, "/token", body)
            answer = caller.getresponse()
            answers.append((answer.status, answer.read()))
    assert answers == [(200, b""), (405, b"Method Not Allowed"), (200, b"the page")]


def test_stopping_frees_the_port_though_phones_are_waiting():
    server = Server("127.0.0.1", 0, "default-src 'none'", lambda _: None)
    server.publish({"token": Page("one", b"the page", b"")})
    with ask(server, "/token?after=one") as waiting, call(server):
        assert page(server)[0] == 200
        server.stop()
        server.wait(5)
        assert heard(waiting) == b""
        socket.create_server(("127.0.0.1", server.port)).close()
