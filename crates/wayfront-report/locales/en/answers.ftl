### Answers for routes, graphs and audits.

## Shared phrases. The Korean sentence adds the counter after the last of its `amounts`.

answer-no-route = no route
answer-and = { $first } and { $second }
answer-cell = { $cell }
answer-cells =
    { $omitted_count ->
        [0] { $cells }
       *[other] { $cells } and { $omitted_count } more
    }
answer-cell-sequence = { $first } { $second }
answer-budget = { $name }
answer-amount =
    { $form ->
        [bare] { $name }
        [one-of-plural] 1 of the { $name }
       *[counted] { $amount } { $name }
    }
answer-amounts = { $first } and { $second }
answer-condition = { $name } is { $amount }
answer-conditions = { $first } and { $second }
answer-assignment = { $name } to { $amount }
answer-steps =
    { $step_count } { $step_count ->
        [one] step
       *[other] steps
    }
answer-spent = spent: { $amounts }
answer-more = and { $count } more
stop-reason =
    { $reason ->
        [time] the time limit was reached
        [states] the limit on states was reached
        [memory] the memory limit was reached
        [cost] the limit on cost was reached
       *[cancelled] the search was cancelled
    }

## Solutions of contest problems

solution-positions = positions:
solution-stones = stones:
solution-speeds = speeds:
solution-coins = { $count } x coin { $value }
solution-route-cells = route (row,column):
solution-broken-cells = broken (row,column):
solution-legend =
    { $has_broken_wall ->
        [true] { $legend }, X broken wall
       *[false] { $legend }
    }

## Routes through a level

route-summary = cost { $cost }: { $steps } from { $start } to { $end }
route-pushed-boxes = the pushed boxes end at { $cells }
route-heading-cost = cost
route-heading-steps = steps
route-heading-saving = saves
route-of-level = level { $level }: { $result }
route-result-error = error
route-result-stopped = stopped, { $reason }; cost at least { $bound }
route-result-cost = cost { $cost }
route-result-lurd = cost { $cost }, { $lurd }
event-at-step = step { $step }: { $action }
event-at-steps = steps { $first_step } to { $last_step }: { $action }
event-leap = leaps to { $cell }
event-paid-leap = leaps to { $cell } with { $amounts }
event-open = opens { $cell } with { $amounts }
event-take = takes { $amounts } at { $cell }
event-refill = refills at { $cell }
event-regain = regains { $amounts } at { $cell }
event-slide = slides to { $cell }
event-fall = falls to { $cell }
event-push = pushes the box from { $first_cell } to { $destination }
event-set = sets { $values } at { $cell }
event-toggle = toggles { $values } at { $cell }
event-collapse =
    { $count ->
        [1] { $cell } collapses
       *[other] { $count } cells collapse, from { $first_cell } to { $cell }
    }
event-teleport = teleports from { $cell } to { $destination }
event-pay = pays { $amounts } at { $cell }
event-pass = passes { $cell }
event-pass-holding = passes { $cell } holding { $amounts }
event-pass-while = passes { $cell } while { $conditions }
event-pass-holding-while = passes { $cell } holding { $amounts } while { $conditions }

## The effects of a tile

effect-list = "{ $name }" { $effects }
effect-at-cells = { $cells } ({ $tile })
effect-none = is open
effect-needs = needs { $amounts }
effect-spends = spends { $amounts }
effect-opens = opens with { $amounts }
effect-gives = gives { $amounts }
effect-refills = refills { $budget }
effect-only-if = is open while { $conditions }
effect-sets = sets { $values }
effect-toggles = toggles { $budget }
effect-portal = leads to "{ $destination }"
effect-conveyor = slides { $direction }
effect-ice = slides ahead
effect-cost = costs { $cost }
effect-solid = is a wall
effect-enclosed = is enclosed
effect-joined = is joined
effect-collapses = collapses
effect-climb = can be climbed
effect-box = has a box
effect-target = is a target
effect-no-direction =
    { $movement ->
        [enter] cannot be entered
        [leave] cannot be left
       *[cross] cannot be crossed
    }
effect-one-way =
    { $movement ->
        [enter] is entered only going { $directions }
        [leave] is left only going { $directions }
       *[cross] is crossed only going { $directions }
    }
effect-directions = { $first } or { $second }
effect-up = up
effect-down = down
effect-left = left
effect-right = right

## Why a level has no route

diagnosis-reachable =
    { $count } { $count ->
        [one] cell
       *[other] cells
    } can be reached
diagnosis-reachable-bound =
    at most { $count } { $count ->
        [one] cell
       *[other] cells
    } can be reached
diagnosis-barrier = stopped at { $cells }
diagnosis-incomplete = the search for a remedy is incomplete: it may have missed a budget or a cheaper route
diagnosis-no-remedy = no increase of a single budget would reach it
diagnosis-too-few-boxes =
    { $box_count } { $box_count ->
        [one] box
       *[other] boxes
    } cannot cover { $target_count } { $target_count ->
        [one] target
       *[other] targets
    }
diagnosis-holding = holding { $amounts }
diagnosis-covered = with a box on every target
diagnosis-at-rest = at rest
diagnosis-no-final-state = no route ends { $conditions }
diagnosis-unmet-goal = the goal can be reached, but not { $conditions }
diagnosis-budget-remedy = starting with { $budget } = { $amount } would reach it in { $steps }, at cost { $cost }
diagnosis-breaks-remedy = { OPTION("breaks") } { $amount } would reach it in { $steps }, at cost { $cost }

## The cause of a soft-lock. A Korean action modifies the noun that follows it.

softlock-drained = every step spends { $budget }, so any long enough walk runs out, such as one of { $steps }
softlock-at-start = stuck from the outset at the start { $cell }
softlock-after-move = stuck after step { $step }, the move from { $from } to { $to }
softlock-irreversible = { $action } cannot be undone
softlock-actions = { $first } and { $second }
softlock-payment = { $action } { $remainders }
softlock-remainders = { $first } and { $second }
softlock-exhausted =
    { $is_plural ->
        [true] uses the last of the { $name }
       *[false] uses the last { $name }
    }
softlock-remainder = leaves only { $quantity }
softlock-break = breaking the wall at { $cell }
softlock-open = opening the lock at { $cell }
softlock-pay = paying at { $cell }
softlock-paid-leap = leaping to { $cell }
softlock-push = pushing the box to { $cell }
softlock-set = setting { $values } at { $cell }
softlock-toggle = toggling { $values } at { $cell }
softlock-collapse = leaving the floor at { $cell } to collapse
softlock-teleport = taking the portal at { $cell }
softlock-take = taking { $amounts } at { $cell }
softlock-leap = leaping from { $from } to { $cell }
softlock-ice = stepping onto the ice at { $to }
softlock-conveyor = stepping onto the conveyor at { $to }
softlock-leap-and-fall = leaping into the air from { $from }
softlock-fall = dropping from { $from }
softlock-dead-end = entering { $to }, which has no way out,
softlock-enter-one-way = entering the one-way tile at { $to }
softlock-leave-one-way = leaving the one-way tile at { $from }
softlock-leave-enclosure = leaving the enclosure at { $from }

## Audits

audit-status = { $status }
audit-solvable = { $status }; can be won at cost { $cost }, in { $steps }
audit-not-optimal = the verdict is certain, but a route may not be the cheapest; { OPTION("exact") } searches until it is
audit-unreachable-pickup = warning: pickup out of reach at { $cells }
audit-unreachable-goal = warning: goal out of reach at { $cells }
audit-incomplete = warning: not every pickup and goal could be checked
audit-unlimited-budget = even with unlimited { $budget }: { $softlock }
audit-unlimited-budget-unknown = the search for a soft-lock with unlimited { $budget } is incomplete
audit-drain-unknown = the search did not determine whether the only cause is the budget that every step spends
audit-softlock-route = the route into it has { $summary }

## Help for a level that cannot be searched, or whose search is large

advice-mark-in-text =
    { $endpoint ->
        [start] mark a start with `S` or a tile that has `start = true`, or give { OPTION("from") } R,C
       *[goal] mark a goal with `G` or a tile that has `goal = true`, or give { OPTION("to") } R,C
    }
advice-mark-in-editor =
    place an object or entity in the editor, and give its name `{ $endpoint } = true` in [tiles], or give { $endpoint ->
        [start] { OPTION("from") }
       *[goal] { OPTION("to") }
    } R,C
advice-mark-targets = mark the targets with a tile that has `target = true`
advice-single-use =
    { $tile }, once, on { $count } { $count ->
        [one] cell
       *[other] cells
    }, and each can double the states: { $fix }
advice-use-fewer = use fewer
advice-replace-gives = use fewer, or `refills` in place of `gives`
advice-replace-opens = use fewer, or `spends` or `needs` in place of `opens`
advice-replace-collapses = use fewer, or `enter` and `leave` in place of `collapses`
advice-budget = the budget { $name } starts at { $amount }, and a cell can be reached with each amount left: lower it, or count in larger units
advice-boxes = each box multiplies the states by the cells that it can be pushed to, and the map has { $box_count }: use fewer, or give them less room
advice-switches =
    switches change { $count } { $count ->
        [one] budget
       *[other] budgets
    }, and each can double the states: use fewer
advice-ice = ice makes a state of each direction in each of its cells
advice-heading = `{ $key }` makes a state of each heading in each cell
advice-map-size = the rules add little; the map has { $rows } x { $columns } cells

## Scenario files

scenario-mismatch = line { $line }: { $from } to { $to } { $result }; the file says { $expected }
scenario-result-cost = costs { $cost }
scenario-result-blocked-start = starts on a wall
scenario-result-blocked-goal = ends on a wall
scenario-result-no-route = has no route
scenario-result-stopped = was stopped
scenario-totals =
    { $stopped_count ->
        [0] { $match_count } of { $count } lengths match
       *[other] { $match_count } of { $count } lengths match, { $stopped_count } stopped
    }

## Graphs

graph-answer-endpoints = { $from } to { $to }
graph-answer-stopped = stopped; { $reason }
graph-answer-no-route = no route; { $reasons }
graph-answer-no-diagnosis = no route; cannot say why: { $error }
graph-answer-front-point = { $cost } for { $column } { $amount }
graph-answer-stop = stop at { $node }: { $actions }
graph-answer-wait = wait { $column } { $amount }
graph-answer-add = add { $column } { $amount }
graph-answer-limited-sum = { $column } { $amount } of { $limit }
graph-answer-heading-route = route
graph-answer-hops =
    { $count } { $count ->
        [one] hop
       *[other] hops
    }
graph-answer-disconnected = nothing connects { $endpoints }, whatever the limits
graph-answer-disconnected-directed = { graph-answer-disconnected } (edges are one-way without { OPTION("undirected") })
graph-answer-too-tight = the limit on { $column } is too tight: every route uses at least { $minimum }
graph-answer-conflicting-limits = each limit can be met alone, but not all together
graph-answer-remedy =
    { $constraint ->
        [tank] { OPTION("tank") }
        [start] { OPTION("start") }
        [windows] { OPTION("windows") }
        [turns] { OPTION("turns") }
       *[max] { OPTION("max") }
    } { $argument } would do, at { $cost }
graph-answer-obstacle = there would be one without the { $constraint }
graph-answer-no-remedy = raising one limit alone is not enough
graph-answer-reachable =
    { $from } reaches { $reached_count } of { $node_count } { $node_count ->
        [one] node
       *[other] nodes
    }
graph-answer-escaped-formula = wrote `'` before `{ $name }` and similar names, which a spreadsheet would evaluate as formulas

## Pictures

picture-start = start
picture-goal = goal
picture-wall = wall
picture-broken-wall = broken wall
picture-wait = wait
picture-banned = banned
picture-event = event
picture-box-end = box ends here
picture-stuck = stuck here
picture-softlock = soft-lock
picture-reachable = can be reached
picture-unreachable = out of reach
picture-barrier = barrier
picture-distances = cost to each cell
picture-route = cost { $cost }, { $steps }
picture-cells =
    { $count } { $count ->
        [one] cell
       *[other] cells
    }
picture-moves =
    { $count } { $count ->
        [one] move
       *[other] moves
    }
picture-jumps =
    { $count } { $count ->
        [one] jump
       *[other] jumps
    }, top speed { $max_speed }
picture-change =
    { $amount } in { $count } { $count ->
        [one] coin
       *[other] coins
    }
picture-no-change = no coins make { $amount }
picture-front =
    { $endpoints }: { $count } { $count ->
        [one] route
       *[other] routes
    } that no other beats on both
picture-empty-front = no route from { $endpoints }

## Errors of the playground's requests

web-unknown-problem = unknown problem `{ $name }`
web-unknown-rule = unknown rule `{ $name }`
web-missing-map = the map `{ $name }` is not among the files
web-rules-too-long = it has { $size } bytes, and may have { $max_size }
web-rules-too-long-help = `wayfront audit` takes longer rules
web-map-too-large = it has { $rows } x { $columns } cells, and a side may have { $max_side }
web-map-too-large-help = `wayfront audit` takes larger maps
web-renamed-tile = { $name } was { $old_name }
