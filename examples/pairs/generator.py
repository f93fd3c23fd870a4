"""Prints an input for the seed in the first argument."""

import random
import sys

random.seed(int(sys.argv[1]))
count = random.randint(20, 60)
print(count)
print(*(random.randint(1, 100) for _ in range(count)))
