### The playground's lessons.
### The browser only substitutes variables: selectors and references are not supported.

lessons-wave-title = Why is the first arrival the shortest?

lessons-wave-spread-title = The search spreads as a wave
lessons-wave-spread-text = Each number is the step at which the search first reaches that cell. It visits all that one step can reach, then all that two can, and so on. When the wave touches the goal, every shorter route has been tried, and none ended there.
lessons-wave-spread-task = Drag across the route to build a wall, and watch the wave go around it.

lessons-wave-queue-title = The queue keeps the order
lessons-wave-queue-text = An arrival is one way of reaching a cell. The dashed cells hold arrivals that wait in the queue, and the oldest leaves first. So the queue never holds more than two step numbers, and the smaller is at its front. A stack would break this order, and the proof with it.
lessons-wave-queue-task = Step with the arrow keys or the buttons, and watch the numbers in the queue.

lessons-wave-duplicates-title = A later arrival is of no use
lessons-wave-duplicates-text = Many routes lead to one cell. Whatever a later arrival could do from there, the first can do too, and no later. So the search keeps the first and discards the rest.
lessons-wave-duplicates-task = Choose an arrival in the list to draw its route. Inspect shows the list for any cell.

lessons-wave-visited-title = So one visited flag is enough
lessons-wave-visited-text = The naive rule sets a flag on each cell that it reaches, and never comes back. Here the cell is all that decides the future, so the two searches agree on every maze.
lessons-wave-visited-task = Try to draw a maze on which they differ. In the next lesson you can.

lessons-walls-title = Why does a visited flag fail once walls can be broken?

lessons-walls-failure-title = One flag can give the wrong answer
lessons-walls-failure-text = Now a route may break K walls. A wave that spends its break at once gets ahead, and flags every cell on its way. If a wall further on needs that break, the naive search is stuck, though a route exists.
lessons-walls-failure-task = Open a gap in the wall before the goal, or slide K. When is the flag right by luck?

lessons-walls-loss-title = It discards the arrival that saved its break
lessons-walls-loss-text = Where the flag fails, both searches stop at the moment of the mistake. One arrival came early by breaking a wall, and set the flag. The other came the long way with its break unspent. The flag throws it away, though it leads to the best route.
lessons-walls-loss-task = Move the walls near the start, and see the mistake move with them.

lessons-walls-dominance-title = Keep an arrival that has broken fewer walls
lessons-walls-dominance-text = A later arrival may be discarded only if an earlier one there has broken no more walls, for that one can copy its every move. So replace the flag with one number for each cell: the fewest breaks so far. Off the route, it stands in the cell's corner.
lessons-walls-dominance-task = Read the list of arrivals, then slide K up. The table below counts the states that this saves.

lessons-speeds-title = Why must speed be part of the state?

lessons-speeds-failure-title = One flag for each stone can fail
lessons-speeds-failure-text = A jump may be one stone longer or shorter than the last, or the same. That length is the speed, and it has a row of its own on the board. The naive search lands on each stone once, so it never tries the other speeds there.
lessons-speeds-failure-task = Click a stone's column to ban it or to free it.

lessons-speeds-loss-title = One stone, two futures
lessons-speeds-loss-text = The last jump decides which jumps may follow. So two arrivals at one stone, at different speeds, reach different stones next. Where the flag fails, the arrival that it throws away is one that leads to the best route.
lessons-speeds-loss-task = Follow the dashed line from the discarded arrival to the goal.

lessons-speeds-incomparable-title = No speed is simply better
lessons-speeds-incomparable-text = Fewer broken walls were never worse. Speeds have no such order: a fast arrival clears a gap that a slow one falls into, and overshoots a stone that a slow one lands on. So each stone keeps its first arrival at every speed. That is the rule behind all three lessons: put all that changes the future in the state, and discard an arrival only if another can copy its every move.
lessons-speeds-incomparable-task = Find a stone where the route does not take the highest speed that was reached there.

lessons-input-title = Paste an input of any of the twelve problems
