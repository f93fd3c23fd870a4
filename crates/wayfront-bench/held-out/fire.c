// Fault 1: only the last fire read spreads
// Fault 2: (extreme) the minutes are shorts
// Fault 3: (extreme) a cell that never burns is given 2,000, the sum of the greatest sides
// Fault 4: the test for the right edge compares the column with the number of rows
#include "common.h"

#if FAULT == 2
typedef short Minute;
#else
typedef int Minute;
#endif
// Minutes count from 1, and 0 is "not reached".
static Minute burns[1000000], reached[1000000];
static int queue[1000000];
static char grid[1000][1001];

static void flood(Minute *minute, int tail) {
    for (int head = 0; head < tail; head++) {
        int at = queue[head];
        for (int way = 0; way < 4; way++) {
            int row = at / cols + ROW_STEP[way], col = at % cols + COL_STEP[way];
            int next = row * cols + col;
            if (!inside(row, col) || grid[row][col] == '#' || minute[next]) continue;
            int deadline = burns[next] ? burns[next] : FAULT == 3 ? 2000 : 1 << 30;
            if (minute == reached && minute[at] + 1 >= deadline) continue;
            minute[next] = minute[at] + 1;
            queue[tail++] = next;
        }
    }
}

int main(void) {
    int fires = 0, runner = 0, best = 0;
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) {
        scanf("%s", grid[row]);
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] == 'J') runner = row * cols + col;
            if (grid[row][col] != 'F') continue;
            if (FAULT == 1) fires = 0;
            burns[queue[fires++] = row * cols + col] = 1;
        }
    }
    flood(burns, fires);
    reached[queue[0] = runner] = 1;
    flood(reached, 1);
    for (int cell = 0; cell < rows * cols; cell++) {
        int row = cell / cols, col = cell % cols;
        int edge = !row || !col || row == rows - 1 || col == (FAULT == 4 ? rows : cols) - 1;
        if (edge && reached[cell] && (!best || reached[cell] < best)) best = reached[cell];
    }
    if (best) return answer(best);
    puts("IMPOSSIBLE");
}
