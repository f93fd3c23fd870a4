// Fault 1: (extreme) the speeds stop at 139, one short of the greatest
// Fault 2: (extreme) 1,000 stands for "no route"
// Fault 3: (extreme) the table stops one stone short of the greatest N
// Fault 4: may slow from 3 to 2, but never from 2 to 1
#include "common.h"

enum { SPEEDS = FAULT == 1 ? 140 : 143, NEVER = FAULT == 2 ? 1000 : 1000000 };
enum { STONES = FAULT == 3 ? 10000 : 10001 };
static int jumps[10001][144];
static char banned[10001];

int main(void) {
    int last, count, best = NEVER;
    scanf("%d %d", &last, &count);
    for (int stone; count-- && scanf("%d", &stone) == 1;) banned[stone] = 1;
    for (int stone = 1; stone <= last; stone++)
        for (int speed = 0; speed <= SPEEDS; speed++) jumps[stone][speed] = NEVER;
    jumps[1][0] = 0;
    for (int stone = 2; stone <= last && stone < STONES; stone++)
        for (int speed = 1; speed < SPEEDS && speed < stone && !banned[stone]; speed++)
            for (int before = speed - 1; before <= speed + !(FAULT == 4 && speed == 1); before++)
                if (jumps[stone - speed][before] + 1 < jumps[stone][speed])
                    jumps[stone][speed] = jumps[stone - speed][before] + 1;
    for (int speed = 1; speed < SPEEDS; speed++)
        if (jumps[last][speed] < best) best = jumps[last][speed];
    return answer(best == NEVER ? -1 : best);
}
