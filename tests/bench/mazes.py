"""One route through mazes of several makes, in blocks and with thin walls."""
import numpy as np

import grids
from harness import Row, mazed
from routes import queue_bfs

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


PARTS = {"mazes": mazes}
