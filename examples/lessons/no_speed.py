"""A wrong solution to `jump`: its visited set ignores the speed."""

import sys
from collections import deque

last, _, *rest = map(int, sys.stdin.read().split())
banned = set(rest)

jumps: dict[int, int] = {1: 0}
queue = deque([(1, 0)])
while queue:
    stone, speed = queue.popleft()
    for jump in speed + 1, speed, speed - 1:
        landing = stone + jump
        if jump > 0 and landing <= last and landing not in banned and landing not in jumps:
            jumps[landing] = jumps[stone] + 1
            queue.append((landing, jump))
print(jumps.get(last, -1))
