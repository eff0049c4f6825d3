"""Draws docs/performance.svg from the table in docs/performance.md."""
import html
import math
import pathlib
import re

DOCS = pathlib.Path(__file__).resolve().parents[2] / "docs"
LEFT, DECADE, LINE, TOP = 440, 115, 24, 50
LONGEST = 1000


def comparisons():
    """Each row that sets mazed against another product: its label, typical and worst ratio."""
    for line in (DOCS / "performance.md").read_text().splitlines():
        cells = [cell.strip(" *") for cell in line.split("|")[1:-1]]
        ratios = [float(cell[:-1].replace(",", "")) for cell in cells[3:5]
                  if re.fullmatch(r"[\d.,]+×", cell)]
        if ratios and "bare" not in cells[1]:
            yield f"{cells[0]} ({cells[1]})".replace("`", ""), ratios[0], ratios[-1]


def x_of(ratio):
    return round(LEFT + DECADE * math.log10(min(ratio, LONGEST)))


def draw(rows):
    bottom = TOP + LINE * len(rows)
    yield (f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 860 {bottom + 30}" '
           'font-family="sans-serif" font-size="13" fill="#222">')
    yield '<rect width="100%" height="100%" fill="#fff"/>'
    yield ('<text x="16" y="26" font-size="15">How many times faster mazed is '
           '(logarithmic; the mark is the worst input)</text>')
    for ratio in (1, 10, 100, LONGEST):
        yield f'<path d="M{x_of(ratio)} {TOP - 6}V{bottom}" stroke="#ccc"/>'
        yield f'<text x="{x_of(ratio)}" y="{bottom + 18}" text-anchor="middle">{ratio:,}×</text>'
    for number, (label, typical, worst) in enumerate(rows):
        y = TOP + LINE * number
        yield f'<text x="{LEFT - 64}" y="{y + 13}" text-anchor="end">{html.escape(label)}</text>'
        yield f'<path d="M{LEFT} {y + 8}H{x_of(typical)}" stroke="#8f89f2" stroke-width="14"/>'
        yield f'<path d="M{x_of(worst)} {y - 1}v18" stroke="#222" stroke-width="2"/>'
        yield f'<text x="{max(x_of(typical), LEFT) + 6}" y="{y + 13}">{typical:,g}×</text>'
    yield "</svg>\n"


(DOCS / "performance.svg").write_text("\n".join(draw(list(comparisons()))))
