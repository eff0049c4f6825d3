"""Mazes of several makes: one route against a branch-free BFS, and kept ones against SGCH."""
import csv
import math
import os
import pathlib
import tempfile

import numpy as np

import grids
from harness import Row, mazed, run
from routes import SCENARIOS, batch_times, queue_bfs

SGCH = os.environ.get("SGCH")
MAKES = {"maze": "backtracker", "prim": "Prim", "wilson": "Wilson", "braided": "braided"}


def make(family, side):
    if family != "braided":
        return grids.make(family, side)
    grid = grids.make("maze", side).copy()
    for walls in (grid[::2, 1::2], grid[1::2, ::2]):
        walls[np.random.default_rng(grids.SEED).random(walls.shape) < 0.05] = 0
    return grid


def with_doors(grid):
    """In an outer wall, at opposite corners."""
    walled = np.pad(grid, 1, constant_values=1)
    walled[0, 1] = walled[-1, -2] = 0
    return walled


def as_masks(grid):
    """With thin walls: 1, 2, 4 and 8 for those above, right of, below and left of a room."""
    walled = np.pad(grid, 1, constant_values=1)
    return (walled[:-1:2, 1::2] | walled[1::2, 2::2] << 1 | walled[2::2, 1::2] << 2
            | walled[1::2, :-1:2] << 3)


def mazes():
    with mazed("--workers", 1) as server:
        for family, name in MAKES.items():
            for side in (1001, 4001):
                grid = make(family, side)
                ends, masks = grids.corner_to_corner(grid), as_masks(grid)
                theirs, steps = queue_bfs(grid, [(ends["entry"], ends["exits"][0])])
                for form, cells, fields, its_steps in (
                        ("in blocks", grid, ends, steps),
                        ("door to door", with_doors(grid), {"entry": [0, 1]}, steps + 2),
                        ("with thin walls", masks,
                         {"sides": {"walls": "URDL"}, **grids.corner_to_corner(masks)}, steps / 2)):
                    ours, reply = server.solve("paths", grids.body(
                        grids.as_packed(cells), format="moves", **fields))
                    assert reply["paths"][0]["steps"] == its_steps
                    yield Row(f"one route, {side:,}² {name} maze, {form}", "branch-free BFS", ours,
                              theirs, "ms", 2)


def widened(grid, width):
    """With corridors of that width between walls of one cell."""
    for axis, size in enumerate(grid.shape):
        grid = np.repeat(grid, np.resize([width, 1], size), axis)
    return grid


def sgch(grid, pairs):
    """Its own search time in ms, the best of three, and the lengths that it found."""
    rows, cols = grid.shape
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        (folder / "index_data").mkdir()
        (folder / "maze.map").write_text(
            f"type octile\nheight {rows}\nwidth {cols}\nmap\n"
            + "".join("".join(".@"[cell] for cell in row) + "\n" for row in grid))
        (folder / "maze.scen").write_text("version 1\n" + "".join(
            f"0 maze.map {cols} {rows} {entry[1]} {entry[0]} {end[1]} {end[0]} 0\n"
            for entry, end in pairs))
        times = []
        for mode in ("-full", "-run", "-run"):
            run(SGCH, mode, "maze.map", "maze.scen", cwd=folder)
            table = list(csv.DictReader((folder / "result.csv").read_text().splitlines()))
            times.append(sum(int(row["time_cost"]) for row in table) / 1e6)
    return min(times), [float(row["path_length"]) for row in table]


def wide_mazes():
    if not SGCH:
        print("Skipped: set SGCH to the program of SGCH-JPD from the GPPC archive.")
        return
    with mazed("--workers", 1) as server:
        for family, width in (("maze", 2), ("prim", 2), ("wilson", 2), ("wilson", 8)):
            grid = widened(make(family, 512 // (width + 1) * 2 - 1), width)
            pairs = np.random.default_rng(grids.SEED).choice(
                np.argwhere(grid == 0), (SCENARIOS, 2)).tolist()
            _, kept, _, costs = batch_times(server, grid, pairs, 8)
            theirs, lengths = sgch(grid, pairs)
            assert all(math.isclose(a, b, rel_tol=1e-6) for a, b in zip(costs, lengths))
            yield Row(f"200 routes, {MAKES[family]} maze with corridors {width} wide, kept", "SGCH",
                      kept, theirs, "ms", 2)


PARTS = {"mazes": mazes, "wide_mazes": wide_mazes}
