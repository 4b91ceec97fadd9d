"""The heavy plant-eating mammals: the mammoth, the rhinos and their look-alike."""

from art.animals.expressions import HAZEL, bead_eye, bright_eye, laughing_eye, open_mouth, pegs
from art.kit import CHEEK, OUTLINE, Drawing, Tones, moved, points, shaggy


def mammuthus() -> Drawing:
    """Fur, teeth, 4 legs. The mouth is open, as tusks alone pass for horns."""
    tones = Tones("#bd7842", "#7f482c", "#e8b67e")
    d = Drawing("mammuthus", tones)
    # Legs, far then near
    leg = "34,270 38,338 35,373 42,387! 74,387! 81,373 78,338 84,270"
    for dx in (68, 204):
        d.part(moved(leg, dx, -6), tones.dark)
    for dx in (0, 136):
        d.part(moved(leg, dx, 0), tones.body)
        d.lines(moved("51,386 51,376", dx, 0), moved("66,386 66,376", dx, 0))
    # Body
    with d.inside(
        [
            *shaggy("32,280 28,208 52,142 104,100 170,78", 8, 15),
            *points("270,150"),
            *shaggy("286,226 286,276", 2, 10),
            *shaggy("284,280 220,292 130,294 36,284", 8, 26),
        ],
        tones.body,
    ):
        d.fur("106,140 64,192 120,198 66,252 122,260 176,256")
    d.tusk("292,166 314,194 340,202 360,188 366,164", 26)
    # Head and raised trunk
    d.part(
        [
            *shaggy("176,196 160,130 178,70", 4, 10),
            *points(
                "214,44 258,44 290,70 306,104 324,114 338,98 334,68 338,36 358,18 378,18 383,34"
                " 368,46 368,70 373,106 358,144 324,162 306,166! 306,204"
            ),
            *shaggy("296,236 236,256 178,224", 5, 16),
        ],
        tones.body,
    )
    d.lines("346,82 358,81", "341,113 350,121", colour=tones.dark, width=5)
    # Fringe and ear
    d.part(
        "186,72! 190,46 206,32! 196,20! 218,18 234,24! 238,10! 256,18 266,32! 286,44 294,72!"
        " 274,62! 268,80! 250,64! 234,82! 224,64! 204,80! 204,64!",
        tones.dark,
    )
    with d.inside(
        [*shaggy("194,160 168,172 144,146 148,106", 5, 9), *points("174,92 198,108")], tones.dark
    ):
        d.patch("176,110 187,124 182,148 168,152 161,130", tones.light)
    # Face
    with open_mouth(d, "214,176! 252,184 302,170! 294,212 256,234 226,214", (250, 244, 25)):
        pegs(d, "239,174 238,209", "265,174 265,211", width=26)
    d.lines("206,180 211,172 219,169", width=OUTLINE)
    d.tusk("292,184 304,238 342,260 376,240 388,190", 34)
    bright_eye(d, 258, 122, 20, gaze=(0.14, -0.16), pupil=0.6, iris=HAZEL)
    d.lines("240,98 252,92 266,93", width=5)
    d.dot(224, 148, 12, CHEEK)
    return d


def coelodonta() -> Drawing:
    """Fur, horns, teeth, 4 legs."""
    tones = Tones("#a877b0", "#6b4380", "#ecd3ea")
    d = Drawing("coelodonta", tones)
    # Legs, far then near
    leg = "32,290 35,344 32,374 39,387! 71,387! 78,374 75,344 80,290"
    for dx in (66, 198):
        d.part(moved(leg, dx, -6), tones.dark)
    for dx in (0, 132):
        d.part(moved(leg, dx, 0), tones.body)
        d.lines(moved("48,386 48,376", dx, 0), moved("63,386 63,376", dx, 0))
    # Body, with the shoulder hump
    with d.inside(
        [
            *shaggy("30,298 26,226 56,166 104,132 146,92 200,100", 10, 15),
            *points("260,170"),
            *shaggy("282,298 210,308 120,310 32,302", 8, 25),
        ],
        tones.body,
    ):
        d.fur("140,152 72,212 124,212 60,272 114,274 166,272")
    # Head
    with d.inside(
        [
            *points("218,134 262,138 304,166 352,178 382,202 388,238 372,260! 362,290 330,310"),
            *shaggy("288,312 232,294 196,256 182,200 192,154", 6, 16),
        ],
        tones.body,
    ):
        d.patch("284,250 306,208 344,190 396,190 396,300 300,330", tones.light)
    with d.inside("202,164 180,136 182,102 210,110 228,144", tones.dark, joined=True):
        d.patch("206,148 194,132 194,118 206,125 214,142", tones.light)
    d.horn("292,164 298,130 288,84", 36)
    d.horn("346,186 362,104 334,12", 54)
    with open_mouth(d, "266,234! 312,252 372,250! 352,284 316,295 282,274", (306, 304, 22)):
        pegs(d, "295,238 288,267", width=21)
        pegs(d, "318,244 315,277", "344,244 344,276", width=26)
    d.lines("257,237 264,229 274,227", width=OUTLINE)
    bead_eye(d, 258, 194, 16)
    d.lines("234,176 244,166 260,163", colour=tones.light, width=8)
    d.dot(226, 230, 13, CHEEK)
    d.lines("354,222 361,215 368,222", width=OUTLINE)
    return d


def arsinoitherium() -> Drawing:
    """Horns, teeth, 4 legs. Bare skin."""
    tones = Tones("#f293ac", "#c2557e", "#ffdce0")
    d = Drawing("arsinoitherium", tones)
    # Far legs and tail
    leg = "104,280 109,338 107,368 113,381! 143,381! 149,368 146,338 150,280"
    d.part(leg, tones.dark)
    d.part(moved(leg, 136, 0), tones.dark)
    d.part("50,204 22,190 12,160 18,148 27,156 34,176 60,184", tones.dark)
    # Body, with the near legs
    with d.inside(
        "210,156 140,140 76,156 38,204 32,268 40,340 37,374 44,387! 76,387! 83,374 81,344 90,310!"
        " 130,320 172,314! 176,346 173,374 180,387! 212,387! 219,374 217,344 223,310! 270,296"
        " 280,220",
        tones.body,
    ):
        d.patch("90,322! 96,284! 132,290 170,286! 173,330!", tones.light)
    d.lines("90,310 96,284", "172,314 170,286", width=OUTLINE)
    d.lines("53,386 53,376", "68,386 68,376", "189,386 189,376", "204,386 204,376")
    # Far horn
    d.horn("338,186 364,104 384,20", 60)
    # Head
    with d.inside(
        "216,140 262,142 304,166 352,176 384,204 386,244 372,286 336,316 280,318 218,290 182,236"
        " 184,174",
        tones.body,
    ):
        d.patch("236,310 256,240 310,200 396,196 390,330", tones.light)
    with d.inside("196,176 166,160 156,128 186,124 212,152", tones.body, joined=True):
        d.patch("194,162 176,152 171,138 185,139 198,152", tones.dark)
    d.horn("308,172 290,96 258,12", 62)
    with open_mouth(d, "264,230! 314,240 368,230! 354,278 316,301 278,278", (316, 304, 26)):
        pegs(d, "301,232 301,267", "331,232 331,267", width=28)
    d.lines("255,234 261,225 271,222", width=OUTLINE)
    laughing_eye(d, 240, 194, 20)
    d.dot(222, 230, 15, tones.light)
    d.dot(358, 209, 6)
    return d


def paraceratherium() -> Drawing:
    """Teeth, 4 legs. A rhino's ears, nose, hump and folds keep it from passing for a sauropod."""
    tones = Tones("#aeb4bf", "#737b90", "#e4e6ea")
    d = Drawing("paraceratherium", tones)
    # Far legs, tail and far ear
    leg = "96,230 104,326 100,366 106,381! 142,381! 148,366 142,326 138,230"
    for dx in (0, 144):
        d.part(moved(leg, dx, 0), tones.dark)
    d.lines("44,172 18,190 14,226", width=15)
    d.lines("44,172 18,190 14,226", colour=tones.dark, width=5)
    d.part("240,66 234,36 248,13 268,22 270,46 260,70", tones.dark)
    d.patch("250,56 246,38 252,27 259,36", CHEEK)
    # Neck and barrel body, with the near legs
    with d.inside(
        "226,70 186,104 150,112 116,136 64,146 32,190 30,256 36,326 30,372 36,387! 76,387! 82,372"
        " 79,330 90,266! 130,275 170,268! 175,330 171,372 177,387! 217,387! 223,372 219,330"
        " 226,264! 274,250 294,210 300,150",
        tones.body,
    ):
        d.patch("90,280! 96,246! 130,254 167,248! 170,284!", tones.light)
        d.lines(
            "152,116 138,166 148,214",
            "190,108 190,160 226,208 286,222",
            "84,146 102,182 102,216",
            colour=tones.dark,
            width=OUTLINE,
        )
    d.lines("90,266 96,242", "170,268 165,242", "226,264 230,242", width=OUTLINE)
    for dx in (0, 141):
        d.lines(moved("48,386 48,375", dx, 0), moved("64,386 64,375", dx, 0))
        d.lines(moved("47,326 57,330 67,326", dx, 0), colour=tones.dark)
    # Head, with the long blunt nose of a rhino
    d.part(
        "222,56 258,50 292,74 326,82 358,72 384,96 390,140 376,166! 364,198 326,214 272,194"
        " 222,158 204,104",
        tones.body,
    )
    with d.inside("212,84 184,68 172,34 190,18 218,34 232,64", tones.body, joined=True):
        d.patch("212,66 194,56 189,37 206,42", CHEEK)
    # Face
    d.lines("310,96 304,114 308,132", "326,98 321,112 323,124", colour=tones.dark)
    with open_mouth(d, "274,142! 320,154 374,148! 356,187 324,200 292,181", (310, 208, 21)):
        pegs(d, "318,146 318,182", "346,144 347,181", width=28)
    d.lines("265,146 272,138 281,136", width=OUTLINE)
    bright_eye(d, 266, 104, 18, gaze=(0.14, 0.1), pupil=0.68)
    d.lines("246,83 256,76 268,76", colour=tones.dark, width=5)
    d.dot(240, 136, 12, CHEEK)
    d.lines("354,118 358,107 368,107 370,116", width=OUTLINE)
    return d


DRAWINGS = (mammuthus, coelodonta, arsinoitherium, paraceratherium)
