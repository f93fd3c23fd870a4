// Fault 1: (extreme) the visited layers are bits of one byte, so eight breaks are never marked
// Fault 2: (extreme) the distance is an unsigned short
// Fault 3: a wait costs two cells in one queue entry, which puts the queue out of order
// Fault 4: cannot wait while standing in a broken wall
#include "common.h"

typedef struct {
    short row, col, breaks;
#if FAULT == 2
    unsigned short distance;
#else
    int distance;
#endif
} Arrival;
#if FAULT == 1
static unsigned char seen[1000][1000][2];
#else
static unsigned short seen[1000][1000][2];
#endif
static char grid[1000][1001];
static Arrival *queue;
static int tail;

static void push(int row, int col, int breaks, int distance) {
    if (seen[row][col][distance & 1] >> breaks & 1) return;
    seen[row][col][distance & 1] |= 1 << breaks;
    queue[tail++] = (Arrival){row, col, breaks, distance};
}

int main(void) {
    int limit;
    scanf("%d %d %d", &rows, &cols, &limit);
    for (int row = 0; row < rows; row++) scanf("%s", grid[row]);
    queue = malloc(22000000 * sizeof *queue);
    push(0, 0, 0, 1);
    for (int head = 0; head < tail; head++) {
        Arrival at = queue[head];
        if (at.row == rows - 1 && at.col == cols - 1) return answer(at.distance);
        for (int way = 0; way < 4; way++) {
            int row = at.row + ROW_STEP[way], col = at.col + COL_STEP[way];
            if (!inside(row, col)) continue;
            if (grid[row][col] == '0') push(row, col, at.breaks, at.distance + 1);
            else if (at.breaks == limit) continue;
            else if (at.distance & 1) push(row, col, at.breaks + 1, at.distance + 1);
            else if (FAULT == 3) push(row, col, at.breaks + 1, at.distance + 2);
            else if (FAULT != 4 || grid[at.row][at.col] == '0')
                push(at.row, at.col, at.breaks, at.distance + 1);
        }
    }
    return answer(-1);
}
