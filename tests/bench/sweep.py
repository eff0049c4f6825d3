"""Every route, option, grid form and reply format at three sizes, split into its phases."""
import gzip
import json
import os
import subprocess
import time

import numpy as np

import grids
from harness import MAZED, as_file, mazed, program

SIDES = [int(side) for side in os.environ.get("SIDES", "31 1001 9999").split()]
ONLY = os.environ.get("ONLY", "")
SHAPES = os.environ.get("SHAPES", "open random rooms maze spiral comb checkerboard").split()
SPELLED_UP_TO = 4_000_000  # cells; longer spellings of more would pass --max-body


def options(grid):
    """Name, route, fields, and the same work's name in the library program."""
    rows, cols = grid.shape
    ends = {**grids.corner_to_corner(grid), "format": "moves"}
    start = {"entry": [0, 0]}
    middle = [int(n) for n in np.unravel_index(
        grid.size // 2 + cols // 2 + np.argmin(grid.flat[grid.size // 2 + cols // 2:]), grid.shape)]
    many = np.random.default_rng(grids.SEED).integers(0, grid.shape, (5000, 2)).tolist()
    yield "shortest", "paths", ends, "paths"
    yield "shortest 8", "paths", {**ends, "neighbors": 8}, "paths8"
    yield "cut", "paths", {**ends, "neighbors": 8, "corners": "cut"}, None
    yield "border", "paths", {"entry": middle, "format": "moves", "max_paths": 10}, None
    yield "border 8", "paths", {"entry": middle, "format": "none", "neighbors": 8}, None
    for search in ("bfs", "dfs", "dfs_stack"):
        yield search, "paths", {**ends, "search": search}, "dfs" if search == "dfs" else None
    yield "trace", "paths", {**ends, "search": "bfs", "trace": True}, None
    for form in ("cells", "waypoints"):
        yield form, "paths", {**ends, "format": form}, None
    exits = {**start, "exits": many, "max_paths": 5000, "format": "none"}
    yield "5,000 exits", "paths", exits, None
    yield "5,000 exits, closest", "paths", {**exits, "closest": True}, None
    yield "5,000 exits, dfs", "paths", {**exits, "search": "dfs"}, None
    yield "costs", "paths", {**ends, "costs": {"1": 5}}, None
    yield "blocked", "paths", {**ends, "blocked": many[:min(rows, cols) // 4]}, None
    yield "turn_cost", "paths", {**ends, "turn_cost": 2}, None
    yield "smooth", "paths", {**ends, "smooth": True}, None
    yield "agent_size", "distances", {"exits": "border", "agent_size": 3, "format": "none"}, None
    few = {**ends, "max_paths": 10}
    yield "all", "paths/all", few, None
    yield "all, max_steps", "paths/all", {**few, "max_steps": 2 * (rows + cols)}, None
    yield "all, cheapest", "paths/all", {**few, "order": "shortest"}, None
    for form in ("none", "mask", "runs", "cells"):
        work = "flood" if form == "none" else None
        yield f"flood {form}", "flood", {**start, "format": form}, work
    yield "flood bfs", "flood", {**start, "search": "bfs", "format": "none"}, None
    yield "regions", "regions", {"format": "none"}, "regions"
    yield "regions 8", "regions", {"format": "none", "neighbors": 8, "min_size": 3}, None
    yield "lines", "regions", {"format": "none", "min_line": 3, "max_regions": 100}, None
    yield "labels", "regions", {"format": "none", "labels": True}, None
    yield "distances", "distances", {**start, "format": "none"}, "distances"
    yield "matrix 8", "distances", {**start, "neighbors": 8}, None
    yield "range", "distances", {"entry": middle, "max_cost": 20, "format": "list"}, None
    yield "flow", "distances", {"exits": ends["exits"], "flow": True, "format": "none"}, None


def forms(grid):
    digits = grids.as_digits(grid)
    yield "digits", digits
    yield "digits, spaced", grids.as_digits(grid, b", ")
    yield "gzip", digits
    yield "text rows", grids.as_text_rows(grid)
    yield "one text", grids.as_text_rows(grid).replace(b'","', b"\\n")[1:-1]
    yield "flat", b'{"width":%d,"height":%d,"data":[%s]}' % (
        grid.shape[1], grid.shape[0], digits[2:-2].replace(b"],[", b","))
    yield "1 bit", grids.as_packed(grid, 1)
    yield "8 bits", grids.as_packed(grid, 8)
    if grid.size > SPELLED_UP_TO:
        return
    distinct = np.random.default_rng(grids.SEED).permutation(grid.size).reshape(grid.shape)
    yield "32 bits", grids.as_packed(grid, 32)
    yield "32 bits, all different", grids.as_packed(distinct, 32)
    yield "emoji", grids.as_text_rows(grid).replace(b".", "⬜".encode()).replace(b"#", "🧱".encode())
    yield "emoji, escaped", grids.as_spelled(grid, ["⬜", "🧱"])
    yield "indented", grids.as_spelled(grid, [0, 1], indent=2)
    yield "long strings", grids.as_spelled(grid, ["floor" * 40, "wall" * 50])
    yield "all different numbers", json.dumps(distinct.tolist()).encode()
    yield "all different fractions", json.dumps((distinct / 7).tolist()).encode()
    yield "all different strings", json.dumps(
        [[f"tile{n}" for n in row] for row in distinct.tolist()]).encode()


def command_ms(route, request):
    with as_file(request) as path:
        start = time.perf_counter()
        subprocess.run([MAZED, "solve", route, path], stdout=subprocess.DEVNULL)
        return (time.perf_counter() - start) * 1000


def library_ms(work, grid, repeats):
    with as_file(grid.tobytes()) as path:
        done = subprocess.run([program("library"), work, path, *map(str, (*grid.shape, repeats))],
                              capture_output=True)
    return float(done.stdout or "nan")


def report(server, name, grid, route, request, work=None):
    if ONLY not in name:
        return
    zipped = name.endswith("gzip")
    sent = gzip.compress(request, 1) if zipped else request
    repeats = 3 if grid.size < 1e7 else 1
    reply = min((server.post(route, sent, {"Content-Encoding": "gzip"} if zipped else {})
                 for _ in range(repeats)), key=lambda one: one.ms)
    others = [library_ms(work, grid, repeats) if work else float("nan"),
              command_ms(route, request) if work or grid.size < 1e7 else float("nan")]
    outcome = "" if reply.status == 200 else json.loads(reply.body)["code"]
    times = (reply.ms, reply.decode, reply.solve, reply.encode, *others)
    print(f"{name:<44}", *(f"{ms:10.3f}".replace("nan", "  -") for ms in times),
          f"{reply.solve * 1e6 / grid.size:8.2f} {len(request) / 1e6:8.2f}",
          f"{len(reply.body) / 1e6:8.2f} {outcome}", flush=True)


def sweep():
    print(f"{'ms':<44}", *(f"{name:>10}" for name in (
        "HTTP", "decode", "solve", "encode", "library", "command")), " ns/cell    MB in   MB out")
    sizes = [(shape, side, side) for side in SIDES for shape in SHAPES]
    with mazed() as server:
        for shape, rows, cols in [*sizes, ("open", 1, 65535), ("open", 65535, 1)]:
            grid = grids.make(shape, rows, cols)
            cells = grids.as_packed(grid, 1)
            label = f"{rows}x{cols} {shape}: "
            for name, route, fields, work in options(grid):
                report(server, label + name, grid, route, grids.body(cells, **fields), work)
            if shape == "random" or rows != cols:
                for name, cells in forms(grid):
                    request = grids.body(cells, entry=[0, 0], format="none")
                    report(server, label + name, grid, "flood", request)
    return ()


PARTS = {"sweep": sweep}
