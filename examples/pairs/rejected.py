"""A wrong solution: it forgets that the two numbers may be equal."""

input()
numbers = sorted(set(map(int, input().split())))
print(sum(numbers[-2:]))
