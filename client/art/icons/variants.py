"""The ways to play, as the host picks them."""

from art.icons.cards import dino_card, paw
from art.icons.family import HEART
from art.icons.icon import (
    BLUE,
    BROWN,
    CREAM,
    GREEN,
    GREY,
    ORANGE,
    RED,
    SKIN,
    YELLOW,
    Icon,
    starred,
)
from art.icons.jungle import track
from art.icons.nest import twigs
from art.kit import CHEEK, Drawing, Tones, moved


def hand(d: Icon, fill: str, cuff: str) -> None:
    """An open hand, fingers up."""
    d.part(
        "150,340! 112,292 62,226 56,196 84,190 126,226! 108,130 104,76 126,60 146,78 166,164!"
        " 170,90 176,38 198,24 218,42 220,162! 240,96 256,58 280,54 290,80 270,180! 298,138"
        " 322,120 340,140 318,200 296,276 262,340!",
        fill,
    )
    d.box(134, 330, 144, 56, 18, cuff)


def basic() -> Drawing:
    d = Icon("variant-basic")
    with d.placed(156, 156, turn=-10):
        d.box(76, 76, 248, 248, 34, ORANGE.body)
        with d.placed(184, 170, 0.42):
            paw(d, CREAM)
    with d.placed(268, 264, 0.68, -28):
        hand(d, SKIN, BLUE.body)
    d.lines("322,96 344,62", "350,128 384,114", colour=YELLOW.dark, width=14)
    return d


def turtle() -> Drawing:
    d = Icon("variant-turtle")
    leg = "62,260 56,322 66,340! 114,340! 124,324 122,260"
    d.part("50,240 10,276! 60,278", GREEN.body)
    for dx in (0, 128):
        d.part(moved(leg, dx, 0), GREEN.body)
        d.ink(moved("82,338 82,327", dx, 0), moved("100,338 100,327", dx, 0))
    d.part(
        "240,230 276,200 278,144 316,108 364,116 390,160 376,204 340,222 314,262 250,282",
        GREEN.body,
    )
    with d.inside("34,256! 48,160 100,98 162,82 228,108 270,174 282,256!", BROWN.body):
        d.patch("128,136! 190,136! 212,182! 190,222! 128,222! 106,182!", BROWN.light)
        d.lines(
            "128,136! 190,136! 212,182! 190,222! 128,222! 106,182! 128,136! 104,90",
            "190,136 216,90",
            "212,182 280,182",
            "106,182 30,182",
            "128,222 112,260",
            "190,222 206,260",
            colour=BROWN.dark,
            width=8,
        )
    d.box(24, 248, 268, 34, 17, BROWN.light)
    d.eye(332, 152, 23)
    d.ink("340,190 356,193 371,185")
    d.dot(308, 190, 12, CHEEK)
    return d


def kangaroo() -> Drawing:
    tones = Tones("#dc9455", "#a05c32", "#fbe0b8")
    d = Icon("variant-kangaroo", tones)
    d.part("236,84 222,44 232,10! 258,38 262,80", tones.dark)
    with d.inside(
        "212,90! 182,58 176,14! 218,34 240,70! 276,72 310,96 346,110 350,138 316,158 268,166!"
        " 280,210 300,268 282,330 220,356 150,350 80,368 12,346! 72,326 114,276 148,216 196,176"
        " 202,130",
        tones.body,
    ):
        d.patch("268,168 236,200 216,270 220,360 320,340 310,220", tones.light)
        d.patch("218,78 198,56 194,38! 214,54", CHEEK)
    # The joey, in the pouch
    d.part(
        "274,236! 264,212 268,192! 288,206 294,222! 306,204 322,198! 322,216 316,230! 344,248"
        " 340,270 300,284 266,268",
        tones.body,
    )
    d.bead_eye(304, 248, 8)
    d.dot(343, 254, 7)
    d.part("232,266! 276,280 322,272! 312,322 270,350 224,340", tones.light, joined=True)
    d.part(
        "156,268 132,306 146,350 144,376 158,388! 282,388! 288,372 268,360 204,354! 226,316"
        " 212,274",
        tones.body,
        joined=True,
    )
    d.part("198,204 212,238 242,250 256,236 238,222 230,198", tones.body, joined=True)
    d.eye(262, 108, 21)
    d.dot(344, 118, 11)
    d.ink("284,138 298,143 314,141")
    d.dot(236, 142, 11, CHEEK)
    return d


def cheetah() -> Drawing:
    d = Icon("variant-cheetah", YELLOW)
    coat = "#f9be3c"
    d.lines("20,344 110,344", "150,344 190,344", "122,108 190,108", colour=GREY.body, width=12)
    d.limbs("104,184 56,168 30,126 44,80", fill=coat, width=18)
    d.limbs("124,230 104,280! 62,306", "256,230 282,280! 322,306", fill=YELLOW.dark, width=24)
    with d.inside(
        "260,150 200,164 140,152 94,168 78,210! 50,234 18,244 12,266 34,274 82,260 130,246 190,238"
        " 250,254 310,252 352,270 380,272 386,250 358,234 316,208",
        coat,
    ):
        d.patch("130,252 190,222 260,238 250,270", YELLOW.light)
        for x, y in ((116, 186), (150, 180), (184, 190), (218, 186), (104, 220), (138, 214)):
            d.dot(x, y, 9, BROWN.dark)
        for x, y in ((66, 246), (240, 214), (282, 228), (322, 234)):
            d.dot(x, y, 7, BROWN.dark)
    for x, y in ((256, 74), (346, 72)):
        d.oval(x, y, 22, 22, YELLOW.dark)
    with d.inside("302,66 354,84 376,134 358,182 304,202 250,184 230,134 250,86", coat):
        d.oval(308, 178, 42, 34, YELLOW.light, edge="none")
        for x, y in ((286, 88), (306, 98), (324, 86), (250, 152), (360, 152)):
            d.dot(x, y, 6, BROWN.dark)
    for x in (278, 334):
        d.bead_eye(x, 126, 13)
    d.oval(308, 154, 8, 4, BROWN.dark)
    d.lines("284,170 297,178 308,166! 319,178 332,170", width=6)
    return d


def together() -> Drawing:
    """A big dino and a little one, who share a nest."""
    d = Icon("variant-together")
    d.oval(200, 246, 174, 40, BROWN.dark)
    for plate in ("48,110 20,66! 76,62", "42,170 10,132! 50,104", "44,226 12,194! 44,164"):
        d.part(plate, ORANGE.body)
    d.part(
        "44,300! 40,200 46,100 86,44 146,40 200,62 222,102 200,140 146,154! 166,220 176,310!",
        GREEN.body,
    )
    d.bead_eye(128, 88, 16)
    d.ink("146,118 168,126 192,118")
    d.dot(96, 132, 14, CHEEK)
    d.part(
        "346,300! 348,220 334,164 286,144 236,158 206,190 220,224 262,238! 250,310!", ORANGE.body
    )
    d.bead_eye(280, 182, 14)
    d.ink("230,200 244,208 260,205")
    with d.placed(200, 220):
        twigs(d)
    with d.placed(298, 72, 0.36, 12):
        d.part(HEART, RED.body)
    return d


def dinos_basic() -> Drawing:
    """Two covered cards, and one that shows a track."""
    d = Icon("variant-dinos-basic")
    for x, turn in ((106, -14), (294, 14)):
        with d.placed(x, 210, 0.5, turn):
            dino_card(d)
    with d.placed(200, 192, 0.62):
        d.box(50, 10, 300, 380, 44, CREAM)
        with d.placed(200, 200, 0.66):
            track(d, BROWN.dark)
    return d


def dinos_expert() -> Drawing:
    """The same, but the card shows the empty bush, and has an expert's star."""
    d = Icon("variant-dinos-expert")
    for x, turn in ((106, -14), (294, 14)):
        with d.placed(x, 230, 0.5, turn):
            dino_card(d)
    with d.placed(200, 216, 0.62):
        d.box(50, 10, 300, 380, 44, CREAM)
        d.part(
            "110,310! 80,280 88,232 122,216! 132,164 200,136 268,164 278,216! 312,232 320,280"
            " 290,310!",
            GREEN.body,
        )
        d.lines("200,300 200,210", "156,234 200,276! 244,234", colour=GREEN.dark, width=14)
    d.part(starred(290, 96, 82), YELLOW.body)
    return d


DRAWINGS = (basic, turtle, kangaroo, cheetah, together, dinos_basic, dinos_expert)
