"""Runs the named parts of the benchmark, or all but the sweep, and prints a Markdown table."""
import importlib
import sys

import harness

# A module offers its parts in a dictionary of that name.
PARTS = {name: part
         for file in sorted(harness.HERE.glob("*.py")) if "\nPARTS = " in file.read_text()
         and file.stem != "main"
         for name, part in importlib.import_module(file.stem).PARTS.items()}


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
