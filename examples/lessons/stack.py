"""A wrong solution to `maze`: it uses a stack where BFS needs a queue."""

rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]

distances: dict[tuple[int, int], int] = {(0, 0): 1}
stack = [(0, 0)]
while stack:
    row, column = stack.pop()
    for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if 0 <= r < rows and 0 <= c < columns and grid[r][c] == "1" and (r, c) not in distances:
            distances[r, c] = distances[row, column] + 1
            stack.append((r, c))
print(distances.get((rows - 1, columns - 1), -1))
