"""The birds. Feathers are smooth and round-tipped, so that they never look like fur."""

from itertools import cycle

from art.animals.dinosaur_faces import FANG, Mouth, Teeth, blush, open_eye
from art.animals.dinosaur_parts import CLAW, Pose, chain
from art.kit import (
    OUTLINE,
    Drawing,
    Outline,
    Point,
    Tones,
    mirrored,
    moved,
    points,
)

SHANK = Tones("#fbd0b0", "#964528", "#ffe6d2")


def archaeopteryx() -> Drawing:
    """Wings, teeth, scales (on the legs), 2 legs. No beak."""
    tones = Tones("#3f9be8", "#2457ad", "#cdeeff")
    d = Drawing("archaeopteryx", tones)
    head = Pose(304, 176, 0.74)
    # Far wing
    _feathers(d, "226,130", "290,14 250,8 210,16", tones.dark, 36)
    _feathers(d, "214,216", "268,58 236,50 204,62", tones.light, 34)
    d.part("204,220 206,160 232,112 260,92 270,112 256,170 240,220", tones.body)
    # Long tail, feathered along both sides
    _feathers(d, "76,320", "10,322 46,386 10,370", tones.dark, 32)
    _feathers(d, "116,294", "42,288 82,360", tones.dark, 32)
    _feathers(d, "160,266", "84,264 120,330", tones.dark, 32)
    for x in (180, 254):
        _scaly_leg(d, x, 262, 387)
    mouth = Mouth(
        head,
        "92,54 52,46 14,24",
        "-4,-6! 40,2 100,-2",
        top=Teeth(FANG, (26, 32, 30), (0.18, 1)),
        bottom=Teeth(FANG, (18, 18), (0.04, 0.6)),
    )
    mouth.gape(d)
    # Head and plump body
    with d.inside(
        chain(
            head("50,68 88,68 106,58!"),
            mouth.lips,
            head("118,-6! 92,-30 54,-48! 30,-80 -14,-92 -56,-70 -74,-24"),
            "236,188 190,206 150,238 104,284 50,340! 112,306 160,296 214,312"
            " 272,298 306,258 314,220!",
        ),
        tones.body,
    ):
        d.patch("290,200 330,214 320,300 220,330 190,304 240,276 262,230", tones.light)
    d.lines("272,238 280,248 290,240", "254,272 263,280 273,272", colour=tones.body)
    # Near wing, with small claws on its wrist
    for claw in ("122,124! 132,104 150,98! 140,128!", "136,140! 150,122 168,120! 152,148!"):
        d.part(claw, CLAW)
    _feathers(d, "130,144", "72,18 32,40 12,80 10,124", tones.dark, 40)
    _feathers(d, "170,196", "26,168 56,206", tones.dark, 40)
    _feathers(d, "186,212", "84,80 60,114 66,156 92,194 126,222", tones.light, 36)
    d.part("212,218 174,166 134,116 110,112 110,144 136,200 180,248", tones.body, joined=True)
    mouth.dimple(d)
    open_eye(d, Pose(*head.xy(-4, -46), 19), (0.1, 0))
    blush(d, *head.xy(-38, 0), 10)
    d.dot(*head.xy(76, -20), 3)
    return d


def argentavis() -> Drawing:
    """Wings, beak, scales (on the legs), 2 legs. No teeth."""
    tones = Tones("#8384a0", "#535370", "#eceef8")
    skin = "#f59aa0"
    d = Drawing("argentavis", tones)
    # Fan tail, short enough to leave the legs clear
    _feathers(d, "200,240", "104,310 296,310 198,322", tones.dark, 40)
    for side in (points, mirrored):
        _feathers(d, side("104,176"), side("16,100 10,152 14,202 42,242"), tones.dark, 44)
        _feathers(d, side("120,180"), side("84,266 128,272"), tones.light, 42)
        d.part(side("180,184 136,170 100,136 62,124 54,146 68,188 104,218 170,238"), tones.body)
    for x in (160, 240):
        _scaly_leg(d, x, 260, 387)
    # Body and collar
    with d.inside("200,140 244,168 262,230 254,280 200,302 144,280 138,230 156,168", tones.body):
        d.lines(
            "170,220 184,234 200,222! 216,234 230,220",
            "184,256 200,270 216,256",
            colour=tones.light,
            width=5,
        )
    d.part("174,160 172,110 160,72 176,32 214,20 250,36 250,70 236,104 227,130 226,160", skin)
    d.part("158,150 172,136 200,146 228,136 242,150 232,178 200,190 168,178", tones.light)
    d.beak(
        "246,30! 294,28 330,52 334,102! 310,80 238,84! 248,58",
        "238,84! 264,100 296,104! 270,124 228,120!",
    )
    d.lines("220,85 229,88 238,84", width=OUTLINE)
    d.eye(210, 56, 21)
    d.dot(270, 50, 4)
    return d


def phorusrhacos() -> Drawing:
    """Beak, wings (small), scales (on the legs), 2 legs. No teeth."""
    tones = Tones("#d9579b", "#93307a", "#ffd6ea")
    d = Drawing("phorusrhacos", tones)
    # Tail, far wing and crest
    _feathers(d, "110,226", "22,226 38,266", tones.dark, 34)
    _feathers(d, "236,200", "338,196 332,236 300,262", tones.light, 36)
    d.part("230,180 272,180 296,192 286,214 262,230 230,226", tones.dark)
    _feathers(d, "206,60", "152,12 132,48 142,86", tones.dark, 30)
    for x in (124, 208):
        _scaly_leg(d, x, 228, 387)
    # Head and body
    with d.inside(
        "226,16 270,28 274,70 254,104 252,136 244,156 248,190 244,232 212,264 154,272 102,258"
        " 78,222 102,184 152,172 182,148 182,112 174,70 190,32",
        tones.body,
    ):
        d.patch("226,150 270,150 260,260 190,290 174,264 212,230", tones.light)
    # Near wing
    _feathers(d, "150,188", "78,90 48,124 48,168", tones.light, 40)
    d.part("190,204 172,172 140,144 112,138 104,162 120,196 160,220", tones.dark)
    d.beak(
        "268,26! 318,20 360,46 374,92 360,140! 338,104 252,98! 266,64",
        "252,98! 286,124 330,134! 296,160 244,148!",
    )
    d.lines("232,98 242,102 252,98", width=OUTLINE)
    d.eye(226, 60, 23)
    d.dot(206, 104, 12, tones.light)
    d.dot(298, 52, 5)
    return d


def _feathers(d: Drawing, root: Outline, tips: Outline, fill: str, width: float) -> None:
    """A fan of feathers from one root, each lying over the one before."""
    [start] = points(root)
    for tip in points(tips):
        span = tip.at - start.at
        ahead = span / abs(span) * width
        side = [(-0.55, 0.5), (-0.14, 0.33)]
        d.part(
            [
                Point(start.at + ahead * 0.25j, True),
                *(Point(tip.at + ahead * complex(back, out)) for back, out in side),
                tip,
                *(Point(tip.at + ahead * complex(back, -out)) for back, out in side[::-1]),
                Point(start.at - ahead * 0.25j, True),
            ],
            fill,
        )


def _scaly_leg(d: Drawing, x: int, hip: int, ground: int) -> None:
    """A leg thick enough to show its scales, with a three-toed foot."""
    foot = "-21,-34 -29,-14 -26,-2 -14,-3 -8,-9! 0,0 11,-1 13,-9! 27,-2 35,-10 29,-22 21,-36"
    outline = [*moved(foot, x, ground), *moved("28,50 22,10 0,0 -22,10 -28,50", x, hip)]
    with d.inside(outline, SHANK.body):
        plumage, d.tones = d.tones, SHANK
        rows = cycle(("0,0", "-17,0 17,0"))
        d.scales(*(moved(next(rows), x, y) for y in range(ground - 38, hip, -28)), size=26)
        d.tones = plumage


DRAWINGS = (archaeopteryx, argentavis, phorusrhacos)
