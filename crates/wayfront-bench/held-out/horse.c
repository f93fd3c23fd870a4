// Fault 1: (extreme) thirty layers for thirty-one counts of leaps, so the last is the next cell's first
// Fault 2: a wrong sign in the table loses the leap two up and one left
// Fault 3: (extreme) 10,000 stands for "no route"
// Fault 4: (extreme) the queue is a ring of 4,096 entries
#include "common.h"

enum { LAYERS = FAULT == 1 ? 30 : 31, STATES = 200 * 200 * 31, RING = FAULT == 4 ? 4096 : STATES };
// Four steps, then eight leaps.
static const int DOWN[12] = {1, 0, -1, 0, 1, 2, 2, 1, -1, -2, -2, -1};
static const int RIGHT[12] = {0, 1, 0, -1, 2, 1, -1, -2, -2, FAULT == 2 ? 1 : -1, 1, 2};
typedef struct { int row, col, leaps, moves; } Arrival;
static Arrival queue[RING];
static char seen[STATES];
static int grid[200][200];

int main(void) {
    int limit, head = 0, tail = 1;
    scanf("%d %d %d", &limit, &cols, &rows);
    for (int cell = 0; cell < rows * cols; cell++) scanf("%d", &grid[cell / cols][cell % cols]);
    seen[0] = 1;
    while (head < tail) {
        Arrival at = queue[head++ % RING];
        if (at.row == rows - 1 && at.col == cols - 1)
            return answer(FAULT == 3 && at.moves >= 10000 ? -1 : at.moves);
        for (int way = 0; way < (at.leaps < limit ? 12 : 4); way++) {
            int row = at.row + DOWN[way], col = at.col + RIGHT[way], leaps = at.leaps + (way >= 4);
            int state = (row * cols + col) * LAYERS + leaps;
            if (!inside(row, col) || grid[row][col] || seen[state]) continue;
            seen[state] = 1;
            queue[tail++ % RING] = (Arrival){row, col, leaps, at.moves + 1};
        }
    }
    return answer(-1);
}
