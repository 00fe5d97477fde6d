"""Draw docs/speed.svg from the first table of docs/speed.md, where the figures stand."""

import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
ROW = re.compile(r"^\| ([^|]+) \| ([\d,.]+) \| ([\d,.]+) \| [\d.]+ \|$", re.MULTILINE)
LEFT, LONGEST, ROW_HEIGHT = 300, 360, 46


def chart(page: str) -> str:
    """Each pair of bars has its own scale, since the times span three orders of magnitude."""
    rows = ROW.findall(page.split("\n## ")[1])
    shapes = []
    for number, (label, theirs, ours) in enumerate(rows):
        top, whole = 12 + number * ROW_HEIGHT, float(theirs.replace(",", ""))
        shapes.append(f'<text x="10" y="{top + 21}">{escape(label.replace("`", ""))}</text>')
        for y, seconds, colour, who in (
            (top, theirs, "#b0b7bf", "the original"),
            (top + 17, ours, "#3b78b5", "ours"),
        ):
            width = round(LONGEST * float(seconds.replace(",", "")) / whole)
            shapes += [
                f'<rect x="{LEFT}" y="{y}" width="{width}" height="15" fill="{colour}"/>',
                f'<text x="{LEFT + width + 6}" y="{y + 12}">{seconds} s, {who}</text>',
            ]
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" width="820"'
            f' height="{len(rows) * ROW_HEIGHT + 12}" font-family="sans-serif" font-size="13">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    (DOCS / "speed.svg").write_text(chart((DOCS / "speed.md").read_text(encoding="utf-8")))
