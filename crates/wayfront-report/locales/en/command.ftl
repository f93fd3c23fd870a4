### Usage errors, file errors and progress of the command.

command-label-error = error
command-label-note = note
command-label-stopped = stopped
command-lines =
    { $first }
    { $second }
command-standard-input = standard input
command-level-title = { $file }, level { $level }
command-stop-with-bound = { $reason }; if there is an answer, it is at least { $bound }
command-raise-limit = raise { $option }
command-diagnosis-failed = cannot say why there is no route: { $cause }

## Files

command-cannot-open = cannot open it: { $cause }
command-input-too-large = it is past the memory limit
command-type-input =
    type the input, then { $is_windows ->
        [true] Ctrl-Z and Enter
       *[false] Ctrl-D
    }
command-standard-input-twice = only one file can be `-`, standard input
command-overwrite =
    { $path }: writing it would overwrite { $kind ->
        [special] a FIFO, a socket or a device
        [linked] a file that the map refers to
        [output] the other output
       *[input] an input
    }
    help: give the output another name
command-stale-output = { $path } was not written; it is as it was before
command-cannot-write = { $path }: cannot write it: { $cause }
command-cannot-write-result = cannot write the result: { $cause }
command-missing-directory = the directory { $path } does not exist
command-cannot-create-directory = { $path }: cannot create the directory: { $cause }
command-cannot-spawn-thread = cannot start a thread: { $cause }
command-rules-exist =
    { $path }: it exists
    help: give the rules another name
command-saved-replay = { $path } has the replay
command-saved-summary = { $path } has a summary; a replay is too large
command-wrote-manual =
    wrote { $count } { $count ->
        [one] page
       *[other] pages
    } to { $path }

## Progress

command-progress-search = searching: { $states } states in { $seconds } s
command-progress-bar = { $fraction } { $unit }, { $eta } left
command-unit-maps = maps
command-unit-levels = levels
command-unit-queries = queries
command-unit-tests = tests

## Problems

command-problem-title = { $name } (Baekjoon { $number })
command-problem-statement =
    { $statement }
    The answer is { $no_route } if there is no way.

    Input: { $format }

    Example, with the answer { $answer }:
command-problem-names = the problems are { $names }

## Options of route, audit and graph

command-needs-one-level = { $option } is for one level, not for { OPTION("level") } all
command-unknown-budget = { OPTION("tradeoff") }: there is no budget named { $name }
command-no-budgets = { OPTION("breaks") } K makes one named breaks, and a rules file may have others
command-budget-names = the budgets are { $names }
command-picture-of-many-maps = { OPTION("picture") } draws one map, but there are several
command-picture-of-many-levels =
    { OPTION("picture") } draws one level, but there are several
    help: give { OPTION("level") }
command-missing-endpoint =
    { $option } is missing
    help: name two nodes with { OPTION("from") } and { OPTION("to") }, or give { OPTION("queries") }
command-tradeoff-is-cost =
    { OPTION("tradeoff") }: `{ $column }` is the column that is minimised
    help: name another column here or with { OPTION("minimize") }
command-start-without-tank =
    { OPTION("start") }: `{ $column }` has no tank
    help: give its capacity with { OPTION("tank") }
command-start-above-capacity = { OPTION("start") }: { $start } of `{ $column }` is more than the tank's capacity, { $capacity }
command-repeated-column = { $option }: `{ $column }` is given twice
command-problem-settings = a problem

## Errors of the value parsers

usage-expected-html = expected a file name that ends in .html
usage-expected-picture = the name must end in .png or .svg
usage-expected-picture-or-csv = the name must end in .png, .svg or .csv
usage-expected-csv = the name must end in .csv
usage-expected-seconds = expected a number of seconds, such as 10 or 0.5
usage-expected-size = expected a size, such as 500M or 2G
usage-expected-position = expected row,column, counted from 0, such as 3,14
usage-expected-positive-integer = expected a positive integer
usage-expected-amount = expected COLUMN=N, such as time=90
usage-comma-example = write the number with a decimal point and no thousands separator, such as 1234.5
usage-comma-ambiguous = write the number with a decimal point and no thousands separator: { $decimal } or { $integer }
usage-comma-decimal = write the number with a decimal point and no thousands separator: { $decimal }

## Errors of clap. In English it prints its own text, so these are the source for translations.

usage-unknown-argument = unexpected argument `{ $argument }`
usage-unknown-subcommand = unrecognized subcommand `{ $name }`
usage-missing-subcommand = a subcommand is required
usage-missing-argument = required arguments are missing: { $argument }
usage-missing-value = `{ $argument }` requires a value
usage-invalid-value = invalid value `{ $value }` for `{ $argument }`
usage-repeated-argument = `{ $argument }` cannot be used more than once
usage-conflict = `{ $argument }` cannot be used with `{ $other }`
usage-unexpected-value = unexpected value `{ $value }` for `{ $argument }`
usage-value-count = wrong number of values for `{ $argument }`: got { $actual }
usage-invalid-utf8 = an argument is not valid UTF-8
usage-expected-integer = expected a non-negative integer
usage-integer-overflow = the integer is too large
usage-out-of-range = expected an integer from { $min } to { $max }
usage-possible-values = possible values: { $values }
usage-synopsis = Usage: { $usage }
usage-see-help = For more information, try { OPTION("help") }.
