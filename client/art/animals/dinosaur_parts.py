"""Limbs, claws and feathers that several dinosaurs share."""

import cmath
import math
from typing import NamedTuple

from art.kit import (
    Drawing,
    Outline,
    Point,
    moved,
    points,
    tube,
)

CLAW = "#b3c3d4"

CLAWED_ARM = (
    "2,-16 30,-8 50,-13 68,-31 94,-32! 73,-11! 92,-9 108,7! 74,9! 84,22 83,42! 54,17 28,21 -8,16"
)
ARM = (
    "2,-16 30,-8 52,-13 66,-29 77,-30 79,-20 71,-10! 89,-9 96,-1 89,7 72,8! 82,19 80,29 69,28"
    " 54,15 28,21 -8,16"
)


class Pose(NamedTuple):
    """Places an outline that is drawn about (0, 0): a mouth's corner, a shoulder, a root.

    `turn` is in degrees, clockwise. `stretch` lengthens only what lies ahead, such as a snout.
    """

    x: float
    y: float
    size: float = 1
    turn: float = 0
    stretch: float = 1

    def __call__(self, outline: Outline) -> list[Point]:
        return [Point(complex(*self.xy(p.at.real, p.at.imag)), p.sharp) for p in points(outline)]

    def xy(self, x: float, y: float) -> tuple[float, float]:
        at = complex(x * self.stretch if x > 0 else x, y)
        at *= cmath.rect(self.size, math.radians(self.turn))
        return self.x + at.real, self.y + at.imag


def chain(*outlines: Outline) -> list[Point]:
    """Several stretches as one outline."""
    return [point for outline in outlines for point in points(outline)]


def pillar(x: float, width: float = 44) -> list[Point]:
    """The shin and foot of a four-legged animal, from back to front."""
    r = width / 2
    return moved(f"{2 - r},350 {-r},375 {7 - r},387! {r - 7},387! {r},375 {r - 2},352", x, 0)


def far_pillars(d: Drawing, *xs: float, width: float = 44, top: float = 280) -> None:
    """Whole dark legs, drawn before the body."""
    for x in xs:
        back, front = f"{x - width / 2 - 2},{top}", f"{x + width / 2 - 4},{top}"
        d.part(chain(back, moved(pillar(x, width), 0, -6), front), d.tones.dark)


def toes(d: Drawing, *xs: float) -> None:
    """Two plain lines on each near foot."""
    d.lines(*(f"{x + dx},386 {x + dx},376" for x in xs for dx in (-7, 7)))


def cone(spine: Outline, width: float) -> list[Point]:
    """A straight point from root to tip, in far fewer bytes than a tube."""
    root, tip = (point.at for point in points(spine))
    side = (tip - root) / abs(tip - root) * 0.5j * width
    middle = (root + tip) / 2
    return [
        Point(root - side, True),
        Point(middle - side * 0.7),
        Point(tip, True),
        Point(middle + side * 0.7),
        Point(root + side, True),
    ]


def claw(d: Drawing, spine: Outline, width: float) -> None:
    """A big curved claw: grey and unbanded, so that it is no horn or tusk."""
    d.part(tube(spine, width, 0), CLAW)


def feathers(d: Drawing, fill: str, *poses: Pose) -> None:
    """Outlined, round-tipped feathers with a shaft: no tufts of fur."""
    for pose in poses:
        d.part(pose("0,-10 40,-16 64,0 40,16 0,10"), fill, joined=True)
        d.lines(pose("16,0 46,0"), width=3)
