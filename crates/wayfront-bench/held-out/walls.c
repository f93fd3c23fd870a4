// Fault 1: (extreme) ten layers for eleven counts of breaks, so the last is the next cell's first
// Fault 2: (extreme) the distance is a short
// Fault 3: (extreme) the queue has room for each cell once, not for each layer
// Fault 4: (extreme) the line buffer has no room for the newline of the widest row
// Fault 5: moves up only while no wall has been broken
#include "common.h"

enum { LAYERS = FAULT == 1 ? 10 : 11, QUEUE = FAULT == 3 ? 1000000 : 11000000 };
typedef struct {
    short row, col, breaks;
#if FAULT == 2
    short distance;
#else
    int distance;
#endif
} Arrival;
static char grid[1000][1004], seen[11000000];

int main(void) {
    int limit, head = 0, tail = 0;
    scanf("%d %d %d ", &rows, &cols, &limit);
    for (int row = 0; row < rows; row++) fgets(grid[row], FAULT == 4 ? 1001 : 1004, stdin);
    Arrival *queue = malloc(QUEUE * sizeof *queue);
    queue[tail++] = (Arrival){0, 0, 0, 1};
    seen[0] = 1;
    while (head < tail) {
        Arrival at = queue[head++];
        if (at.row == rows - 1 && at.col == cols - 1) return answer(at.distance);
        for (int way = 0; way < 4; way++) {
            int row = at.row + ROW_STEP[way], col = at.col + COL_STEP[way];
            if (!inside(row, col) || (FAULT == 5 && row < at.row && at.breaks)) continue;
            int breaks = at.breaks + (grid[row][col] == '1');
            int state = (row * cols + col) * LAYERS + breaks;
            if (breaks > limit || seen[state]) continue;
            seen[state] = 1;
            queue[tail++] = (Arrival){row, col, breaks, at.distance + 1};
        }
    }
    return answer(-1);
}
