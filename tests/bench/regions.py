"""Labelling against OpenCV, and floods and regions on each board against plain squares."""
import base64
import itertools

import cv2
import numpy as np

import grids
from harness import Row, best_ms, mazed, mean_row


def labels_row(server, grid, neighbors, name):
    ours, reply = server.solve("regions", grids.body(
        grids.as_packed(grid), neighbors=neighbors, values=[0], format="none", labels="packed"), 3)
    packed = reply["labels"]
    found = np.frombuffer(base64.b64decode(packed["data"]), f"<u{packed['bits'] // 8}")
    image, expected = 1 - grid, np.empty(grid.shape, np.int32)
    theirs = best_ms(lambda: cv2.connectedComponents(image, expected, neighbors), 5)
    renamed = np.zeros(reply["count"] + 1, np.int32)
    renamed[found] = expected.ravel()
    assert reply["count"] == expected.max() and np.array_equal(renamed[found], expected.ravel())
    return Row(name, "OpenCV", ours, theirs, "ms", 1)


def labels():
    cv2.setNumThreads(1)
    with mazed("--workers", 1) as server:
        for side in (701, 2001):
            rows = [labels_row(server, grids.make(family, side), neighbors,
                               f"labels, {side:,}² {family}, {neighbors} neighbours")
                    for family, neighbors in itertools.product(grids.FAMILIES, (4, 8))]
            yield from rows
            yield mean_row(f"labels, {side:,}², mean", "OpenCV", rows, 2)


def joining():
    """No board may be a cliff."""
    side = 2000
    cells = np.random.default_rng(grids.SEED).integers(1, side, (200, 2)).tolist()
    boards = {"hexes": {"hex": "odd-r"}, "seams": {"wrap": "both"}, "blocked": {"blocked": cells},
              "links": {"links": [{"from": a, "to": b} for a, b in zip(cells[::2], cells[1::2])]},
              "thin walls": {"sides": {"walls": "URDL"}}}
    grid = grids.as_packed(grids.make("random", side))
    with mazed("--workers", 1) as server:
        for route, fields in (("flood", {"entry": [0, 0]}), ("regions", {})):
            def solve_ms(board):
                return server.solve(route, grids.body(grid, format="none", **fields, **board))[0]
            plain = solve_ms({})
            for name, board in boards.items():
                yield Row(f"{route}, {side:,}², {name}", "squares", solve_ms(board), plain, "ms",
                          0.5)


PARTS = {"labels": labels, "joining": joining}
