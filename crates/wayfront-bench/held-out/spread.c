// Fault 1: (extreme) the queue is a ring of 100,000 entries
// Fault 2: (extreme) the days are shorts
// Fault 3: a step off the right edge wraps to the next row
#include "common.h"

enum { RING = FAULT == 1 ? 100000 : 1000000 };
#if FAULT == 2
static short day[1000000];
#else
static int day[1000000];
#endif
static int queue[RING];

int main(void) {
    int head = 0, tail = 0, last = 1;
    scanf("%d %d", &cols, &rows);
    for (int cell = 0, value; cell < rows * cols; cell++) {
        scanf("%d", &value);
        day[cell] = value;
        if (value == 1) queue[tail++ % RING] = cell;
    }
    while (head < tail) {
        int at = queue[head++ % RING];
        for (int way = 0; way < 4; way++) {
            int row = at / cols + ROW_STEP[way], col = at % cols + COL_STEP[way];
            int next = row * cols + col, wraps = FAULT == 3 && col == cols && next < rows * cols;
            if (!(inside(row, col) || wraps) || day[next]) continue;
            day[next] = day[at] + 1;
            queue[tail++ % RING] = next;
        }
    }
    for (int cell = 0; cell < rows * cols; cell++) {
        if (!day[cell]) return answer(-1);
        if (day[cell] > last) last = day[cell];
    }
    return answer(last - 1);
}
