"""mazed's `solve` time against other libraries, on one core, with the answers compared."""
import itertools
import math

import cv2
import networkx
import numpy as np
from skimage.graph import MCP_Geometric

import grids
from harness import Row, as_file, best_ms, mazed, mean_row, program, run

IMAGE_SIDES = (701, 4001)


def regions_row(server, grid, neighbors, name):
    image = 1 - grid
    ours, reply = server.solve("regions", grids.body(
        grids.as_packed(grid), neighbors=neighbors, values=[0], format="none",
        max_regions=grid.size))

    def label():
        return cv2.connectedComponentsWithStats(image, connectivity=neighbors)
    assert sorted(label()[2][1:, cv2.CC_STAT_AREA]) == sorted(r["size"] for r in reply["regions"])
    return Row(name, "OpenCV", ours, best_ms(label, 5), "ms", 2)


def flood_row(server, grid, neighbors, name):
    ours, reply = server.solve("flood", grids.body(
        grids.as_packed(grid), neighbors=neighbors, entry=[0, 0], format="mask"))
    copies = [grid.copy() for _ in range(6)]

    def fill():
        return cv2.floodFill(copies.pop(), None, (0, 0), 2, flags=neighbors)[0]
    assert fill() == reply["size"]
    return Row(name, "OpenCV", ours, best_ms(fill, 5), "ms", 3)


def images():
    cv2.setNumThreads(1)
    with mazed("--workers", 1) as server:
        for (work, measure, target), side in itertools.product(
                (("regions", regions_row, 3), ("flood", flood_row, 7)), IMAGE_SIDES):
            rows = [measure(server, grids.make(family, side), neighbors,
                            f"{work}, {side:,}² {family}, {neighbors} neighbours")
                    for family, neighbors in itertools.product(grids.FAMILIES, (4, 8))]
            yield from rows
            yield mean_row(f"{work}, {side:,}², mean", "OpenCV", rows, target)


def distances():
    with mazed("--workers", 1) as server:
        for side, neighbors in itertools.product((701, 2001), (4, 8)):
            prices = grids.make("prices", side)
            name = f"distance map, {side:,}² prices, {neighbors} neighbours"
            ours, reply = server.solve("distances", grids.body(
                grids.as_packed(prices), neighbors=neighbors, costs="values", entry=[0, 0],
                format="none"))
            assert reply["reached"] == prices.size
            costs = prices.astype(np.float64)
            theirs = best_ms(lambda: MCP_Geometric(
                costs, fully_connected=neighbors == 8).find_costs([(0, 0)]), 2)
            yield Row(name, "scikit-image", ours, theirs, "ms", 8)
            with as_file(prices.tobytes()) as path:
                theirs = min(float(run(program("tcod"), path, side, side, neighbors))
                             for _ in range(2 if side < 1000 else 1))
            yield Row(name, "libtcod", ours, theirs, "ms", 2)


def enumeration():
    works = (("open", 5, "dfs", 8512), ("open", 7, "dfs", 10000), ("open", 31, "shortest", 100),
             ("random", 61, "shortest", 100), ("rooms", 47, "shortest", 100))
    with mazed("--workers", 1) as server:
        for family, side, order, count in works:
            grid = grids.make(family, side)
            ours, reply = server.solve("paths/all", grids.body(
                grids.as_packed(grid), order=order, max_paths=count, format="moves",
                **grids.corner_to_corner(grid)))
            graph = networkx.grid_2d_graph(side, side)
            graph.remove_nodes_from(map(tuple, np.argwhere(grid)))
            finder = networkx.all_simple_paths if order == "dfs" else networkx.shortest_simple_paths

            def paths():
                return list(itertools.islice(finder(graph, (0, 0), (side - 1, side - 1)), count))
            found = paths()
            assert len(found) == len(reply["paths"]) == count
            assert order == "dfs" or math.isclose(len(found[-1]) - 1, reply["paths"][-1]["cost"])
            kind = "paths" if order == "dfs" else "cheapest paths"
            yield Row(f"{count:,} {kind}, {side}² {family}", "NetworkX", ours, best_ms(paths, 2),
                      "ms", 50)


PARTS = {"images": images, "distances": distances, "enumeration": enumeration}
