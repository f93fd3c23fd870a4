"""The reference: the two greatest numbers."""

input()
print(sum(sorted(map(int, input().split()))[-2:]))
