"""Exits with 0 if the input is valid."""

import sys

count, line = sys.stdin.read().splitlines()
numbers = [int(word) for word in line.split(" ")]
assert 2 <= int(count) == len(numbers) <= 100
assert all(1 <= number <= 100 for number in numbers)
