"""library.py LIBRARY: finds a maze's doors through ctypes, with no compiled glue."""
import ctypes as c
import sys


def struct(**fields):
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


Allocator = struct(resize=c.c_void_p, context=c.c_void_p)
Grid = struct(rows=c.c_int, cols=c.c_int, codes=c.c_char_p, wide=c.c_bool, code_count=c.c_uint32)
Cell = struct(row=c.c_uint16, col=c.c_uint16)
Door = struct(cells=c.POINTER(Cell), count=c.c_size_t, middle=Cell)
Doors = struct(items=c.POINTER(Door), count=c.c_size_t)
# The rules are only passed along here, so ample room stands for their fields.
Rules = struct(room=c.c_uint64 * 128)

mazed = c.CDLL(sys.argv[1])
mazed.mazed_version.restype = mazed.mazed_status_text.restype = c.c_char_p
mazed.mazed_system_allocator.restype = Allocator
mazed.mazed_workspace_create.restype = c.c_void_p
mazed.mazed_default_rules.restype = Rules


def check(status):
    if status != 0:
        sys.exit(mazed.mazed_status_text(status).decode())


grid = Grid(3, 5, b"#..##" b"#...." b"##.##", False, 128)
prices = (c.c_double * 128)()
prices[ord(".")] = 1
rules = mazed.mazed_default_rules(prices)
allocator = mazed.mazed_system_allocator()
workspace = c.c_void_p(mazed.mazed_workspace_create(allocator))
terrain, doors = c.c_void_p(), Doors()
check(mazed.mazed_terrain_create(
    workspace, allocator, c.byref(grid), c.byref(rules), c.byref(terrain)))
check(mazed.mazed_find_doors(workspace, terrain, c.byref(doors)))
print(f"{mazed.mazed_version().decode()}: {doors.count} doors,",
      *(door.count for door in doors.items[:doors.count]))
mazed.mazed_terrain_destroy(terrain)
mazed.mazed_workspace_destroy(workspace)
