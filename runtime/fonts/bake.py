"""Extracts the outlines of the bundled font from a TrueType file. Needs fontTools.

    python3 bake.py DejaVuSans.ttf regular.bin
    python3 bake.py DejaVuSans-Bold.ttf bold.bin

The output is a run of little-endian 16-bit words, which src/canvas/baked_font.rs reads:
units per em, ascent, descent; then for each glyph its character, its advance and its steps.
A step is a code (0 end of glyph, 1 move, 2 line, 3 quadratic curve, 4 close) and its points.
The first glyph stands for missing characters. Lengths are doubled, because TrueType implies
points halfway between others.
"""

import struct
import sys

from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

RANGES = [(0x20, 0x7E), (0xA0, 0x17F), (0x2190, 0x2193), (0x2660, 0x2667)]
SYMBOLS = "–—‘’“”•…€−∞■□▲▶▼◀○●★☆✓✗"


class Steps(BasePen):
    def __init__(self, glyphs, words):
        super().__init__(glyphs)
        self.words = words

    def add(self, code, *points):
        self.words += [code] + [round(2 * value) for point in points for value in point]

    def _moveTo(self, point):
        self.add(1, point)

    def _lineTo(self, point):
        self.add(2, point)

    def _qCurveToOne(self, control, point):
        self.add(3, control, point)

    def _closePath(self):
        self.add(4)


def bake(source, target):
    font = TTFont(source)
    glyphs, names = font.getGlyphSet(), font.getBestCmap()
    codes = {code for low, high in RANGES for code in range(low, high + 1)} | set(map(ord, SYMBOLS))
    words = [2 * font["head"].unitsPerEm, 2 * font["hhea"].ascent, -2 * font["hhea"].descent]
    for code, name in [(0, ".notdef")] + [(code, names[code]) for code in sorted(codes)]:
        words += [code, 2 * glyphs[name].width]
        glyphs[name].draw(Steps(glyphs, words))
        words.append(0)
    with open(target, "wb") as out:
        out.write(struct.pack(f"<{len(words)}h", *words))


if __name__ == "__main__":
    bake(*sys.argv[1:])
