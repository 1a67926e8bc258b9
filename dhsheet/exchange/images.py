"""Portraits, checked from their headers before anything decodes them."""

import base64
import io
import warnings

from dhsheet.rules.refusal import Refused

MOST_PIXELS = 50_000_000
FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")


class UnreadableImage(Refused):
    pass


def decode_portrait(text: str) -> bytes:
    try:
        image = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise UnreadableImage("The picture is not valid base64.", "portrait") from error
    return checked_portrait(image) if image else b""


def checked_portrait(image: bytes) -> bytes:
    from PIL import Image

    too_large = Refused("The picture is too large to decode: over 50 million pixels.", "portrait")
    try:
        with warnings.catch_warnings(action="ignore"):
            width, height = Image.open(io.BytesIO(image), formats=FORMATS).size
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError) as error:
        raise UnreadableImage(
            "It is not a PNG, JPEG, GIF, BMP or WebP picture.", "portrait"
        ) from error
    if width * height > MOST_PIXELS:
        raise too_large
    return image
