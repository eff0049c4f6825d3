"""Reads a list of bodies into the generated models, and writes them out again."""
import json
import runpy
import sys

bodies = runpy.run_path("generated/models.py")["Bodies"]
json.dump([bodies.from_dict(each).to_dict() for each in json.load(sys.stdin)], sys.stdout)
