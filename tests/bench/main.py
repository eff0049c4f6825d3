"""Runs the named parts of the benchmark, or all but the sweep, and prints a Markdown table."""
import sys

import libraries
import routes
import service
import sweep

PARTS = {
    "huge": service.huge,
    "decoding": service.decoding,
    "small": service.small,
    "images": libraries.images,
    "distances": libraries.distances,
    "enumeration": libraries.enumeration,
    "diagonal": routes.diagonal,
    "straight": routes.straight,
    "sweep": sweep.sweep,
}


def figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def main(names):
    if not set(names) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    rows = []
    for name in names or [name for name in PARTS if name != "sweep"]:
        for row in PARTS[name]():
            if not rows:
                print("| Work | Against | mazed | It | Ratio | Target |\n|---|---|--:|--:|--:|--:|")
            rows.append(row)
            print(f"| {row.work} | {row.peer} | {figure(row.ours)} | {figure(row.theirs)} "
                  f"{row.unit} | {figure(row.ratio)}× | {row.target:g}×"
                  f"{'' if row.ratio >= row.target else ' **missed**'} |", flush=True)


main(sys.argv[1:])
