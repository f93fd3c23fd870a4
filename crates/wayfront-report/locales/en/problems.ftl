### The contest problems: statements, input errors and explanations.

## Defaults. See `ExplanationMessages` for the variables of each message.

problem-default-question = What is the best route to the goal under this map's rules?
problem-answer-steps =
    { $value } { $value ->
        [one] step
       *[other] steps
    }
problem-answer-cells =
    { $value } { $value ->
        [one] cell
       *[other] cells
    }
problem-answer-cost = cost { $value }
problem-unit-steps = steps
problem-unit-cells = cells
problem-unit-cost = cost
problem-no-answer = There is no route, so the answer is { $value }.
problem-layer-step = Step { $value }
problem-layer-cost = Cost { $value }
problem-time-step = at step { $value }
problem-time-cost = at cost { $value }
problem-location-cell = cell { $value }
problem-location-number = { $value }
problem-optimality-bfs = Every move counts as one, and the queue is first in, first out. So the search goes layer by layer: all that one move can reach, then two, and so on. The first arrival at the goal is the shortest, because a shorter route would have arrived in an earlier layer.
problem-optimality-dijkstra = The cheapest arrival in the queue is always expanded next. No move has a negative cost, so whatever is still in the queue can only get more expensive. That is why the first arrival at the goal to leave the queue is the cheapest.
problem-exhausted = Here the queue ran empty before any arrival reached the goal. All that could matter was tried, so there is no route.
problem-naive-sound = In this problem it is right on every input, because a later arrival at a place can do nothing that the first cannot.
problem-naive-unsound = It cannot be trusted, though: on other inputs of this problem it discards the arrival that the best route needs.
problem-legend-blocked = blocked
problem-legend = S start, G goal, * route, # wall
problem-duplicate-start = this is a second start
problem-missing-start = the grid has no start
problem-start-help = mark exactly one cell with `{ $symbol }`
problem-blocked-start = the start, at the top left, is on a wall
problem-blocked-start-help = in this problem { $open_digit } is open and { $wall_digit } is a wall

## maze

maze-summary = Shortest route across a grid, round its walls
maze-statement =
    Walk from the top left to the bottom right, moving up, down, left or right.
    Count the cells of a shortest route, both ends included.
maze-format = `rows columns`, then the rows as digits: 1 is open, 0 is a wall.
maze-question = How many cells are on a shortest route from the top left to the bottom right?
maze-convention = The search counts steps from 0, and the judge counts cells, the start included: cells = steps + 1.

## walls

walls-summary = Shortest route across a grid, breaking at most K walls
walls-statement =
    Walk from the top left to the bottom right, breaking at most K walls.
    Count the cells of a shortest route, both ends included.
walls-format = `rows columns K`, then the rows as digits: 0 is open, 1 is a wall.
walls-question =
    How many cells are on a shortest route from the top left to the bottom right, if at most { $limit } { $limit ->
        [one] wall
       *[other] walls
    } may be broken?
walls-state = A visited flag is not enough once walls can be broken. The first arrival at a cell may have spent the breaks that a wall further on needs. So a later arrival is kept if it has broken fewer walls, and discarded if an earlier one has broken no more.
walls-used =
    { $value } { $value ->
        [one] break
       *[other] breaks
    }
walls-resource = breaks used
walls-comparison =
    it has broken { $amount } { $amount ->
        [one] wall
       *[other] walls
    }, and { explain-earlier-arrival } had broken { $other_amount }

## one-wall

one-wall-summary = Shortest route across a grid, breaking at most one wall
one-wall-statement =
    Walk from the top left to the bottom right, breaking at most one wall.
    Count the cells of a shortest route, both ends included.
one-wall-format = `rows columns`, then the rows as digits: 0 is open, 1 is a wall.
one-wall-question = How many cells are on a shortest route from the top left to the bottom right, if one wall may be broken?

## jump

jump-summary = Fewest jumps to stone N, each within 1 of the last's length
jump-statement =
    Go forward from stone 1 to stone N in the fewest jumps, avoiding banned stones.
    The first jump is 1; after a jump of x comes x-1, x or x+1, and at least 1.
jump-format = `N M`, then the M banned stones in any order.
jump-banned-start = the start, stone 1, is banned
jump-banned-start-help = remove it from the list
jump-question = How few jumps lead from stone { $start } to stone { $goal }, if each is at most 1 longer or shorter than the last?
jump-answer =
    { $value } { $value ->
        [one] jump
       *[other] jumps
    }
jump-layer = Jump { $value }
jump-time = at jump { $value }
jump-location = stone { $value }
jump-state = Speed must be part of the state, because it decides which stones come next. Nor is any speed simply better: a fast arrival goes further, but may overshoot or land only on banned stones. So a stone keeps its first arrival at each speed.

## coins

coins-summary = Fewest coins that make an amount exactly
coins-statement =
    Make an amount exactly, with the fewest coins.
    Each value may be used any number of times.
coins-format = `n amount`, then the n values of the coins.
coins-question = How few coins make exactly { $goal }?
coins-answer =
    { $value } { $value ->
        [one] coin
       *[other] coins
    }
coins-no-answer = The amount cannot be made, so the answer is { $value }.
coins-time =
    with { $value } { $value ->
        [one] coin
       *[other] coins
    }
coins-skipped-moves = A coin that would exceed the amount is not tried, as a sum never decreases.

## night-walls

night-walls-summary = Shortest route, breaking at most K walls and only by day
night-walls-statement =
    Walk from the top left to the bottom right, breaking at most K walls, by day only.
    The first move is by day, and day and night swap with each move. A move may wait.
    Count the cells of a shortest route, with both ends and one more for each wait.
night-walls-question =
    How many cells are on a shortest route from the top left to the bottom right, if at most { $limit } { $limit ->
        [one] wall
       *[other] walls
    } may be broken, by day only, and a wait counts as a cell?
night-walls-state = The time of day is part of the state, because a wall can be broken only by day. So arrivals are compared only if their next moves fall at the same time of day.
night-walls-skipped-moves = A route may wait in place. That is tried only at night beside a wall that it could break, as any wait can be postponed until then.
night-walls-flag =
    { $value ->
        [0] day next
       *[1] night next
    }

## horse

horse-summary = Fewest moves across a grid, with at most K knight's leaps
horse-statement =
    Go from the top left to the bottom right in the fewest moves: up, down, left or right.
    At most K moves may be leaps of a chess knight, which pass over obstacles.
horse-format = `K`, `columns rows`, then the rows as spaced digits: 0 is open, 1 is an obstacle.
horse-missing-size = expected `columns rows` after K, but the input ends
horse-question =
    How few steps lead from the top left to the bottom right, with at most { $limit } { $limit ->
        [one] leap
       *[other] leaps
    } like a knight's?
horse-state = A visited flag is not enough. The first arrival at a cell may have spent the leaps that an obstacle further on needs. So a later arrival is kept if it has leapt less, and discarded if an earlier one has leapt no more.
horse-tile-solid = obstacle
horse-used =
    { $value } { $value ->
        [one] leap
       *[other] leaps
    }
horse-resource = leaps used
horse-comparison =
    it has made { $amount } { $amount ->
        [one] leap
       *[other] leaps
    }, and { explain-earlier-arrival } had made { $other_amount }

## fewest-walls

fewest-walls-summary = Fewest walls to break to cross a grid
fewest-walls-statement =
    Walk from the top left to the bottom right, breaking the fewest walls.
    The length of the route does not matter.
fewest-walls-format = `columns rows`, then the rows as digits: 0 is open, 1 is a wall.
fewest-walls-question = How few walls must be broken to get from the top left to the bottom right?
fewest-walls-answer =
    { $value } { $value ->
        [one] wall
       *[other] walls
    }
fewest-walls-convention = Entering a wall costs 1 and any other move 0, so a route's cost is the walls that it breaks.

## keys

keys-summary = Fewest moves to an exit, with keys that open doors
keys-statement =
    Reach any exit in the fewest moves: up, down, left or right.
    Stepping on a key takes it for good, and it opens every door with its letter.
keys-format = `rows columns`, then rows of . open, # wall, 0 start, 1 exit, a-f keys, A-F doors.
keys-question = How few steps lead to an exit, if each door needs its key?
keys-state = The keys held must be part of the state, because they decide where a route can go. It may have to fetch a key and come back over the same cells, which a visited flag forbids. So each set of keys is searched separately.
keys-skipped-moves = A key whose door is nowhere on the map changes nothing, so it is not counted as held.
keys-legend = { problem-legend }, a-f keys, A-F doors

## spread

spread-summary = Days until ripeness has spread to every unripe cell
spread-statement =
    Each day, every ripe cell ripens the unripe cells above, below and beside it.
    Count the days until none is unripe.
spread-format = `columns rows`, then rows of spaced numbers: 1 is ripe, 0 unripe, -1 empty.
spread-question = How many days pass until every cell is ripe?
spread-answer =
    { $value } { $value ->
        [one] day
       *[other] days
    }
spread-no-answer = Some cell never ripens, so the answer is { $value }.
spread-no-answer-short = never
spread-layer = Day { $value }
spread-time = on day { $value }
spread-optimality = All ripe cells start in the queue together, and it is first in, first out. So each day is finished before the next begins, and a cell's first arrival comes from the nearest ripe cell. The answer is the day of the last cell to ripen.
spread-exhausted = Here the queue ran empty while some cell was still unripe, so that cell never ripens.
spread-tile-open = unripe
spread-tile-solid = empty
spread-tile-source = ripe
spread-route-legend = S and o ripe at first, G the last to ripen, * the way there, # empty
spread-legend = { problem-legend } (empty), o ripe

## fire

fire-summary = Fewest minutes to leave a grid ahead of a spreading fire
fire-statement =
    Leave the grid in the fewest minutes, a cell a minute, counting the step off it.
    Each fire spreads up, down, left and right a cell a minute. Walls stop both.
    The runner must reach a cell strictly before the fire does.
fire-format = `rows columns`, then rows of . open, # wall, J the runner, F fires.
fire-question = How soon can the runner leave the grid, ahead of the fire?
fire-answer =
    { $value } { $value ->
        [one] minute
       *[other] minutes
    }
fire-layer = Minute { $value }
fire-time = at minute { $value }
fire-state = The fire and the runner share one queue, and a cell goes to whichever is there first. The fires are queued first, so they win every tie. Arriving later never helps the runner, so one visited flag is enough.
fire-skipped-moves = Fire is not followed into the start or other cells that the runner reached first. From behind, it can never catch up.
fire-convention = The search ends at a cell on the edge. Stepping off the grid takes one more minute.
fire-reached = Reached by the fire { $time }.
fire-duplicate = Discarded: it caught fire { $time } already.
fire-hazard-first = Discarded: the fire was here first, { $time }.
fire-player-first = Discarded: the runner was here { $time }, so fire that follows cannot catch up.
fire-legend = { problem-legend }, ^ fire

## hide-and-seek

hide-and-seek-summary = Fewest moves from one number to another by x-1, x+1 or 2x
hide-and-seek-statement =
    Go from one number to another in the fewest moves.
    A move goes from x to x-1, x+1 or 2x.
hide-and-seek-format = `from to`.
hide-and-seek-extra-token = expected the end of the input, but found `{ $token }`
hide-and-seek-extra-token-help = give only the start and the goal
hide-and-seek-question = How few steps lead from { $start } to { $goal }, if a step goes from x to x-1, x+1 or 2x?
hide-and-seek-skipped-moves = A move up that lands more than 1 past the goal is not tried: stepping back before doubling is always shorter.
