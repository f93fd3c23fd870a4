// Fault 1: (extreme) 10,000, itself a possible answer, stands for "no sum"
// Fault 2: (extreme) a coin's value is an unsigned short
// Fault 3: (extreme) the hundredth coin is never used
#include "common.h"

enum { NEVER = FAULT == 1 ? 10000 : 10001 };
static int fewest[10001];

int main(void) {
    int count, amount;
    scanf("%d %d", &count, &amount);
    for (int sum = 1; sum <= amount; sum++) fewest[sum] = NEVER;
    for (int coin = 1, value; coin <= count && coin < (FAULT == 3 ? 100 : 101); coin++) {
        scanf("%d", &value);
        if (FAULT == 2) value = (unsigned short)value;
        for (int sum = value; sum <= amount; sum++)
            if (fewest[sum - value] + 1 < fewest[sum]) fewest[sum] = fewest[sum - value] + 1;
    }
    return answer(fewest[amount] == NEVER ? -1 : fewest[amount]);
}
