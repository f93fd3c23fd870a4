# Given N numbers, print the greatest sum of two of them.
title: "The best pair"
timeLimitMs: 1000
memoryLimitMb: 256
