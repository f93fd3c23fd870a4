### Known mistakes: the cause, without a full stop, and its fix.


## Any problem

mistake-small-infinity = Its infinity is too small: a real answer can be as large as the value that means "unreached"
mistake-small-infinity-fix = Mark an unreached state with a value that no answer can have, such as 10^9 or -1.
mistake-overflow = The answer overflows a 32-bit integer
mistake-overflow-fix = Store sums and products in a 64-bit type, such as long long, and print them as that type.
mistake-whitespace = The output differs from the expected output only in spaces or line breaks
mistake-whitespace-fix = Match the output format: only trailing whitespace is ignored. If your judge ignores all whitespace, add { OPTION("compare") } tokens.
mistake-debug-lines = The last line is the correct answer, but debug lines come before it
mistake-debug-lines-fix = Remove them, or print them to standard error.
mistake-extra-lines = The output ends with the correct answer, but extra lines, such as debug output, come first
mistake-extra-lines-fix = Print only the required output. Look for a prompt, a debug line, or a loop that starts one too early.
mistake-stale-state = Keeps state from one test case to the next
mistake-stale-state-fix = Each case passes on its own. Reset every table, queue and counter at the start of a case, and read all of a case even when its answer is known early.
mistake-off-by-one = { $dimension ->
    [rows] Off-by-one array size: it fails only with the maximum number of rows
    [columns] Off-by-one array size: it fails only with the maximum number of columns
   *[number] Off-by-one array size: it fails only when N or K is at its limit
    }
mistake-off-by-one-fix = Indices from 0 to N need N + 1 entries, and a C string needs one more for its terminator. Check the loop bounds too.
mistake-backtracking = Tries every route, by backtracking
mistake-backtracking-fix = Use BFS, and never clear a visited flag: the first path to a state is the shortest.
mistake-late-marking = Queues a cell once for each shortest route to it, as when it is marked on leaving the queue
mistake-late-marking-fix = Mark a cell when it is enqueued, and enqueue it again only with a strictly shorter distance.
mistake-list-as-queue = Uses a list as a queue, so each pop from the front shifts all other elements
mistake-list-as-queue-fix = Use a queue type: collections.deque with popleft() in Python, std::queue in C++, ArrayDeque in Java.
mistake-zero-as-unvisited = 0 means both "the start" and "unvisited"
mistake-zero-as-unvisited-fix = Fill the table with -1 or infinity before the search, and give 0 to the start alone.

## coins

mistake-coins-greedy = Always takes the largest coin
mistake-coins-greedy-fix = Fill a table of the fewest coins for every amount up to the target.
mistake-coins-index-out-of-bounds = Indexes the table with a coin above the amount
mistake-coins-index-out-of-bounds-fix = Skip the coins that are worth more than the amount.
mistake-coins-single-use = Uses each coin at most once
mistake-coins-single-use-fix = Iterate over the amounts in ascending order, so that a coin can be used again.
mistake-coins-prints-sentinel = Prints the table's initial value for an amount that cannot be made
mistake-coins-prints-sentinel-fix = Print -1 when the amount's entry still has its initial value.

## fewest-walls

mistake-fewest-walls-plain-queue = Settles a cell on its first visit, though moves cost 0 or 1
mistake-fewest-walls-plain-queue-fix = Use a deque with open cells at the front and walls at the back, or Dijkstra's algorithm.

## fire

mistake-fire-allows-tie = Lets the runner reach a cell together with the fire
mistake-fire-allows-tie-fix = Spread the fire first: the runner must arrive strictly before it.
mistake-fire-last-fire = Stores only one fire
mistake-fire-last-fire-fix = Queue every F: there may be many, or none.
mistake-fire-never-burns = Treats a cell that never burns as burning
mistake-fire-never-burns-fix = Initialize the fire's arrival times to infinity, not 0 or -1.
mistake-fire-no-last-step = Leaves out the step off the grid
mistake-fire-no-last-step-fix = Add 1 to the time of reaching the edge.
mistake-fire-edge-start = Tests for the edge only among neighbors
mistake-fire-edge-start-fix = Test a cell when it is dequeued: the runner may start on the edge.

## hide-and-seek

mistake-hide-and-seek-no-overshoot = Never moves past the target position
mistake-hide-and-seek-no-overshoot-fix = Allow every position up to 100,000: doubling past the target and walking back can be faster.
mistake-hide-and-seek-goal-test-on-neighbors = Tests for the goal only among neighbors
mistake-hide-and-seek-goal-test-on-neighbors-fix = Print 0 when the start position equals the target.
mistake-hide-and-seek-no-zero = Leaves out position 0
mistake-hide-and-seek-no-zero-fix = Allow a move to any non-negative position.
mistake-hide-and-seek-no-last-position = Leaves out position 100,000
mistake-hide-and-seek-no-last-position-fix = Give the table 100,001 entries, and allow a move to the last.
mistake-hide-and-seek-free-doubling = Treats doubling as a zero-cost move
mistake-hide-and-seek-free-doubling-fix = All three moves take a second.

## horse

mistake-horse-no-leaps = Leaves the leap count out of the state
mistake-horse-no-leaps-fix = Mark visited[row][column][leaps].
mistake-horse-extra-leap = Allows one leap too many
mistake-horse-extra-leap-fix = Leap only when the leaps so far are fewer than K.
mistake-horse-swapped-dimensions = Reads the rows before the columns
mistake-horse-swapped-dimensions-fix = The input gives the width first, then the height.

## jump

mistake-jump-no-speed = Leaves the speed out of the state
mistake-jump-no-speed-fix = Mark visited[stone][last jump].
mistake-jump-faster-dominates = Assumes that faster is always better
mistake-jump-faster-dominates-fix = Keep every speed at each stone: a faster state may have no stone to land on.
mistake-jump-overshoot = Accepts a jump past the last stone
mistake-jump-overshoot-fix = The last jump must land on stone N exactly.
mistake-jump-banned-second-stone = Starts on stone 2 though it is banned
mistake-jump-banned-second-stone-fix = Print -1 when stone 2 is banned.
mistake-jump-low-speed-limit = Caps the speed near sqrt(N), not sqrt(2N)
mistake-jump-low-speed-limit-fix = Jumps of 1, 2, ..., x cover x(x + 1)/2 stones, so allow speeds up to sqrt(2N) + 1.
mistake-jump-separate-tables = Keeps the jump count and the speed in separate visited tables
mistake-jump-separate-tables-fix = Use one table, visited[stone][last jump]. Two states with the same count may differ in speed.

## keys

mistake-keys-no-keys = Leaves the keys out of the state
mistake-keys-no-keys-fix = Mark visited[row][column][keys], with the keys as six bits.
mistake-keys-closed-start = Never steps on the start again
mistake-keys-closed-start-fix = Treat the start as an open cell.
mistake-keys-last-exit = Stores only the last exit
mistake-keys-last-exit-fix = Stop at any cell that contains 1.
mistake-keys-consumes-key = Consumes a key when it opens a door
mistake-keys-consumes-key-fix = Keep a key once you have it.
mistake-keys-five-keys = Leaves out the last key
mistake-keys-five-keys-fix = There are six keys, a to f, and so 64 sets of them.

## maze

mistake-maze-first-dfs-path = Returns the first path that a depth-first search finds
mistake-maze-first-dfs-path-fix = Use BFS, where the first path found is the shortest.
mistake-maze-prints-sentinel = Reads an unreached cell's initial value as a distance
mistake-maze-prints-sentinel-fix = Print -1 when the search never reaches the goal.

## night-walls

mistake-night-walls-no-waiting = Never waits for the day
mistake-night-walls-no-waiting-fix = At night, queue the same cell again, and keep the time of day in the visited table so that the wait is not rejected as a revisit.
mistake-night-walls-no-night = Breaks walls at night too
mistake-night-walls-no-night-fix = At night, wait for one move before breaking a wall.
mistake-night-walls-night-first = Swaps day and night
mistake-night-walls-night-first-fix = The first move is by day.

## spread

mistake-spread-first-source = Spreads from one ripe cell only
mistake-spread-first-source-fix = Queue every ripe cell before the search starts.
mistake-spread-extra-day = Counts the start as a day
mistake-spread-extra-day-fix = Cells that are ripe at the start are ripe on day 0.
mistake-spread-unripe-not-checked = Does not check for cells that never ripen
mistake-spread-unripe-not-checked-fix = After the search, print -1 if any cell is still unripe.
mistake-spread-empty-is-unripe = Treats an empty cell as unripe
mistake-spread-empty-is-unripe-fix = Check only the cells whose input value is 0.

## walls

mistake-walls-one-flag = One visited flag per cell: visited[row][column] ignores the number of walls broken
mistake-walls-one-flag-fix = Mark visited[row][column][breaks], or revisit a cell when the new path has broken fewer walls.
mistake-walls-no-breaks = Leaves the breaks out of the state
mistake-walls-no-breaks-fix = A longer path with fewer breaks may be the only one that reaches the goal. Store a distance for each cell and number of breaks.
mistake-walls-shared-count = Leaves the breaks out of the state
mistake-walls-shared-count-fix = The number of breaks differs between paths. Store it in each queue entry, and mark visited[row][column][breaks].
mistake-walls-boolean-layer = Stores whether a wall was broken, not how many
mistake-walls-boolean-layer-fix = Give the visited table K + 1 layers, not two.
mistake-walls-goal-test-on-neighbors = Tests for the goal only among neighbors
mistake-walls-goal-test-on-neighbors-fix = Test a cell when it is dequeued: the start may be the goal.
mistake-walls-limit-too-low = Allows one break too few
mistake-walls-limit-too-low-fix = Break a wall whenever the breaks so far are fewer than K.
mistake-walls-limit-too-high = Allows one break too many
mistake-walls-limit-too-high-fix = Break a wall only when the breaks so far are fewer than K.
mistake-walls-depth-pruned = Prunes by fewest breaks in a depth-first search
mistake-walls-depth-pruned-fix = Use BFS. In DFS, an earlier visit can have a longer path.
mistake-walls-memoized-dfs = Memoizes a depth-first result that depends on the path so far
mistake-walls-memoized-dfs-fix = Use BFS over (cell, breaks). A result computed while the current path excluded some cells is invalid for other paths.
mistake-walls-early-exit = Takes a wrong early exit based on the Manhattan distance
mistake-walls-early-exit-fix = The first state that can go straight to the goal may not be optimal. Continue until the goal is dequeued.
mistake-walls-counts-moves = Counts moves, not cells
mistake-walls-counts-moves-fix = Count both ends: the start is at distance 1.
mistake-walls-right-and-down = Moves only right and down
mistake-walls-right-and-down-fix = Try all four directions: the best route may turn back.
mistake-walls-short-table = Off-by-one array size: there is no layer for K breaks
mistake-walls-short-table-fix = The number of breaks ranges from 0 to K, so give the visited table K + 1 layers.
