// Each program here is right unless built with -DFAULT=n. Its "Fault n:" lines list the faults,
// and scripts/catch-rate reads them. "(extreme)" marks one that needs a limit or a long route.
// Keep these faults out of the judge's catalogue, or they no longer measure anything.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef FAULT
#define FAULT 0
#endif

static const int ROW_STEP[4] = {1, 0, -1, 0}, COL_STEP[4] = {0, 1, 0, -1};
static int rows, cols;

static inline int inside(int row, int col) {
    return row >= 0 && row < rows && col >= 0 && col < cols;
}

static inline int answer(int value) {
    printf("%d\n", value);
    return 0;
}
