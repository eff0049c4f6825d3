"""Point-to-point routes against Warthog and a branch-free BFS."""
import json
import math
import os
import pathlib

import numpy as np

import grids
from harness import HERE, Row, as_file, mazed, mean_row, program, run

MAPS = pathlib.Path(os.environ.get("MAPS", HERE.parents[2] / "shared" / "data" / "movingai"))
WARTHOG = os.environ.get("WARTHOG")
SCENARIOS = 200


def read_map(path):
    rows = path.read_bytes().split()[7:]
    cells = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    return (~np.isin(cells, list(b".GS"))).astype(np.uint8)


def sample_scenarios(path):
    """Evenly spaced through the file, which goes from short to long."""
    lines = [line.split() for line in path.read_text().splitlines()[1:] if line.strip()]
    return [lines[i * len(lines) // SCENARIOS] for i in range(SCENARIOS)]


def warthog(algorithm, map_path, scenarios):
    """Its own search time in ms, the best of three, and the lengths that it found."""
    text = "version 1\n" + "".join("\t".join(words) + "\n" for words in scenarios)
    times = []
    with as_file(text.encode()) as path:
        for _ in range(3):
            output = run(WARTHOG, "--alg", algorithm, "--scen", path, "--map", map_path, text=True)
            header, *table = (line.split("\t") for line in output.splitlines())
            times.append(sum(float(row[header.index("nanos")]) for row in table) / 1e6)
    return min(times), [float(row[header.index("pcost")]) for row in table]


def batch_times(server, grid, pairs, neighbors):
    """`solve` for the routes with the grid posted, then kept; the work of the index; the costs."""
    queries = [{"op": "paths", "entry": entry, "exits": [end], "format": "waypoints"}
               for entry, end in pairs]
    fields = {"neighbors": neighbors, "queries": queries}
    cells = grids.as_packed(grid)
    posted, reply = server.solve("batch", grids.body(cells, **fields))
    first = server.post("batch", grids.body(cells, keep=True, **fields))
    by_id = json.dumps({"grid_id": json.loads(first.body)["grid_id"], **fields})
    before = server.cpu_ms()
    server.settle()
    indexing = first.solve + server.cpu_ms() - before
    server.warm_up("batch", by_id)
    kept, again = server.solve("batch", by_id)
    costs, kept_costs = (
        [sum(path["cost"] for path in result["paths"]) for result in one["results"]]
        for one in (reply, again))
    assert costs == kept_costs
    return posted, kept, indexing, costs


def maps_with_scenarios():
    for path in sorted(MAPS.glob("*.map")):
        scenarios = sample_scenarios(path.with_suffix(".map.scen"))
        pairs = [([int(s[5]), int(s[4])], [int(s[7]), int(s[6])]) for s in scenarios]
        yield path, scenarios, pairs


def diagonal():
    if not WARTHOG or not MAPS.is_dir():
        print("Skipped: set WARTHOG to a warthog-jps program and MAPS to Moving AI maps.")
        return
    posted_rows, kept_rows = [], []
    with mazed("--workers", 1) as server:
        for path, scenarios, pairs in maps_with_scenarios():
            grid = read_map(path)
            posted, kept, indexing, costs = batch_times(server, grid, pairs, 8)
            peer = {name: warthog(name, path, scenarios) for name in ("jps", "jps2", "jps2+")}
            assert all(math.isclose(a, b, rel_tol=1e-4) for a, b in zip(costs, peer["jps"][1]))
            posted_rows.append(Row(f"200 routes, {path.stem}, posted", "Warthog", posted,
                                   min(peer["jps"][0], peer["jps2"][0]), "ms", 1))
            kept_rows.append(Row(f"200 routes, {path.stem}, kept", "Warthog", kept,
                                 min(peer["jps2"][0], peer["jps2+"][0]), "ms", 2))
            yield posted_rows[-1]
            yield kept_rows[-1]
            yield Row(f"index, {path.stem}", "a second a million cells", indexing,
                      max(grid.size, 1e6) / 1000, "ms", 1)
    yield mean_row("200 routes, posted, mean", "Warthog", posted_rows, 3)
    yield mean_row("200 routes, kept, mean", "Warthog", kept_rows, 5)


def queue_bfs(grid, pairs):
    text = "".join(f"{entry[0]} {entry[1]} {end[0]} {end[1]}\n" for entry, end in pairs)
    with as_file(grid.tobytes()) as path:
        runs = [run(program("queue_bfs"), path, *grid.shape, input=text, text=True).split()
                for _ in range(3)]
    return min(float(ms) for ms, _ in runs), int(runs[0][1])


def straight():
    with mazed("--workers", 1) as server:
        for path, _, pairs in maps_with_scenarios():
            grid = read_map(path)
            posted, _, _, costs = batch_times(server, grid, pairs, 4)
            theirs, steps = queue_bfs(grid, pairs)
            assert sum(costs) == steps
            yield Row(f"200 routes, {path.stem}, posted, 4 neighbours", "branch-free BFS", posted,
                      theirs, "ms", 1)
        for family in grids.FAMILIES:
            for side in (1001, 4001):
                grid = grids.make(family, side)
                ends = grids.corner_to_corner(grid)
                ours, reply = server.solve("paths", grids.body(
                    grids.as_packed(grid), format="moves", **ends))
                theirs, steps = queue_bfs(grid, [(ends["entry"], ends["exits"][0])])
                assert reply["paths"][0]["steps"] == steps
                yield Row(f"one route, {side:,}² {family}, 4 neighbours", "branch-free BFS", ours,
                          theirs, "ms", 1)


PARTS = {"diagonal": diagonal, "straight": straight}
