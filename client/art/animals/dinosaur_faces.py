"""Eyes, jaws, teeth and beaks, from which each dinosaur gets a face of its own.

Everything here is placed by a head's `Pose`, whose origin is near the corner of the mouth.
"""

from typing import NamedTuple

from art.animals.dinosaur_parts import Pose, chain
from art.kit import (
    BEAK,
    BEAK_DARK,
    CHEEK,
    DETAIL,
    INK,
    MOUTH,
    OUTLINE,
    TONGUE,
    WHITE,
    Drawing,
    Point,
    moved,
    points,
)

# The kinds of tooth, for `Drawing.tooth_row`.
FANG = "0,-0.3! 0.1,0.45 0.5,1! 0.9,0.45 1,-0.3!"
HOOK = "0,-0.3! 0.1,0.45 0.15,1! 0.8,0.55 1,-0.3!"
LEAF = "0.1,-0.3! 0.02,0.45 0.5,1! 0.98,0.45 0.9,-0.3!"
PEG = "0.03,-0.3! 0.05,0.62 0.5,1 0.95,0.62 0.97,-0.3!"
BLOCK = "0,-0.3! 0.02,0.7 0.25,1 0.75,1 0.98,0.7 1,-0.3!"


class Teeth(NamedTuple):
    """One row: its kind of tooth, each tooth's length, and the share of the lip that it spans."""

    kind: str
    lengths: tuple[float, ...]
    span: tuple[float, float] = (0, 1)


class Mouth(NamedTuple):
    """Two lips and their teeth.

    The lower lip runs from the front to the corner, and the upper lip from the corner to the
    front, so a head's outline takes in `lips` between its chin and its snout.
    """

    head: Pose
    lower: str
    upper: str
    top: Teeth
    bottom: Teeth | None = None

    @property
    def lips(self) -> list[Point]:
        return self.head(chain(self.lower, self.upper))

    def gape(self, d: Drawing) -> None:
        """The inside of jaws that stand open. Draw it before the head."""
        # It reaches a little under both lips, so that the head hides all but its front edge.
        roof, floor = moved(self.upper, 0, -6), moved(self.lower, 0, 6)
        front = Point((roof[-1].at + floor[0].at) / 2 - 5)
        corners = Point(roof[-1].at, True), front, Point(floor[0].at, True)
        d.part(self.head([*roof[:-1], *corners, *floor[1:]]), MOUTH)
        self._fill(d)

    def grin(self, d: Drawing) -> None:
        """A mouth that lies wholly within the face. Draw it after the head."""
        with d.inside(self.lips, MOUTH):
            self._fill(d)

    def dimple(self, d: Drawing) -> None:
        """The crease that turns the corner of the mouth into a smile."""
        corner = points(self.upper)[0].at
        d.lines(self.head(moved("-9,5 -4,-3 6,-6", corner.real, corner.imag)), width=OUTLINE)

    def _fill(self, d: Drawing) -> None:
        back = points(self.lower)[-1].at
        d.patch(self.head(moved("-4,0 16,-3 36,8 40,26 10,20", back.real, back.imag)), TONGUE)
        for lip, row in ((self.lower, self.bottom), (self.upper, self.top)):
            if row:
                lengths = [length * self.head.size for length in row.lengths]
                d.tooth_row(self.head(lip), row.kind, lengths, row.span)


def beak_tips(d: Drawing, head: Pose, x: float = 88) -> None:
    """Colour both jaws yellow from x onwards. Call it within the head's inside().

    The beak then shares the skull's outline, and so seems to grow from it.
    """
    upper_seam = moved("-14,-66! 2,-40 5,-16 -2,22!", x, 0)
    lower_seam = moved("0,26! 0,60 -14,98!", x, 0)
    d.patch(head(chain(upper_seam, "170,52! 170,-66!")), BEAK)
    d.patch(head(chain(lower_seam, "170,98! 170,54!")), BEAK_DARK)
    d.lines(head(upper_seam), head(lower_seam), width=DETAIL)


def open_eye(
    d: Drawing,
    eye: Pose,
    gaze: tuple[float, float] = (0, 0),
    *,
    iris: str = INK,
    lid: float = 0,
    squint: bool = False,
) -> None:
    """An eye whose radius is the pose's size, and whose lids tilt with the pose.

    `gaze` moves the pupil, in radii. `lid` is the share of the eye that the upper lid covers,
    and `squint` pushes a smiling cheek up over its lower edge.
    """
    r = eye.size
    x, y = eye.x + gaze[0] * r, eye.y + gaze[1] * r
    with d.inside(eye("0,-1 0.71,-0.71 1,0 0.71,0.71 0,1 -0.71,0.71 -1,0 -0.71,-0.71"), WHITE):
        d.dot(x, y, r * 0.66, iris)
        if iris != INK:
            d.dot(x, y, r * 0.42)
        d.dot(x + r * 0.22, y - r * 0.16, r * 0.2, WHITE)
        if lid:
            edge = moved("-1.3,0.2! 0,-0.04 1.3,0.2!", 0, 2 * lid - 1)
            d.patch(eye(chain(edge, "1.3,-1.3! -1.3,-1.3!")), d.tones.body)
            d.lines(eye(edge))
    if squint:
        cheek = "-1,0.9! 0,0.6 1,0.9!"
        d.patch(eye(f"{cheek} 0,1.3"), d.tones.body)
        d.lines(eye(cheek), width=5)


def button_eye(d: Drawing, eye: Pose) -> None:
    """A dark, shining eye with no white round it."""
    d.dot(eye.x, eye.y, eye.size)
    d.dot(*eye.xy(0.28, -0.34), eye.size * 0.34, WHITE)
    d.dot(*eye.xy(-0.34, 0.38), eye.size * 0.15, WHITE)


def laughing_eye(d: Drawing, eye: Pose) -> None:
    """An eye shut with joy."""
    d.lines(eye("-1,0.4 -0.6,-0.35 0,-0.6 0.6,-0.35 1,0.4"), width=8)


def brow(d: Drawing, eye: Pose, width: float = 6, colour: str = INK) -> None:
    """An arch over the eye. Turn the pose against the clock for a kind look."""
    d.lines(eye("-0.8,-1.35 0,-1.62 0.75,-1.4"), colour=colour, width=width)


def lashes(d: Drawing, eye: Pose) -> None:
    """Three lashes at the back of an open eye."""
    d.lines(eye("-1,-0.2 -1.45,-0.35"), eye("-0.8,-0.6 -1.2,-0.95"), eye("-0.45,-0.9 -0.7,-1.35"))


def blush(d: Drawing, x: float, y: float, r: float = 11) -> None:
    """A pink cheek."""
    d.dot(x, y, r, CHEEK)
