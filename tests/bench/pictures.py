"""A picture from file to solved PNG, against OpenCV and scikit-image."""
import pathlib
import tempfile

import cv2
import numpy as np
from skimage.graph import route_through_array

import grids
from harness import MAZED, Row, best_ms, run

SIDE = 4000


def draw(corridor, wall, margin):
    """A maze of about SIDE pixels, and the middles of its top and bottom doors."""
    cells = (SIDE - 2 * margin - wall) // (corridor + wall)
    walls = np.pad(grids.make("maze", 2 * cells - 1), 1, constant_values=1)
    walls[0, 1] = walls[-1, -2] = 0
    widths = np.resize([wall, corridor], len(walls))
    picture = np.pad(255 - 255 * walls.repeat(widths, 0).repeat(widths, 1), margin,
                     constant_values=255)
    inset, last = margin + wall + corridor // 2, len(picture) - 1
    return picture, (margin, inset), (last - margin, last - inset)


def solve_in_python(source, target, margin, entry, end):
    """It is told where the margin and the doors are, and its path is not centred."""
    picture = cv2.imread(source)
    inner = picture[margin:len(picture) - margin, margin:len(picture) - margin]
    costs = np.where(cv2.cvtColor(inner, cv2.COLOR_BGR2GRAY) > 127, 1.0, -1.0)
    path, _ = route_through_array(costs, np.subtract(entry, margin), np.subtract(end, margin),
                                  fully_connected=False, geometric=False)
    inner[tuple(np.transpose(path))] = (0, 0, 255)
    cv2.imwrite(target, picture)


def pictures():
    with tempfile.TemporaryDirectory() as folder:
        source, target = (str(pathlib.Path(folder, name)) for name in ("maze.png", "solved.png"))
        for corridor, wall, margin in ((1, 1, 0), (14, 2, 20)):
            picture, entry, end = draw(corridor, wall, margin)
            cv2.imwrite(source, picture)
            ours = best_ms(lambda: run(MAZED, "solve", source, "-o", target), 3)
            solved = cv2.imread(target)
            assert solved.shape[:2] == picture.shape
            assert all(np.ptp(solved[door]) > 0 for door in (entry, end)), "a door is still grey"
            theirs = best_ms(lambda: solve_in_python(source, target, margin, entry, end), 2)
            yield Row(f"{SIDE:,}² PNG to solved PNG, corridors of {corridor} px",
                      "OpenCV and scikit-image", ours, theirs, "ms", 5)


PARTS = {"pictures": pictures}
