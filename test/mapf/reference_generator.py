"""openplan-bench's rule for generated problems, on Python's own random numbers.

Arguments: side, agents, density and seeds. Prints, for each seed, one line: the rows of the map,
and then the x and y of each agent's start and goal.
"""

import random
import sys


def regions(free):
    seen = set()
    for cell in sorted(free):
        if cell not in seen:
            region = [cell]
            seen.add(cell)
            for y, x in region:
                fresh = ({(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)} & free) - seen
                seen |= fresh
                region += fresh
            yield region


def generate(side, agents, density, seed):
    stream = random.Random(seed)
    inner = range(1, side - 1)
    while True:
        free = {(y, x) for y in inner for x in inner if not stream.random() < density}
        region = sorted(max(regions(free), key=len, default=[]))
        if len(region) >= 2 * agents:
            break
    cells = stream.sample(region, 2 * agents)
    rows = ["".join(".@"[(y, x) not in free] for x in range(side)) for y in range(side)]
    return rows + [n for s, g in zip(cells, cells[agents:]) for n in (s[1], s[0], g[1], g[0])]


for word in sys.argv[4:]:
    print(*generate(int(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]), int(word)))
