"""The animals that keep low to the ground: Dimetrodon, the snake and the crocodile."""

from art.animals.expressions import bright_eye, fangs, open_mouth
from art.kit import CHEEK, MOUTH, OUTLINE, TONGUE, Drawing, Tones, moved


def dimetrodon() -> Drawing:
    """Teeth, 4 legs. Smooth skin. The sail is round and banded, with no rays, unlike a fin."""
    tones = Tones("#3dbfa6", "#1d7f7c", "#d2f7e4")
    d = Drawing("dimetrodon", tones)
    # Sail
    with d.inside("62,260 50,170 72,80 148,28 226,66 260,160 250,250", "#8f5ac8"):
        d.patch("86,260 76,174 94,98 150,58 208,88 234,166 226,250", "#c08be0")
        d.patch("112,260 104,184 118,126 152,98 190,122 206,180 200,250", "#ecc9f5")
    # Far legs
    leg = "130,300 144,336 138,368 146,381! 184,381! 189,369 174,357! 180,330 172,296"
    d.part(moved(leg, -6, 0), tones.dark)
    d.part(moved(leg, 138, 0), tones.dark)
    # Mouth
    with d.inside("268,210! 378,206! 366,250 366,286! 272,276!", MOUTH):
        d.patch("268,246 290,244 308,260 308,284 270,278", TONGUE)
    fangs(d, "318,280 319,258", "362,286 361,262", width=19)
    fangs(d, "294,214 294,240", "314,214 314,241", "367,210 366,238", width=20)
    fangs(d, "341,212 339,264", width=30)
    # Head, body and tail
    with d.inside(
        "266,216! 320,220 372,214 388,192 378,160 342,142 304,122 262,128 236,164 212,204 150,208"
        " 90,232 48,246 24,230 12,196! 11,254 36,296 96,318 170,326 240,316 284,300! 330,307"
        " 366,304 375,291 362,280 322,275 286,254",
        tones.body,
    ):
        d.patch("70,316 150,298 230,288 270,276 320,292 390,290 330,340 150,350", tones.light)
    # Near legs
    near = "84,276 58,296 52,330 60,352 52,372 60,387! 102,387! 108,375 93,361! 92,330 114,306"
    for dx in (0, 146):
        d.part(moved(near, dx, 0), tones.body, joined=True)
        d.lines(moved("76,386 73,376", dx, 0), moved("91,386 88,376", dx, 0))
    d.lines("257,222 262,213 272,209", width=OUTLINE)
    bright_eye(d, 292, 176, 20, gaze=(-0.15, -0.22))
    d.lines("270,152 282,143 298,143", width=5)
    d.dot(246, 200, 11, CHEEK)
    d.dot(364, 180, 5)
    return d


def titanoboa() -> Drawing:
    """Scales, teeth. No limbs."""
    tones = Tones("#b5cf3f", "#628a28", "#f4f7c0")
    d = Drawing("titanoboa", tones)
    # Lower coil and tail
    with d.inside(
        "70,300 180,296 280,304 330,308 358,288 372,244! 388,296 372,352 310,382 180,388 56,382"
        " 13,342",
        tones.body,
    ):
        d.patch("0,364 180,372 320,364 390,320 350,400 20,400", tones.light)
        d.scales(" ".join(f"{x},346" for x in range(46, 320, 36)), "338,332")
    # Upper coil
    with d.inside("88,232 170,226 254,232 290,270 260,310 170,318 78,310 46,270", tones.body):
        d.patch("30,294 170,302 300,292 280,330 50,330", tones.light)
        d.scales(" ".join(f"{x},278" for x in range(80, 280, 36)), "206,248 242,248")
    # Neck and head
    with d.inside(
        "104,246 78,196 76,126 112,60 172,24 240,14 306,32 350,70 352,120 322,166 268,184 214,170"
        " 180,150 158,166 162,204 190,240",
        tones.body,
        joined=True,
    ):
        d.patch(
            "170,250 140,204 140,154 176,128 230,130 290,124 370,100 300,230 200,250", tones.light
        )
        d.scales(
            "148,56 184,56", "130,86 166,86", "106,116 142,116", "108,148", "104,180", "120,212"
        )
    with open_mouth(d, "220,104! 278,114 340,102! 318,148 276,166 238,146", (280, 176, 26)):
        d.teeth("230,107 278,114 330,105", 4, 31)
    forked_tongue = ("292,158 326,172 356,166 380,152", "356,166 380,180")
    d.lines(*forked_tongue, width=16)
    d.lines(*forked_tongue, colour=TONGUE, width=8)
    d.lines("211,108 217,99 227,96", width=OUTLINE)
    for x, y, r in ((296, 54, 19), (248, 60, 23)):
        bright_eye(d, x, y, r, gaze=(0.08, 0.05), pupil=0.72)
    d.dot(196, 112, 11, CHEEK)
    d.dot(312, 88, 4)
    d.dot(332, 84, 4)
    return d


def sarcosuchus() -> Drawing:
    """Scales, teeth, 4 legs."""
    tones = Tones("#4fa06a", "#24603f", "#dcefb8")
    d = Drawing("sarcosuchus", tones)
    # Far legs
    leg = "116,290 124,330 120,364 128,377! 166,377! 171,365 156,353! 160,326 158,286"
    d.part(leg, tones.dark)
    d.part(moved(leg, 142, -10), tones.dark)
    # Armour along the tail and back
    for x, y in ((66, 86), (68, 120), (76, 154), (102, 176), (136, 172)):
        d.dot(x, y, 16, tones.dark, OUTLINE)
    # Mouth
    d.part("216,176! 376,156! 368,190 368,218! 226,214!", MOUTH)
    fangs(d, "288,220 288,192", "326,220 326,190", width=18)
    fangs(d, "268,176 268,208", "307,174 307,212", "348,168 349,214", width=27)
    # Far eye
    d.dot(250, 112, 27, tones.body, OUTLINE)
    bright_eye(d, 253, 110, 16, gaze=(0.2, -0.1))
    # Head, body and tail
    with d.inside(
        "214,182! 290,182 366,172 388,148 380,116 352,108 330,126 292,130 254,124! 242,96 212,84"
        " 182,98 168,136 154,176 116,186 80,166 66,118 68,74 84,32! 40,66 14,130 14,206 40,274"
        " 100,312 180,320 258,310 292,282 300,250! 362,244 379,228 366,215 306,216 250,207",
        tones.body,
    ):
        d.patch(
            "80,310 150,292 214,280 244,236 310,232 390,228 320,330 150,340",
            tones.light,
        )
        d.scales(
            "44,108",
            "36,140",
            "44,172",
            "42,204 78,204 114,204 150,204",
            "60,234 96,234 132,234 168,234",
            "114,264 150,264",
        )
    # Near legs
    near = "74,268 50,290 46,324 52,348 44,368 52,383! 94,383! 100,371 85,357! 84,326 104,300"
    for dx in (0, 144):
        d.part(moved(near, dx, 0), tones.body, joined=True)
        d.lines(moved("68,382 65,372", dx, 0), moved("83,382 80,372", dx, 0))
    d.lines("205,188 210,179 220,175", width=OUTLINE)
    bright_eye(d, 210, 120, 21, gaze=(0.2, -0.1))
    d.dot(186, 168, 11, CHEEK)
    d.dot(360, 132, 5)
    return d


DRAWINGS = (dimetrodon, titanoboa, sarcosuchus)
