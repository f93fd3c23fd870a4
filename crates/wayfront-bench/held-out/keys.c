// Fault 1: (extreme) 63 layers for 64 sets of keys, so the full set is the next cell's empty one
// Fault 2: adds a key's bit to the set, so a repeated key carries into the next
// Fault 3: remembers only the last exit read
// Fault 4: (extreme) 2,500, the greatest number of cells, stands for "no route"
#include "common.h"

enum { LAYERS = FAULT == 1 ? 63 : 64, STATES = 50 * 50 * 64 };
typedef struct { int row, col, keys, moves; } Arrival;
static Arrival queue[STATES + 1];
static char grid[50][51], seen[STATES];

int main(void) {
    int last_exit = 0;
    scanf("%d %d", &rows, &cols);
    for (int row = 0; row < rows; row++) {
        scanf("%s", grid[row]);
        for (int col = 0; col < cols; col++) {
            if (grid[row][col] == '0') queue[0] = (Arrival){row, col, 0, 0};
            if (grid[row][col] == '1') last_exit = row * cols + col;
        }
    }
    for (int head = 0, tail = 1; head < tail; head++) {
        Arrival at = queue[head];
        if (grid[at.row][at.col] == '1' && (FAULT != 3 || at.row * cols + at.col == last_exit))
            return answer(FAULT == 4 && at.moves >= 2500 ? -1 : at.moves);
        for (int way = 0; way < 4; way++) {
            int row = at.row + ROW_STEP[way], col = at.col + COL_STEP[way], keys = at.keys;
            char cell = inside(row, col) ? grid[row][col] : '#';
            if (cell == '#' || (cell >= 'A' && cell <= 'F' && !(keys >> (cell - 'A') & 1))) continue;
            if (cell >= 'a')
                keys = FAULT == 2 ? (keys + (1 << (cell - 'a'))) % 64 : keys | 1 << (cell - 'a');
            int state = (row * cols + col) * LAYERS + keys;
            if (seen[state]) continue;
            seen[state] = 1;
            queue[tail++] = (Arrival){row, col, keys, at.moves + 1};
        }
    }
    return answer(-1);
}
