"""The body traits. The trait is big and bright; the creature that wears it is pale grey."""

from art.icons.icon import (
    BLUE,
    BROWN,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    TEAL,
    Icon,
    both,
    symmetric,
)
from art.kit import CHEEK, MOUTH, TONGUE, Drawing, mirrored, moved, points, shaggy

PALE = GREY.light


def arms_2() -> Drawing:
    d = Icon("trait-arms_2", RED)
    arm = "160,256 108,272 72,248 70,160"
    fingers = ("66,146 28,110", "68,140 58,78", "76,140 100,82", "82,160 120,136")
    for flip in (False, True):
        with d.placed(200, 200, flip=flip):
            d.lines(*fingers, width=24 + 2 * d.line)
            d.lines(arm, width=42 + 2 * d.line)
            d.oval(72, 152, 38, 38, RED.body)
            d.lines(*fingers, colour=RED.body, width=24)
            d.lines(arm, colour=RED.body, width=42)
    d.part(symmetric("200,206 246,222 264,280 268,340 246,378 200,386"), PALE)
    d.oval(200, 190, 56, 54, PALE)
    d.face(200, 184, 22)
    return d


def tentacles() -> Drawing:
    d = Icon("trait-tentacles", PINK)
    for spine in (
        *both("156,130 116,182 64,204 28,172 34,124 62,108"),
        *both("170,140 146,228 108,292 58,306 34,276 50,250"),
        "200,140 206,220 190,290 196,348 240,370 274,348 268,318",
    ):
        d.tentacle(spine, 54)
    d.part(symmetric("200,14 260,36 284,96 266,148 200,168"), PALE)
    d.face(200, 94, 32)
    return d


def legs_2() -> Drawing:
    d = Icon("trait-legs_2", TEAL)
    leg = (
        "104,160 104,230 96,290 88,352 82,376 94,388! 182,388! 188,366 170,346 146,338!"
        " 150,290 160,230 168,160"
    )
    for dx in (0, 126):
        d.part(moved(leg, dx, 0), TEAL.body)
        d.ink(moved("138,386 135,370", dx, 0), moved("162,386 158,369", dx, 0))
    d.part(
        "14,96! 70,128 140,110 206,100! 226,42 278,16 330,36 374,56 382,98 352,126 312,134!"
        " 306,196 266,234 190,242 110,230 48,180",
        PALE,
    )
    d.bead_eye(290, 62, 15)
    d.ink("310,98 330,106 352,100")
    d.dot(270, 102, 14, CHEEK)
    return d


def legs_4() -> Drawing:
    """A puppy on four sturdy legs."""
    d = Icon("trait-legs_4", ORANGE)
    leg = "0,210! 0,300 -4,364 8,386! 66,386! 72,368 56,350! 58,290 62,210!"
    for x in (22, 114, 206, 298):
        d.part(moved(leg, x, 0), ORANGE.body)
        d.ink(moved("30,384 29,371", x, 0), moved("50,384 48,371", x, 0))
    d.limbs("56,170 30,130 36,84", fill=PALE, width=20)
    d.part("16,200 44,144 120,130 220,126 320,134 364,188 350,236 200,244 44,240", PALE)
    d.part("216,96 242,42 296,30 338,62 378,82 384,126 346,160 280,168 232,146", PALE)
    d.part("258,44 220,42 190,86 190,138 222,142 250,98", GREY.body)
    d.bead_eye(302, 86, 15)
    d.dot(376, 92, 14)
    d.ink("314,126 334,136 356,130")
    d.dot(284, 128, 14, CHEEK)
    return d


def legs_6_plus() -> Drawing:
    d = Icon("trait-legs_6_plus", BLUE)
    legs = ("160,176 88,140! 64,62! 36,52", "160,226 76,208! 44,244! 24,244")
    for leg in (*legs, "164,270 104,296! 84,366! 54,374"):
        d.limbs(*both(leg), fill=BLUE.dark, width=22)
    d.oval(200, 240, 62, 104, PALE)
    d.lines("160,226 200,236 240,226", "162,276 200,286 238,276", colour=GREY.body, width=8)
    d.oval(200, 116, 62, 56, PALE)
    d.face(200, 108, 24)
    return d


def fur() -> Drawing:
    d = Icon("trait-fur", BROWN)
    for x in (112, 288):
        d.oval(x, 62, 34, 34, PALE)
    left = [
        *shaggy("200,346 120,344 46,326", 3, 40)[:-1],
        *shaggy("46,326 46,220 86,106 140,58", 5, 24),
        *points("166,44! 160,18! 186,32!"),
    ]
    coat = [*left, *points("200,10!"), *mirrored(left)[:0:-1]]
    with d.inside(coat, BROWN.body), d.placed(200, 200, 1.6):
        d.fur("138,206 136,252 180,254 224,254 268,252 266,206")
    d.part(
        "134,112! 160,126! 172,98! 196,122! 214,96! 232,124! 266,110! 274,160 250,202 200,216"
        " 150,202 126,160",
        PALE,
    )
    d.face(200, 156, 31)
    return d


def scales() -> Drawing:
    d = Icon("trait-scales", GREEN)
    with d.inside(
        "290,100 220,106 160,144 110,172 58,152 26,84! 12,190 40,298 116,368 230,384 330,354"
        " 376,270 366,170",
        GREEN.body,
    ):
        d.scales(
            "30,156 174,156 246,156",
            "66,216 138,216 210,216 282,216 354,216",
            "30,276 102,276 174,276 246,276 318,276 390,276",
            "66,336 138,336 210,336 282,336 354,336",
            size=60,
        )
    d.oval(306, 96, 76, 68, PALE)
    d.face(310, 90, 28)
    return d


def wings() -> Drawing:
    d = Icon("trait-wings", PURPLE)
    arm = "184,230 134,170 106,40! 48,92 16,190 14,330"
    sail = f"{arm}! 42,290 76,322! 102,290 132,318! 154,290 184,300!"
    for flip in (False, True):
        with d.placed(200, 200, flip=flip), d.inside(sail, PURPLE.light):
            d.lines("102,60 76,180 76,322", "104,60 114,200 132,318", colour=PURPLE.dark, width=9)
            d.lines(arm, colour=PURPLE.body, width=52)
    d.oval(200, 268, 48, 66, PALE)
    d.oval(200, 184, 56, 52, PALE)
    d.face(200, 178, 22)
    return d


def fins() -> Drawing:
    d = Icon("trait-fins", BLUE)
    with d.placed(200, 200, 1.5):
        d.fin(
            "188,168 180,116 154,76! 220,90 272,166", "208,150 202,124 190,104", "236,148 220,120"
        )
        d.fin(
            "164,196 124,152 76,136! 88,172 102,202! 88,232 76,268! 124,252 164,210",
            "136,192 120,174 102,162",
            "136,212 120,230 102,242",
        )
    d.part("122,202 170,162 250,136 334,150 386,204 340,256 250,272 170,246", PALE)
    with d.placed(200, 200, 1.5):
        d.fin(
            "208,220! 188,264 164,324! 226,300 256,256 250,222 230,212",
            "214,244 204,270 192,296",
            "236,242 230,264 218,282",
        )
    d.bead_eye(326, 190, 13)
    d.ink("332,220 348,224 364,218")
    return d


def teeth() -> Drawing:
    d = Icon("trait-teeth")
    d.part(symmetric("200,16 300,36 368,104 388,206 362,308 292,370 200,386"), PALE)
    for x in (146, 254):
        d.bead_eye(x, 76, 17)
    mouth = symmetric("200,128 286,118 340,128 358,186 340,276 284,338 200,358")
    with d.inside(mouth, MOUTH):
        d.oval(200, 330, 100, 78, TONGUE, edge="none")
        with d.placed(200, 234, 2):
            d.teeth("258,244 200,261 142,244", 3, 36)
            d.teeth("126,142 200,147 274,142", 4, 48)
    return d


def beak() -> Drawing:
    d = Icon("trait-beak")
    d.part("110,80 172,98! 150,212! 160,296! 104,312 38,280 12,196 40,112", PALE)
    d.beak(
        "168,92! 260,90 346,136 390,222! 280,200 138,212! 162,156",
        "138,212! 230,246 346,270! 262,314 156,298! 152,254",
    )
    d.ink("112,204 122,212 138,212")
    d.dot(222, 138, 9)
    d.bead_eye(100, 158, 19)
    d.dot(70, 216, 17, CHEEK)
    return d


def horns() -> Drawing:
    d = Icon("trait-horns")
    d.part(symmetric("200,196 276,216 304,280 280,356 200,386"), PALE)
    with d.placed(200, 200, 2):
        for spine in both("170,214 132,178 128,108"):
            d.horn(spine, 42)
    d.face(200, 298, 36)
    return d


DRAWINGS = (
    arms_2,
    tentacles,
    legs_2,
    legs_4,
    legs_6_plus,
    fur,
    scales,
    wings,
    fins,
    teeth,
    beak,
    horns,
)
