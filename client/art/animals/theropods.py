"""The big scaly hunters."""

from art.animals.dinosaur_faces import (
    FANG,
    Mouth,
    Teeth,
    blush,
    brow,
    open_eye,
)
from art.animals.dinosaur_parts import ARM, CLAWED_ARM, Pose, chain
from art.kit import MOUTH, OUTLINE, TONGUE, Drawing, Tones


def tyrannosaurus() -> Drawing:
    """Teeth, scales, 2 legs, 2 arms."""
    tones = Tones("#76c94f", "#348a42", "#e3f5b4")
    d = Drawing("tyrannosaurus", tones)
    # Far leg and far arm
    d.part(
        "190,296 208,334 222,358 220,376 232,387! 290,387! 296,376 284,363 262,357!"
        " 256,324 238,284",
        tones.dark,
    )
    d.part(
        "246,232 280,241 302,235 324,228 331,238 317,249! 333,258 327,270 302,264 278,268 246,262",
        tones.dark,
    )
    # Mouth
    with d.inside("226,96! 372,90! 357,136 358,190! 240,180!", MOUTH):
        d.patch("236,138 262,134 290,148 300,184 250,180", TONGUE)
    d.tooth_row("354,186 314,181 278,167", FANG, (24, 18, 22), (0, 1))
    d.tooth_row("254,108 310,108 366,103", FANG, (24, 38, 28, 40), (0, 1))
    # Head, body and tail
    with d.inside(
        "230,106! 270,109 320,108 368,102 387,80 378,48 346,33 300,29 276,15 238,12 198,30 174,70"
        " 165,120 148,166 118,200 80,212 42,198 13,166! 14,220 40,272 90,306 156,324 214,316"
        " 250,286 262,244 256,204! 298,215 346,214 367,201 360,186 316,181 270,164 242,138",
        tones.body,
    ):
        d.patch(
            "228,190 262,191 300,202 376,198 340,232 280,270 230,340 160,330 196,276 208,224",
            tones.light,
        )
        d.scales(
            "204,58",
            "186,88",
            "168,118 204,118",
            "150,148 186,148",
            "132,178 168,178",
            "42,208 78,208 114,208 150,208 186,208",
            "24,238 60,238 96,238",
            "42,268 78,268",
        )
    # Near leg and near arm
    with d.inside(
        "128,242 102,266 99,304 112,340 104,370 114,387! 178,387! 184,376 172,363 150,357!"
        " 164,332 186,304 186,268",
        tones.body,
        joined=True,
    ):
        d.scales("128,268 164,268", "146,298")
    d.lines("146,386 143,376", "164,386 160,375", "258,386 255,376", "276,386 272,375")
    d.part(
        "222,248 238,274 260,284 284,281 291,292 276,301! 288,314 279,324 256,311 224,300 200,266",
        tones.body,
        joined=True,
    )
    # Face
    d.lines("222,112 227,103 236,99", width=OUTLINE)
    eye = Pose(262, 66, 21, -10)
    open_eye(d, eye, (0.1, -0.08), squint=True)
    brow(d, eye, 10, tones.dark)
    d.lines("350,62 356,54 364,58", width=OUTLINE)
    return d


def carnotaurus() -> Drawing:
    """Horns, teeth, scales, 2 legs, 2 arms."""
    tones = Tones("#f0524f", "#a32238", "#ffd5c4")
    d = Drawing("carnotaurus", tones)
    head = Pose(264, 140, 1.0, 0, 0.98)
    d.part(
        "170,296 198,332 208,360 206,376 218,387! 272,387! 278,376 266,364 242,358! 238,322"
        " 220,284",
        tones.dark,
    )
    d.part(Pose(246, 254, 0.8, 2, 1.2)(ARM), tones.dark)
    d.horn("308,74 342,52 354,10", 38)
    mouth = Mouth(
        head,
        "108,42 60,48 14,26",
        "-8,-14! 36,-2 94,-8",
        top=Teeth(FANG, (18, 22), (0.14, 0.66)),
        bottom=Teeth(FANG, (38, 32, 26), (0, 0.72)),
    )
    mouth.gape(d)
    with d.inside(
        chain(
            head("54,85 100,82 124,62 122,44"),
            mouth.lips,
            head("111,-26 106,-58 78,-80 30,-94 -22,-88 -56,-56 -68,-10"),
            "172,176 128,198 80,196 40,176 11,140! 14,204 42,260 90,300 148,318 204,312 242,282"
            " 256,246 262,210!",
        ),
        tones.body,
    ):
        d.patch(
            "236,196 270,196 314,210 376,206 280,260 220,340 160,324 202,280 214,230", tones.light
        )
        d.scales(
            "200,160",
            "152,202 188,192",
            "30,192",
            "54,220 90,222 126,224 162,230 198,222",
            "74,252",
        )
    with d.inside(
        "122,242 97,262 94,296 108,336 100,370 110,387! 168,387! 174,376 162,364 138,358! 148,328"
        " 174,296 176,264",
        tones.body,
        joined=True,
    ):
        d.scales("120,266 156,266", "136,296")
    d.lines("136,386 133,376", "154,386 150,375", "241,386 238,376", "258,386 254,375")
    d.part(Pose(212, 280, 0.8, 26, 1.05)(ARM), tones.body, joined=True)
    d.horn("244,70 208,52 194,10", 42)
    mouth.dimple(d)
    eye = Pose(*head.xy(30, -44), 21, -8)
    open_eye(d, eye, (-0.16, 0.1))
    brow(d, eye, 7, tones.dark)
    blush(d, *head.xy(-34, -2))
    d.dot(*head.xy(88, -44), 4)
    return d


def spinosaurus() -> Drawing:
    """Teeth, scales, 2 legs, 2 arms. The sail has bands of colour and no rays: no fin."""
    tones = Tones("#5f93b0", "#2c5573", "#d5ebf3")
    d = Drawing("spinosaurus", tones)
    head = Pose(264, 132, 0.76, 0, 1.42)
    d.part(
        "176,310 196,340 208,360 206,376 218,387! 274,387! 280,376 268,363 246,357! 240,330"
        " 224,296",
        tones.dark,
    )
    d.part(Pose(248, 240, 1, 4, 1.15)(CLAWED_ARM), tones.dark)
    with d.inside(
        "58,250! 40,180 44,112 78,58 134,38 190,56 226,104 236,190!",
        "#e8722c",
    ):
        d.patch("78,250 63,170 78,102 134,64 190,96 212,200", "#ffa25c")
        d.patch("100,250 90,176 102,128 136,102 172,126 184,210", "#ffd0a6")
    mouth = Mouth(
        head,
        "98,52 54,52 16,30",
        "-8,-12! 22,2 56,-2 80,4 102,2",
        top=Teeth(FANG, (24, 27, 25, 33), (0.14, 1)),
        bottom=Teeth(FANG, (20, 20, 18), (0.12, 0.8)),
    )
    mouth.gape(d)
    with d.inside(
        chain(
            head("54,80 90,76 106,62"),
            mouth.lips,
            head("117,-12 112,-36 92,-38 60,-40 36,-66 6,-84 -28,-70 -46,-30"),
            "214,152 178,178 130,192 92,218 60,232 30,220 11,190! 10,250 36,298 90,326 150,336"
            " 206,326 244,292 260,242 262,206 274,188!",
        ),
        tones.body,
    ):
        d.patch(
            "246,182 280,178 320,187 380,185 280,240 230,340 160,344 206,294 232,236", tones.light
        )
        d.scales(
            "208,176",
            "118,210 154,206 190,206",
            "28,248 64,250 100,240 136,238 172,238",
            "46,280 82,280",
        )
    with d.inside(
        "126,264 102,284 99,314 109,344 101,370 111,387! 172,387! 178,376 166,363 145,357!"
        " 158,336 179,312 180,286",
        tones.body,
        joined=True,
    ):
        d.scales("124,288 160,288", "140,318")
    d.lines("140,386 137,376", "158,386 154,375", "243,386 240,376", "260,386 256,375")
    d.part(Pose(210, 276, 0.98, 24)(CLAWED_ARM), tones.body, joined=True)
    mouth.dimple(d)
    eye = Pose(*head.xy(6, -46), 21, -12)
    open_eye(d, eye, (0.1, 0.2), lid=0.34)
    d.dot(*head.xy(102, -20), 4)
    blush(d, *head.xy(-28, 2))
    return d


DRAWINGS = (tyrannosaurus, carnotaurus, spinosaurus)
