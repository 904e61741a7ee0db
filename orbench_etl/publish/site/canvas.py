"""A matplotlib plot as inline SVG with no style of its own: classes tie each mark to the page's style sheet.

So one drawing serves light and dark, follows the switch between views, and needs no inline style.
"""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup
from matplotlib import rc_context, rcParamsDefault
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.transforms import Transform

from orbench_etl.publish.site.chart_labels import DOT_RADIUS, TEXT_HEIGHT, LabelPlacer, Point, side_by_side
from orbench_etl.publish.text import one_line

# In SVG units. Small enough that a phone shows it at three quarters of its size, with room for its larger text.
WIDTH, HEIGHT = 460, 370
_LEFT, _RIGHT, _BOTTOM, _TOP = 48, 20, 52, 34
_UNITS_PER_INCH = 72
_LONGEST_LABEL = 26
_DOT_SIZES = (2 * DOT_RADIUS - 1, 6.5, 5.0)


Shape = Literal["circle", "square", "up", "down"]
_OUTLINES: dict[Shape, str] = {
    "circle": "M-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0",
    "square": "M-{r} -{r}h{d}v{d}h-{d}z",
    "up": "M0 -{r}l{r} {d}h-{d}z",
    "down": "M0 {r}l{r} -{d}h-{d}z",
}


class Canvas:
    def __init__(self, x_title: str, y_title: str) -> None:
        self._figure = Figure(figsize=(WIDTH / _UNITS_PER_INCH, HEIGHT / _UNITS_PER_INCH), dpi=_UNITS_PER_INCH)
        self._figure.patch.set_visible(False)
        inner = ((WIDTH - _LEFT - _RIGHT) / WIDTH, (HEIGHT - _BOTTOM - _TOP) / HEIGHT)
        self.axes = self._figure.add_axes((_LEFT / WIDTH, _BOTTOM / HEIGHT, *inner), frameon=False)
        self.axes.tick_params(length=0, pad=8, labelsize=12)
        self.axes.grid(True, clip_on=False)
        self._classes: list[str] = []
        self._dots: list[Element] = []
        self._dot_size = _DOT_SIZES[0]
        self._mark(self.axes.xaxis, "axis")
        self._mark(self.axes.yaxis, "axis")
        self._mark(self._figure.text(1 - _RIGHT / WIDTH, 6 / HEIGHT, x_title, ha="right"), "axis-title")
        self._mark(self._figure.text(0, 1 - TEXT_HEIGHT / HEIGHT, y_title), "axis-title")

    def spread(self, points: Sequence[Point]) -> list[Point | None]:
        """Where to draw dots so that none covers another, as large as allows that; None for one with no room."""
        wanted, to_data = [_moved(self.axes.transData, point) for point in points], self.axes.transData.inverted()
        for size in _DOT_SIZES:
            self._dot_size, placed = size, side_by_side(wanted, size, (_LEFT, WIDTH - _RIGHT))
            if all(placed):
                break
        return [
            spot and (point if spot == place else (_moved(to_data, spot)[0], point[1]))
            for point, place, spot in zip(points, wanted, placed, strict=True)
        ]

    def dot(self, point: Point, shape: Shape, classes: str, href: str, title: str) -> None:
        """Written as SVG at once: an artist for each of hundreds of dots would cost more than all the rest."""
        x, y = _moved(self.axes.transData, point)
        # The tables hold the same links, so the keyboard is spared a stop at every dot.
        link = Element("a", {"class": f"dot {classes}", "href": href, "tabindex": "-1"})
        SubElement(link, "title").text = one_line(title)
        outline = _OUTLINES[shape].format(r=self._dot_size / 2, d=self._dot_size)
        SubElement(link, "path", {"d": outline, "transform": f"translate({x:.1f} {HEIGHT - y:.1f})"})
        self._dots.append(link)

    def line(self, points: Sequence[Point], classes: str) -> None:
        (line,) = self.axes.plot(*zip(*points, strict=True), clip_on=False, zorder=3)
        self._mark(line, f"line {classes}")

    def labelled_line(
        self, line: Sequence[Point], named: Sequence[tuple[Point, str]], dots: Sequence[Point], classes: str
    ) -> None:
        """A line, and a name for each of some points where there is room among the dots."""
        self.line(line, classes)
        to_units, to_data = partial(_moved, self.axes.transData), partial(_moved, self.axes.transData.inverted())
        placer = LabelPlacer((_LEFT, _BOTTOM, WIDTH, HEIGHT - _TOP), map(to_units, dots), list(map(to_units, line)))
        for point, name in named:
            text = one_line(name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…")
            if spot := placer.place(to_units(point), text):
                x, y = to_data(spot.anchor)
                label = self.axes.text(x, y, text, ha="right" if spot.leftwards else "left", va="center", zorder=5)
                self._mark(label, f"label {classes}")
                if spot.leader_end:
                    self.line([point, to_data(spot.leader_end)], f"leader {classes}")

    def svg(self, description: str) -> Markup:
        out = io.BytesIO()
        FigureCanvasSVG(self._figure).print_svg(out, metadata={"Date": None})  # type: ignore[no-untyped-call]
        drawing = ElementTree.fromstring(out.getvalue())
        svg = Element("svg", {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "role": "group", "aria-label": one_line(description)})
        svg.extend(self._unstyled(group) for group in drawing if group.tag.endswith("}g"))
        svg.extend(self._dots)
        return Markup(ElementTree.tostring(svg, encoding="unicode"))

    def _mark(self, artist: Artist, classes: str) -> None:
        artist.set_gid(f"mark-{len(self._classes)}")
        self._classes.append(classes)

    def _unstyled(self, source: Element) -> Element:
        attributes = {name.rpartition("}")[2]: " ".join(value.split()) for name, value in source.items()}
        element = Element(source.tag.rpartition("}")[2], attributes)
        element.text = source.text if element.tag == "text" else None
        element.extend(map(self._unstyled, source))
        style = element.attrib.pop("style", "")
        if "text-anchor:" in style:
            element.set("text-anchor", style.partition("text-anchor:")[2].partition(";")[0].strip())
        name = element.attrib.pop("id", "") if element.tag == "g" else ""
        if name.startswith("mark-"):
            element.set("class", self._classes[int(name.removeprefix("mark-"))])
        return element


@contextmanager
def canvas(name: str, x_title: str, y_title: str) -> Iterator[Canvas]:
    """`name` keeps the ids inside this chart apart from those of other charts on the page."""
    # The defaults are restated so that a user's matplotlibrc cannot change a release.
    settings: dict[Any, Any] = {key: value for key, value in rcParamsDefault.items() if key != "backend"}
    settings |= {"svg.fonttype": "none", "svg.hashsalt": name, "text.parse_math": False}
    with rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser's fonts draw the text, not ours.
        yield Canvas(x_title, y_title)


def _moved(transform: Transform, point: Point) -> Point:
    x, y = transform.transform(point)
    return float(x), float(y)
