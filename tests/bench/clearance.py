"""`radius` and `keep_away` against OpenCV's exact distance transform alone."""
import itertools

import cv2
import numpy as np

import grids
from harness import Row, as_file, best_ms, program, run


def posts(side, count):
    """Lone walls, far apart."""
    grid = np.zeros((side, side), np.uint8)
    grid[tuple(np.random.default_rng(grids.SEED).integers(0, side, (2, count)))] = 1
    return grid


def clearance():
    cv2.setNumThreads(1)
    for side, family in itertools.product((256, 2001), ("random", "rooms", "posts", "one post")):
        counts = {"posts": side // 8, "one post": 1}
        grid = posts(side, counts[family]) if family in counts else grids.make(family, side)
        image, distances = 1 - grid, np.empty(grid.shape, np.float32)
        theirs = best_ms(lambda: cv2.distanceTransform(
            image, cv2.DIST_L2, cv2.DIST_MASK_PRECISE, distances), 5)
        with as_file(grid.tobytes()) as path:
            for radius, distance in ((2.5, 0), (side / 4 + 0.3, 0), (1.5, 10), (0, side / 4)):
                ours, left = run(program("clearance"), path, side, side, radius, distance).split()
                assert int(left) == np.count_nonzero(distances > radius)
                work = f"keep_away {distance:.0f}" if distance else f"radius {radius:g}"
                yield Row(f"{work}, {side:,}² {family}", "OpenCV", float(ours), theirs, "ms", 2)


PARTS = {"clearance": clearance}
