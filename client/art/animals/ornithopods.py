"""The duckbill and its older cousin, both on all fours."""

from art.animals.dinosaur_faces import (
    BLOCK,
    Mouth,
    Teeth,
    beak_tips,
    blush,
    laughing_eye,
    open_eye,
)
from art.animals.dinosaur_parts import (
    CLAW,
    Pose,
    chain,
    far_pillars,
    pillar,
    toes,
)
from art.kit import OUTLINE, Drawing, Tones


def parasaurolophus() -> Drawing:
    """Beak, teeth, scales, 4 legs. The crest is blunt and has no bands: no horn."""
    tones = Tones("#9d6df0", "#5c34b0", "#e6d8ff")
    d = Drawing("parasaurolophus", tones)
    head = Pose(262, 134, 0.86)
    far_pillars(d, 138, 260, width=40, top=262)
    mouth = Mouth(
        head,
        "86,60 48,58 14,36",
        "-4,-4! 40,4 86,2",
        top=Teeth(BLOCK, (22, 24, 24), (0.14, 0.98)),
        bottom=Teeth(BLOCK, (18, 18), (0.04, 0.64)),
    )
    mouth.gape(d)
    with d.inside(
        chain(
            head("46,84 90,90 126,84 141,62! 116,57"),
            mouth.lips,
            head("124,9 149,4! 142,-24 114,-36"),
            "340,92 320,74 294,48 246,22 188,12 132,20 100,40 99,64 122,72 156,58 196,58 220,76"
            " 222,122 212,168 188,196 140,196 96,212 64,230 32,224 11,196! 12,248 26,282 48,304!",
            pillar(76, 46),
            "104,320! 140,324 177,320!",
            pillar(200, 38),
            "223,318! 268,302 290,264 282,226 280,199!",
        ),
        tones.body,
    ):
        d.patch(
            "254,190 280,187 304,195 350,197 300,310 223,330! 225,296! 260,270 256,224", tones.light
        )
        d.patch("104,340! 108,302! 140,305 175,300! 177,340!", tones.light)
        d.patch("250,48 196,30 146,30 116,46 124,54 156,43 200,44", tones.light)
        beak_tips(d, head)
        d.scales(
            "226,150",
            "218,182",
            "132,212 168,212 204,212",
            "42,244 78,242 114,242 150,242 186,242 222,242",
            "60,272 96,272 132,272 168,272 204,272",
        )
    d.lines("104,320 108,300", "177,320 175,298", "223,318 225,296", width=OUTLINE)
    toes(d, 76, 200)
    mouth.dimple(d)
    eye = Pose(*head.xy(16, -48), 17, 180)
    laughing_eye(d, eye)
    d.lines(eye("0.7,-0.3 1.2,-0.8"), eye("0.2,-0.55 0.4,-1.2"), eye("-0.4,-0.5 -0.5,-1.15"))
    d.dot(*head.xy(110, -16), 4)
    blush(d, *head.xy(-24, -14))
    return d


def iguanodon() -> Drawing:
    """Beak, teeth, scales, 4 legs. A thumb spike stands on each front foot."""
    tones = Tones("#cf6a86", "#86304f", "#fbdde2")
    d = Drawing("iguanodon", tones)
    head = Pose(254, 92, 0.9, 8, 1.08)
    far_pillars(d, 124, 280, width=40, top=250)
    mouth = Mouth(
        head,
        "120,38 88,46 48,46 12,24",
        "-8,-10! 36,2 88,0 122,3",
        top=Teeth(BLOCK, (20, 24, 24, 24), (0.1, 0.72)),
        bottom=Teeth(BLOCK, (12, 12), (0.3, 0.7)),
    )
    mouth.gape(d)
    with d.inside(
        chain(
            head("54,77 86,80 118,66 131,36!"),
            mouth.lips,
            head("135,16! 139,-12 122,-42 80,-60 38,-78 2,-86 -32,-70"),
            "214,84 198,126 164,142 120,144 84,166 54,170 30,150 16,112! 9,176 16,240 33,292",
            pillar(60, 48),
            "90,310! 126,315 161,310!",
            pillar(184, 40),
            "208,304! 264,298 303,270 308,230 290,194 282,162",
        ),
        tones.body,
    ):
        d.patch(
            "246,146 266,140 296,154 330,162 330,300 208,320! 210,282! 260,266 276,228 256,182",
            tones.light,
        )
        d.patch("90,330! 95,288! 126,294 159,288! 161,330!", tones.light)
        beak_tips(d, head)
        d.scales(
            "214,136",
            "122,166 158,166 194,166 230,166",
            "32,196 68,196 104,196 140,196 176,196 212,196",
            "50,226 86,226 122,226 158,226 194,226 230,226",
            "68,256 104,256 140,256 176,256",
        )
    d.lines("90,310 95,286", "161,310 159,286", "208,304 210,280", width=OUTLINE)
    toes(d, 60, 184)
    for thumb in (Pose(201, 352), Pose(297, 346)):
        d.part(thumb("-4,-12! 14,-20 31,-38! 27,-4 6,16! -3,5"), CLAW)
    mouth.dimple(d)
    eye = Pose(*head.xy(14, -44), 21, -10)
    open_eye(d, eye, (0.05, 0.16), lid=0.24)
    d.dot(*head.xy(72, -34), 4)
    blush(d, *head.xy(-28, 4))
    return d


DRAWINGS = (parasaurolophus, iguanodon)
