"""XML from users' files, within limits."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from dhsheet.rules.refusal import Refused

MOST_DEPTH = 100
MOST_ELEMENTS = 200_000


def parse_xml(data: bytes | str) -> Element:
    """The parser finds the encoding of bytes by itself."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    depth = count = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth, count
        depth += 1
        count += 1
        if depth > MOST_DEPTH:
            raise Refused(f"It is nested more than {MOST_DEPTH} levels deep.")
        if count > MOST_ELEMENTS:
            raise Refused(f"It has more than {MOST_ELEMENTS:,} elements.")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def doctype(*_: object) -> None:
        raise Refused("It has a DOCTYPE, which is not allowed.")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, doctype
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Refused(f"It is not well-formed XML: {error}.") from error
    return builder.close()
