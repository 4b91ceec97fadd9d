"""The nest that players fill together, and the egg from which a sticker hatches."""

from art.icons.icon import BROWN, GREEN, TEAL, YELLOW, Icon, both, symmetric
from art.kit import WHITE, Drawing, Outline

SHELL = symmetric("200,16 272,52 326,146 342,252 298,350 200,386")
SPOTS = (
    (168, 84, 22),
    (262, 140, 28),
    (116, 160, 18),
    (120, 304, 28),
    (208, 344, 18),
    (286, 300, 24),
)


def twigs(d: Icon) -> None:
    """The near wall of a nest, woven from twigs."""
    d.part(symmetric("200,268 310,254 378,210! 364,284 304,340 200,360"), BROWN.body)
    for twig, fill in (
        ("62,322 150,344 250,326", BROWN.light),
        ("170,352 264,340 356,296", BROWN.body),
        ("24,266 110,306 226,304", BROWN.body),
        ("156,320 270,304 380,250", BROWN.light),
        ("20,216 90,262 196,280", BROWN.light),
        ("150,268 270,268 378,212", BROWN.body),
    ):
        d.limbs(twig, fill=fill, width=14)


def nest() -> Drawing:
    d = Icon("nest")
    d.oval(200, 222, 174, 76, BROWN.dark)
    for twig, fill in (
        ("28,226 66,178 160,146", BROWN.body),
        ("230,146 326,170 372,220", BROWN.body),
        ("40,168 150,164 262,134", BROWN.light),
        ("176,160 270,168 364,160", BROWN.light),
    ):
        d.limbs(twig, fill=fill, width=14)
    d.lines("96,222 140,204 196,202", "190,234 246,216 300,220", colour=BROWN.body, width=8)
    twigs(d)
    d.part("330,164! 326,118 376,92! 374,140", GREEN.body)
    return d


def _shell(d: Icon, outline: Outline) -> None:
    """The egg or a piece of it. Every piece has the spots that it had on the whole egg."""
    with d.inside(outline, WHITE):
        for x, y, r in SPOTS:
            d.dot(x, y, r, TEAL.body)


def egg() -> Drawing:
    d = Icon("egg")
    _shell(d, SHELL)
    return d


def egg_cracked() -> Drawing:
    d = Icon("egg-cracked")
    _shell(d, SHELL)
    d.part(
        "60,216! 108,240! 152,196! 200,240! 248,196! 292,240! 340,216! 292,256! 248,222! 200,268!"
        " 152,222! 108,256!",
        YELLOW.body,
    )
    d.ink("152,196! 172,166! 160,142", "200,268! 218,288! 210,304")
    d.lines(*both("62,84 40,116 28,150"), colour=YELLOW.dark, width=12)
    return d


def egg_open() -> Drawing:
    """The lower half stays where it was, and the space above it is left for the sticker."""
    d = Icon("egg-open")
    with d.placed(84, 116, 0.5, -38):
        _shell(
            d,
            "60,216! 74,146 128,52 200,16 272,52 326,146 340,216! 292,250! 248,208! 200,254!"
            " 152,208! 108,250!",
        )
    d.part(
        "60,216! 104,214! 126,184! 164,214! 200,180! 236,214! 274,184! 296,214! 340,216!"
        " 300,300 100,300",
        TEAL.light,
    )
    _shell(
        d,
        "60,216! 108,256! 152,222! 200,268! 248,222! 292,256! 340,216! 338,276 298,350 200,386"
        " 102,350 62,276",
    )
    for x, y, r in ((232, 112, 52), (330, 56, 38), (344, 152, 28)):
        d.sparkle(x, y, r)
    return d


DRAWINGS = (nest, egg, egg_cracked, egg_open)
