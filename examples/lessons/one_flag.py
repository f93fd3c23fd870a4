"""A wrong solution to `walls`: it has one visited flag for each cell."""

from collections import deque

rows, columns, limit = map(int, input().split())
grid = [input() for _ in range(rows)]

distances: dict[tuple[int, int], int] = {(0, 0): 1}
queue = deque([(0, 0, 0)])
while queue:
    row, column, broken = queue.popleft()
    for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if 0 <= r < rows and 0 <= c < columns and (r, c) not in distances:
            breaks = broken + int(grid[r][c])
            if breaks <= limit:
                distances[r, c] = distances[row, column] + 1
                queue.append((r, c, breaks))
print(distances.get((rows - 1, columns - 1), -1))
