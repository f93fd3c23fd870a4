### Explanations of a search.

## The problem and its answer

explain-problem-title = { $name }
explain-level-title = { $name }
explain-answer = The answer is { $answer }.
explain-level-answer = The best route has { $answer }.
explain-level-no-route = There is no route.
explain-program-crashed = { $answer } Your program crashed.
explain-program-slow = { $answer } Your program exceeded the time limit.
explain-program-silent = { $answer } Your program printed nothing.
explain-program-wrong = { $answer } Your program printed “{ $output }”.
explain-truncated = cut short
explain-note-summary = This input is too large to replay, so a heat map of the search is shown instead of the individual arrivals.
explain-note-sampled-route = The route is drawn through { $sample_count } of its { $length } points.
explain-note-events = Of the route's { $event_count } events, the first { $listed_count } are listed.
explain-note-pruned-truncated = The pruned search was cut short for its size, so only its beginning is shown and counted. The answer and the route come from a faster solver, and are exact.
explain-note-truncated = A search that was cut short for its size has at least the states counted. The answer is exact.

## Why the route is optimal

explain-state-position = Here the position is the whole state: what can happen next does not depend on how it was reached. So only the best arrival at each place needs to be kept.
explain-state-heading = Turning has a cost, so the heading is part of the state: a more expensive arrival may already face the right way.
explain-state-momentum = Ice repeats the last step, so on ice its direction is part of the state: arrivals from different sides slide on to different cells.
explain-state-switches = The values of the switches are part of the state: they decide which cells can be entered next.
explain-state-map = Moves change the map here, so the map is part of the state: an arrival can replace another only if both have left every box and every collapsing cell the same.
explain-state-budgets = A visited flag is not enough. The first arrival at a cell may have spent what is needed further on. So an arrival is discarded only for one that costs no more and can still do all that it can.
explain-untracked-openings = Once nothing is left to collect, no best route comes back to a cell. From then on the search does not record what it opens, so a step back into such a cell is shown as paying again.

## The naive rule

explain-naive-level = It can fail only where arrivals at one cell differ in what they hold or in where they are heading.
explain-naive-weighted = Moves differ in cost here, so the flag means one best cost at each place: a cheaper arrival still replaces one that is in the queue. Setting the flag permanently on entering the queue is a different mistake, which is not shown.
explain-naive-correct = On this input it makes no difference: the naive rule, one visited flag for each place, gives the right answer too.
explain-naive-truncated = The search under the naive rule, one visited flag for each place, was cut short for its size.
explain-naive-wrong = The naive rule, one visited flag for each place, gives { $actual }. The right answer is { $expected }.
explain-naive-no-route = The naive rule, one visited flag for each place, finds no route. The right answer is { $expected }.
explain-naive-tie = A tie decides this: with the moves tried in the opposite order, the flag is right by luck.
explain-loss = It goes wrong at { $location }. The arrival { $blocking } sets the flag there, so the arrival { $lost } is discarded.
explain-loss-wait = They are one route, which has to wait here. It leads to the goal, for { $expected } in all, but a visited flag lets no route wait.
explain-loss-return = They are one route, which has to come back here. It leads to the goal, for { $expected } in all, but a visited flag lets no route return.
explain-loss-equal = The discarded one leads to the goal, for { $expected } in all. The one that set the flag could match that only by a route that the flags cut off too.
explain-loss-worse = The discarded one leads to the goal, for { $expected } in all. The one that set the flag could do no better than { $best }, even with no flags in its way.
explain-loss-unreachable = The discarded one leads to the goal, for { $expected } in all. The one that set the flag cannot reach the goal at all.

## One arrival. `time` is such as "at step 4", and `arrival` such as "at step 4 with 1 break".

explain-arrival = { $time } with { $state }
explain-reached = Reached { $arrival }.
explain-kept-start = Kept: the search starts here.
explain-kept-first = Kept: the first arrival here.
explain-kept-cheaper = Kept: it is cheaper than the arrival { $time }.
explain-kept-because = Kept: { $comparison }.
explain-kept-undominated = Kept: the arrival { $arrival } cannot replace it.
explain-kept-other-state = Kept: the arrival { $arrival } was in another state.
explain-kept-new-state = Kept: the first here with { $state }. The arrival { $time } came with { $other_state }.
explain-superseded = Kept, but dropped when it left the queue: the arrival { $arrival } had superseded it.
explain-discarded-duplicate = Discarded: already reached { $arrival }.
explain-discarded-visited = Discarded: the arrival { $arrival } had set the visited flag.
explain-discarded-because = Discarded: { $comparison }.
explain-discarded-dominated = Discarded: the arrival { $arrival } is no worse.
explain-earlier-arrival =
    the earlier arrival ({ $is_tie ->
        [true] also { $layer }
       *[false] { $layer }
    })
explain-budget = { $name }
explain-budget-comparison = it has { $name } × { $amount } left, and { explain-earlier-arrival } had { $name } × { $other_amount }

## The variables of a state. In Korean, a form of the copula follows each.

explain-state = { $state }
explain-fact-pair = { $first }, { $second }
explain-fact-last-pair = { $first } and { $second }
explain-fact-budget = { $name } × { $amount } left
explain-fact-changed = { $cells } opened or emptied
explain-fact-switch = { $name } set to { $amount }
explain-fact-boxes =
    { $count ->
        [one] the box at { $cells }
       *[other] boxes at { $cells }
    }
explain-fact-collapsed = { $cells } collapsed
explain-fact-momentum = momentum { $direction }
explain-fact-speed = speed { $speed }
explain-fact-no-keys = no keys
explain-fact-held = { $keys } held
explain-fact-keys =
    { $count ->
        [one] key
       *[other] keys
    } { $keys }
explain-fact-no-heading = no heading
explain-fact-heading = heading { $direction }

## Names of tiles, axes and labels

explain-tile-open = open
explain-tile-breakable = breakable wall
explain-tile-solid = wall
explain-tile-door = door { $letter }
explain-tile-key = key { $letter }
explain-tile-start = start
explain-tile-fire = fire
explain-name-budget-used = { $name } used
explain-name-used = budget used
explain-name-speed = speed
explain-name-budget-and-keys = { $name } left, and keys held
explain-name-budget = { $name } left
explain-name-keys = keys held
explain-name-switch = the first switch
explain-name-heading = heading

## The terminal

explain-heading-why = Why
explain-heading-naive = Against the naive rule
explain-heading-later-arrivals = Later arrivals that the route uses
explain-heading-route = Route
explain-heading-curve = What the budget buys
explain-heading-counts = States kept
explain-heading-cost-grid = Layers: the best arrival at each cell
explain-heading-first-visits = Layers: how many, and the places first reached
explain-heading-layers = Layers: how many, and the arrivals kept
explain-heading-labeled-layers = Layers: how many, and the arrivals kept, with [{ $label }]
explain-legend-broken = blocked, and broken into if it has a number
explain-legend-unreached = not reached
explain-rule-naive = naive: one flag for each place
explain-rule-full = full: every distinct state
explain-rule-pruned = pruned: only what can matter
explain-wrong = wrong
