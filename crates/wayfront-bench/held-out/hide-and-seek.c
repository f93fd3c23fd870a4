// Fault 1: (extreme) never steps on 100,000
// Fault 2: never steps on 0
// Fault 3: (extreme) doubles only below 50,000, so 100,000 is not reached by doubling
#include "common.h"

static int moves[100001], queue[100001];

int main(void) {
    int from, to, tail = 0;
    scanf("%d %d", &from, &to);
    moves[queue[tail++] = from] = 1;
    for (int head = 0; head < tail && !moves[to]; head++) {
        int at = queue[head], next[3] = {at - 1, at + 1, 2 * at};
        for (int way = 0; way < (FAULT == 3 && at >= 50000 ? 2 : 3); way++) {
            int place = next[way];
            if (place < (FAULT == 2) || place > 100000 - (FAULT == 1) || moves[place]) continue;
            moves[queue[tail++] = place] = moves[at] + 1;
        }
    }
    return answer(moves[to] - 1);
}
