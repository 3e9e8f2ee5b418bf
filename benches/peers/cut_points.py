"""Prints a maze's cut points as rustworkx finds them, and on standard error the seconds that it
took to build and search the graph. Starting Python, reading and printing are not counted."""

import sys
import time

import rustworkx

rows = open(sys.argv[1]).read().split()
width, cells = len(rows[0]), "".join(rows)
floor = [cell for cell, digit in enumerate(cells) if digit == "1"]

start = time.perf_counter()
node = {cell: index for index, cell in enumerate(floor)}
graph = rustworkx.PyGraph(node_count_hint=len(floor))
graph.add_nodes_from(floor)
graph.add_edges_from_no_data([(node[c], node[c + 1]) for c in floor if (c + 1) % width and c + 1 in node])
graph.add_edges_from_no_data([(node[c], node[c + width]) for c in floor if c + width in node])
cuts = [*rustworkx.articulation_points(graph), *rustworkx.isolates(graph)]
print(time.perf_counter() - start, file=sys.stderr)

marks = bytearray(b"0" * len(cells))
for index in cuts:
    marks[floor[index]] = ord("1")
for row in range(0, len(marks), width):
    print(marks[row : row + width].decode())
