"""Kinds of eyes and teeth, from which each animal gets a face of its own."""

import cmath
import math
from collections.abc import Iterator
from contextlib import contextmanager

from art.kit import DETAIL, MOUTH, OUTLINE, TONGUE, WHITE, Drawing, Outline, Point, points

AMBER = "#f0a030"
HAZEL = "#a8683a"
LEAF = "#6fbf4a"
SKY = "#56b4ee"

# Half of a tooth, from root to tip, as shares of its width and of its length.
BLUNT = ((0.5, 0.0), (0.5, 0.6), (0.3, 0.95))
POINTED = ((0.5, 0.0), (0.36, 0.58))


def bright_eye(
    d: Drawing,
    x: float,
    y: float,
    r: float,
    *,
    gaze: tuple[float, float] = (0.15, 0),
    pupil: float = 0.62,
    iris: str | None = None,
) -> None:
    """An eye with a white. The gaze, right and down, and the pupil are shares of the radius."""
    d.dot(x, y, r, WHITE, DETAIL)
    x, y = x + gaze[0] * r, y + gaze[1] * r
    if iris:
        d.dot(x, y, r * (pupil + 0.22), iris)
    bead_eye(d, x, y, r * pupil)


def bead_eye(d: Drawing, x: float, y: float, r: float) -> None:
    """A dark eye with a glint and no white."""
    d.dot(x, y, r)
    d.dot(x + r * 0.3, y - r * 0.35, r * 0.34, WHITE)


def laughing_eye(d: Drawing, x: float, y: float, r: float) -> None:
    """An eye that is shut in an upward bow."""
    d.lines(_arc(x, y + r / 2, r, 195, 345), width=OUTLINE + 2)


def eyelid(d: Drawing, x: float, y: float, r: float, fill: str) -> None:
    """A calm lid over the top of an eye. It is highest in the middle, so it never looks cross."""
    rim = _arc(x, y, r, 192, 348)
    edge = [rim[-1], Point(complex(x, y - r * 0.46)), rim[0]]
    d.patch([*rim, edge[1]], fill)
    d.lines(rim, edge)


def lashes(d: Drawing, x: float, y: float, r: float) -> None:
    """Three lashes at the back of an eye."""
    d.lines(*zip(_arc(x, y, r, 195, 255, 3), _arc(x, y, r + 10, 190, 250, 3), strict=True))


@contextmanager
def open_mouth(d: Drawing, outline: Outline, tongue: tuple[int, int, int]) -> Iterator[None]:
    """A mouth within a face, with a round tongue. The lips hide the roots of the block's teeth."""
    with d.inside(outline, MOUTH):
        d.dot(*tongue, TONGUE)
        yield


def pegs(d: Drawing, *teeth: str, width: float) -> None:
    """Round-ended teeth for a plant-eater, each given as its root and its tip."""
    _teeth(d, teeth, width, BLUNT)


def fangs(d: Drawing, *teeth: str, width: float) -> None:
    """Pointed teeth, each given as its root and its tip."""
    _teeth(d, teeth, width, POINTED)


def _teeth(
    d: Drawing, teeth: tuple[str, ...], width: float, half: tuple[tuple[float, float], ...]
) -> None:
    for tooth in teeth:
        root, tip = (p.at for p in points(tooth))
        along = tip - root
        across = along / abs(along) * 1j * width
        left = [Point(root + along * deep + across * wide, deep == 0) for wide, deep in half]
        right = [Point(root + along * deep - across * wide, deep == 0) for wide, deep in half]
        outline = [*left, Point(tip, half is POINTED), *right[::-1]]
        d.patch(outline, WHITE)
        d.lines(outline, width=3)


def _arc(x: float, y: float, r: float, start: float, end: float, count: int = 5) -> list[Point]:
    """Points on a circle. The angles are degrees clockwise from the right, so 270 is the top."""
    angles = (start + (end - start) * n / (count - 1) for n in range(count))
    return [Point(complex(x, y) + cmath.rect(r, math.radians(angle))) for angle in angles]
