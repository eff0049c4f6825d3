"""Searches that spread over a whole grid: distance maps, costly turns, and both on every board."""
import itertools
import os

import cv2
import numpy as np

import grids
from harness import Row, Server, mazed

BASELINE = os.environ.get("BASELINE")  # the program of release 1.0.0
VAST = 9999
PRICED = {"costs": "values"}


def places_on(grid):
    """Of the largest region of priced cells: the first, one near the middle, and the last."""
    labels = cv2.connectedComponents(np.minimum(grid, 1), connectivity=4)[1].ravel()
    cells = np.flatnonzero(labels == 1 + np.bincount(labels)[1:].argmax())
    middle = np.searchsorted(cells, grid.shape[0] // 2 * grid.shape[1] + grid.shape[1] // 2)
    return [list(divmod(int(cell), grid.shape[1])) for cell in cells[[0, middle, -1]]]


def map_request(family, side, neighbors):
    grid = grids.make(family, side)
    fields = {"entry": [0, 0]}
    if family == "landscape":
        fields = {**PRICED, "entry": places_on(grid)[0]}
    return grids.body(grids.as_packed(grid), neighbors=neighbors, format="none", **fields)


def maps():
    if not BASELINE:
        return
    with mazed("--workers", 1) as server, Server(BASELINE, "--port", 0, "--workers", 1) as old:
        for family, neighbors in itertools.product(("landscape", *grids.FAMILIES), (4, 8)):
            request = map_request(family, 1001, neighbors)
            (ours, reply), (theirs, known) = (one.solve("distances", request)
                                              for one in (server, old))
            assert (reply["reached"], reply["farthest"]) == (known["reached"], known["farthest"])
            yield Row(f"distance map, 1,001² {family}, {neighbors} neighbours", "1.0.0", ours,
                      theirs, "ms", 2 if family == "landscape" else 3)


def vast():
    with mazed("--workers", 1) as server:
        for neighbors in (4, 8):
            times = (server.solve("distances", map_request("landscape", side, neighbors), 3)
                     for side in (VAST, 1001))
            large, small = (ms * 1e6 / reply["reached"] for ms, reply in times)
            yield Row(f"distance map, {VAST:,}² landscape, {neighbors} neighbours",
                      "1.5 times 1,001²", large, 1.5 * small, "ns a cell", 1)
    grid = grids.make("random", VAST)
    for neighbors in (4, 8):
        with mazed() as server:
            ms, reply = server.solve("paths", grids.body(
                grids.as_packed(grid, 1), neighbors=neighbors, turn_cost=2, format="none",
                **grids.corner_to_corner(grid)), 1)
            assert reply["paths"]
            work = f"turn_cost, {VAST:,}² random, {neighbors} neighbours"
            yield Row(work, "the time limit", ms, 10_000, "ms", 1)
            yield Row(work, "1.0.0 with 4", server.peak_memory() / 1e6, 3600, "MB", 2)


def boards_on(grid):
    cells = np.random.default_rng(grids.SEED).choice(np.argwhere(grid), (100, 2)).tolist()
    return {"hexes": {"hex": "odd-r"}, "wrap-around": {"wrap": "both"},
            "100 links": {"links": [{"from": one, "to": other} for one, other in cells]},
            "one-way cells": {"one_way": {"5": "UDR"}}}


def boards():
    with mazed("--workers", 1) as server:
        for side, family in itertools.product((256, 2001), ("landscape", "prices")):
            grid = grids.make(family, side)
            packed, (entry, middle, end) = grids.as_packed(grid), places_on(grid)
            for work, route, fields in (("distance map", "distances", {}),
                                        ("route to the middle", "paths", {"exits": [middle]}),
                                        ("route across", "paths", {"exits": [end]})):
                def time_on(board):
                    return server.solve(route, grids.body(
                        packed, entry=entry, format="none", **PRICED, **fields, **board))[0]
                on_squares = time_on({})
                for name, board in boards_on(grid).items():
                    yield Row(f"{work}, {side:,}² {family}, {name}", "1.5 times squares",
                              time_on(board), 1.5 * on_squares, "ms", 1)


PARTS = {"maps": maps, "vast": vast, "boards": boards}
