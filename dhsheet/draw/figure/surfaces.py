"""The colour and pattern of each substance and state, and the light that falls on them.

Yellow, red, violet and near-black belong to the states, as do slanting lines.
"""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath

from dhsheet.draw.canvas import Canvas, stroke
from dhsheet.draw.figure.tiles import Tile, paint_tiles
from dhsheet.draw.theme import Theme, colour
from dhsheet.rules.armor import ArmorState
from dhsheet.rules.looks import Look


class Surface(Struct, frozen=True):
    """`gloss` is 0 to 1. A `rigid` one has plates that stand clear of the body."""

    fill: str
    tile: Tile | None = None
    gloss: float = 0
    rigid: bool = False
    stitched: bool = False


# Lines are opaque wherever they can be: in a PDF, Qt writes a translucent line as its outline,
# at ten times the size.
SURFACES = {
    Look.CLOTH: Surface("#86b3a6", Tile("cloth", ("#5f8f82", 1.1), least_scale=0.7)),
    Look.PADDED: Surface("#8fa583", Tile("padded", ("#536449", 1.2), ("#aabba1", 3))),
    Look.SOFT_LEATHER: Surface("#937155", stitched=True),
    Look.BOILED_LEATHER: Surface("#755846", gloss=0.4, rigid=True, stitched=True),
    Look.BRIGANDINE: Surface(
        "#4c6f9f", Tile("brigandine", ("#375176", 1.1), ("#dae2eb", 2.6), 0.62)
    ),
    Look.SCALE: Surface("#8aaba8", Tile("scale", ("#394e50", 1.2), ("#c2d4d2", 2.6)), 0.5),
    Look.LAMELLAR: Surface("#8ea8b0", Tile("lamellar", ("#3a4755", 1.1), ("#cbd8dc", 1.6)), 0.5),
    Look.MAIL: Surface("#5d6772", Tile("mail", light=("#cdd4dc", 1.15), least_scale=0.7), 0.4),
    Look.BANDED: Surface(
        "#93a1b1", Tile("banded", ("#3b4555", 1.6), ("#c8d0d9", 2.2)), 0.7, rigid=True
    ),
    Look.PLATE: Surface("#aebfd3", gloss=1, rigid=True),
}
# Bold enough to be read in a thumbnail, and in grey. Weapons' states go by Theme.fill's names.
STATE_TILES = {
    "worn": Tile("worn", ("#94600e", 2.6), least_scale=0.5),
    "ruined": Tile("ruined", ("#701a10", 2.4)),
    "useless": Tile("useless", light=("#dcdcde", 2.2)),
    "transformed": Tile("transformed", ("#563884", 2.2)),
}
STATE_TILES |= {"nicked": STATE_TILES["worn"], "bad shape": STATE_TILES["ruined"]}
# Further apart than on a track, so that the two still differ in grey under their patterns.
STATE_FILLS = {"ruined": "#ea7d68", "bad shape": "#ea7d68", "useless": "#303238"}
# Light from the viewer's left, as the lightness at each point across a shape.
SHEEN = ((0, 0), (0.28, 0.2), (0.6, 0), (1, -0.14))


def mixed(first: QColor, second: str, part: float) -> QColor:
    other = colour(second)
    return QColor.fromRgbF(
        first.redF() + part * (other.redF() - first.redF()),
        first.greenF() + part * (other.greenF() - first.greenF()),
        first.blueF() + part * (other.blueF() - first.blueF()),
    )


def state_fill(theme: Theme, state: str) -> str:
    return STATE_FILLS.get(state) or theme.fill(state)


def fill_of(theme: Theme, look: Look, state: ArmorState) -> QColor:
    return colour(state_fill(theme, state) if state in STATE_TILES else SURFACES[look].fill)


def veil(name: str, opacity: float) -> QColor:
    made = QColor(name)
    made.setAlphaF(opacity)
    return made


def paint_surface(
    canvas: Canvas, shape: QPainterPath, form: QPainterPath, look: Look, state: ArmorState
) -> None:
    """`form` is the rounded whole that the shape is part of, which is what the light falls on."""
    surface, box, sound = SURFACES[look], form.boundingRect(), state not in STATE_TILES
    base = fill_of(canvas.theme, look, state)
    sheen, strength = QLinearGradient(box.topLeft(), box.topRight()), 0.6 + surface.gloss
    for where, light in SHEEN:
        toward = "#ffffff" if light > 0 else "#101828"
        sheen.setColorAt(where, mixed(base, toward, abs(light) * (strength if sound else 0.7)))
    canvas.painter.fillPath(shape, sheen)


def paint_texture(canvas: Canvas, shape: QPainterPath, look: Look, state: ArmorState) -> None:
    if not (tile := SURFACES[look].tile):
        return
    if state in STATE_TILES:
        # The substance gives way to the state, but can still be made out.
        ink = mixed(colour(state_fill(canvas.theme, state)), "#301800", 0.24).name()
        if tile.dark[0]:
            tile = replace(tile, dark=(ink, tile.dark[1]), light=("", 0))
        else:
            tile = replace(tile, light=(ink, tile.light[1]))
    paint_tiles(canvas.painter, shape, tile)


def paint_light(painter: QPainter, form: QPainterPath, depth: float, gloss: float = 0) -> None:
    """Shade down the right of a form, and a gleam down its left. The caller clips them."""
    box = form.boundingRect()
    reach = min(box.width(), box.height(), 70) / 5
    shade = QPainterPath()
    shade.addRect(box.adjusted(-2, -2, 2, 2))
    shade.addPath(form.translated(-reach, 0))
    painter.fillPath(shade, veil("#141428", depth))
    if gloss:
        gleam = form.translated(0.3 * reach, 0)
        gleam.addPath(form.translated(0.62 * reach, 0))
        painter.fillPath(gleam, veil("#ffffff", 0.32 * gloss))


def paint_state(canvas: Canvas, shape: QPainterPath, state: str) -> None:
    """The last coat: a damaged state's pattern, and on paper a wash of white."""
    if state in STATE_TILES:
        paint_tiles(canvas.painter, shape, STATE_TILES[state])
    if pallor := canvas.theme.pallor:
        canvas.painter.fillPath(
            shape, veil("#ffffff", pallor / 2 if state in STATE_TILES else pallor)
        )


def draw_swatch(canvas: Canvas, box: QRectF, state: ArmorState) -> None:
    """A sample of a state, for a legend."""
    removed, path = state == ArmorState.REMOVED, QPainterPath()
    # The pattern is at half size, so that a small box holds enough of it.
    with canvas.at(box.x(), box.y(), 0.5):
        path.addRoundedRect(0, 0, 2 * box.width(), 2 * box.height(), 4, 4)
        canvas.painter.fillPath(path, colour(state_fill(canvas.theme, state)))
        if state in STATE_TILES:
            paint_state(canvas, path, state)
        edge = canvas.theme.alarm if removed else canvas.theme.muted
        canvas.painter.strokePath(path, stroke(edge, 2, removed))
