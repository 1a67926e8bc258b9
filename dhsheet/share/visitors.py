"""Which phones have lately asked for which page."""

import time

from msgspec import Struct

# Seconds. An open page asks again at least every 10.
PRESENT_FOR = 15
MOST_KEPT = 200
# What a browser calls itself, and our word for its device. An Android's also says "Linux".
DEVICES = {b"iPhone": "iPhone", b"iPad": "iPad", b"Android": "Android"}


class Visitor(Struct, frozen=True, order=True):
    device: str
    address: str

    def __str__(self) -> str:
        return f"{self.device} at {self.address}"


class Visitors:
    """The server's thread writes, and any may read: the record is replaced, never changed."""

    def __init__(self) -> None:
        self._seen: dict[tuple[str, Visitor], float] = {}

    def note(self, token: str, address: str, user_agent: bytes) -> None:
        device = next((word for mark, word in DEVICES.items() if mark in user_agent), "Browser")
        newest = sorted(self._seen.items(), key=lambda pair: pair[1])[-MOST_KEPT:]
        self._seen = dict(newest) | {(token, Visitor(device, address)): time.monotonic()}

    def of(self, token: str) -> list[Visitor]:
        since = time.monotonic() - PRESENT_FOR
        return sorted(who for (at, who), when in self._seen.items() if at == token and when > since)
