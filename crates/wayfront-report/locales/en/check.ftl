### The `check` and `generate` commands.

## Input sizes

check-size-grid = { $rows } x { $columns }
check-size-grid-with-k = { $rows } x { $columns } with K = { $k }
check-size-stones = { $count } stones
check-size-amount = an amount of { $amount }
check-size-interval = { $from } to { $to }
check-size-text =
    { $line_count ->
        [one] 1 line
       *[other] { $line_count } lines
    } ({ $byte_count ->
        [one] 1 byte
       *[other] { $byte_count } bytes
    })
check-input-count =
    { $count ->
        [one] 1 input
       *[other] { $digits } inputs
    }

## Labels

check-label-passed = passed
check-label-wrong = wrong
check-label-crashed = crashed
check-label-slow = slow
check-label-out-of-memory = crashed
check-label-input = input
check-label-expected = expected
check-label-output = got
check-label-result = got
check-label-checker = checker
check-label-sanitizer = the sanitizers found
check-label-route = an optimal route
check-label-cause = likely cause
check-label-fix = fix
check-note-line = note: { $note }
check-help-line = help: { $help }

## A pass

check-passed = correct on { $inputs }, in size from { $smallest } to { $largest }
check-passed-small-inputs = correct on { $inputs }, in size from { $smallest } to { $largest }, which may be far below the limits
check-passed-below-limits = correct on { $inputs }, in size from { $smallest } to { $largest }, but it never reached the limits
check-passed-caveat = This is evidence, not proof. A longer { OPTION("time") } tries more.
check-slowest-run = The slowest run took { $seconds } s of the { $limit } s allowed.
check-slowest-run-over-limit = The slowest run took { $seconds } s, and the limit is { $limit } s. That is not counted, as a correct solution is about as slow on this machine.

## A failure

check-failed = found a failing input ({ $inputs } tried)
check-failed-partly-shrunk = { check-failed }; time ran out while shrinking it
check-failed-no-validator = { check-failed }; it was not shrunk, as no validator decides which inputs are legal
check-failed-sanitizer-only = { check-failed }; it was not shrunk, as only the sanitizers detect the error
check-failed-too-slow = { check-failed }; it was not shrunk, as each run takes too long
check-second-failure = A larger input fails too.
check-origin = from { $origin }
check-original-size = shrunk from { $size }
check-input-truncated = [input truncated; { OPTION("save") } DIR or { OPTION("json") } gives all of it]
check-no-output = no output
check-output-tail = got, at the end of a longer output
check-first-difference = they first differ at line { $line }:
check-end-of-output = (the output has ended)
check-crash-with-errors =
    { $reason }; its standard error ends:
    { $errors }
check-crash-status = it ended with { $status }
check-crash-exit-code = it ended with exit status: { $code }
check-crash-signal = it ended with signal: { $signal }
check-crash-output-limit = it printed more than { $limit } ({ OPTION("run-output") })
check-timeout = no answer in { $limit } s ({ OPTION("run-time") })
check-timeout-after-margin = no answer in { $seconds } s, where the limit is { $limit } s ({ OPTION("run-time") })
check-late-answer = an answer only after { $seconds } s, where the limit is { $limit } s ({ OPTION("run-time") })
check-memory-limit = it used more than { $limit } of memory ({ OPTION("run-memory") })
check-memory-limit-with-peak = { check-memory-limit }: at least { $peak }
check-advice-infinite-loop =
    The input is short, so the program may never terminate. Look for a search that revisits
    states, or a loop that misses the end of the input.
check-advice-more-time = Time ran out while searching for the cause. A longer { OPTION("time") } may identify one.
check-advice-no-match = No known mistake matches this program's answers.

## Too little evidence for a pass

check-interrupted = interrupted; inputs tried, with no failure: { $input_count }
check-unfinished-run = the check's { $seconds } s ran out before the program had answered an input
check-unjudged-input = time ran out before { $origin } was judged
check-too-few-inputs = a pass needs { $min_count } judged inputs, got { $input_count }
check-clock-seeded-generator = { check-too-few-inputs }: the output of { $name } depends on the clock; it should take its seed from its first argument
check-within-margin = a run took { $seconds } s and the limit is { $limit } s, so the verdict depends on the speed of the judge's machine
check-unreproduced-failure = the program failed on an input, and passed when it was run on it again alone
check-help-infinite-loop = look for an infinite loop, such as one that misses the end of the input
check-help-unfinished-run = for a verdict on that input, give a longer { OPTION("time") } or a shorter { OPTION("run-time") }
check-help-more-time = give a longer { OPTION("time") }
check-help-within-margin = make the program faster, or set a limit for this machine with { OPTION("run-time") }
check-help-tool-limit = raise { OPTION("run-time") } or { OPTION("run-memory") }, which also apply to the problem's programs
check-help-unreproduced-failure = look for uninitialized memory, random numbers, or a file that concurrent runs share

## Notes

check-correct-only-with-jit = the output for { $size } is correct but exceeded the time limit, as the usual solution does under CPython. Submit it as PyPy, and check its speed with `-- pypy3 FILE`
check-unfinished-without-jit = the usual solution is too slow for the largest inputs under CPython; check with `-- pypy3 FILE`
check-worst-cases-omitted = there was time for only some of the worst-case inputs; raise { OPTION("time") } for the rest
check-skipped-inputs =
    { $input_count ->
        [one] 1 input was skipped: { $reason }
       *[other] { $input_count } inputs were skipped: { $reason }
    }
check-dropped-reference = { $reason }, so it was left out
check-constant-generator = { $name } repeats its inputs; it should take its seed from its first argument
check-permissive-validator = the validator { $name } accepts arbitrary text, so it was not used for shrinking; it must exit with 1 to reject an input
check-permissive-checker = the checker { $name } accepts arbitrary text; it must exit with 1 to reject an output
check-omitted-source = the { $purpose } { $name } cannot be built here, so it was left out

## Skipped inputs

check-skip-with-detail = { $reason } ({ $detail })
check-skip-illegal-input = the validator { $tool } rejects { $origin }
check-skip-tool-failed = { $tool } fails on { $origin }
check-skip-reference-disagrees = the reference { $tool } disagrees with another answer to { $origin }
check-skip-reference-near-limit = the program exceeded a limit on { $origin }, but the reference { $tool } is near that limit too
check-skip-checker-rejects-reference = the checker { $tool } rejects the reference's own answer to { $origin }
check-tool-crash = { $reason }; { $last_error }
check-tool-time-limit = it exceeded the time limit of { $seconds } s
check-tool-memory-limit = it exceeded the memory limit of { $megabytes } MB
check-tool-empty-output = it printed nothing
check-tool-indentation = the indentation differs
check-tool-line = `{ $actual }`, not `{ $expected }`

## The command

check-progress-searching = searching: { $count } tried
check-progress-shrinking = shrinking a failing input: { $count } tried
check-no-page = no input failed, so there is no page to write
check-saved-test = saved { $stem }.in and { $stem }.out
check-saved-input = saved { $stem }.in
check-purpose-reference = reference
check-purpose-generator = generator
check-purpose-validator = validator
check-purpose-checker = checker
check-error-signal-handler = cannot install the Ctrl-C handler: { $error }
check-error-zero-duration = expected more than 0 seconds
check-error-no-program =
    a program is required
    help: add its source <FILE>, or `--` and a command
check-error-no-problem = give a problem, or else both { OPTION("reference") } and { OPTION("generator") }
check-error-catalog-with-tools =
    `{ $name }` is a built-in problem, which takes no reference, generator, validator or checker
    help: for a directory of that name, write ./{ $name }
check-error-unknown-problem =
    `{ $name }` is neither a problem nor a directory
    help: { $suggestion }
check-error-explain-needs-catalog = { OPTION("explain") } replays a search, so it needs a built-in problem
check-error-no-reference =
    { $path }: the directory has no reference solution, a file such as correct.cpp
    help: give the directory of a single problem, or give { OPTION("reference") }
check-error-no-inputs =
    { $path }: the directory has no inputs, such as generator.cpp, singlegen.py or sample_1.in
    help: give { OPTION("generator") }
check-error-no-checker =
    { $path }: the problem has several correct answers (isSpecialJudge), but no checker.cpp
    help: give { OPTION("checker") }
check-error-unreadable-directory = { $path }: cannot read it: { $error }
check-error-unknown-key =
    { $path }: unknown key `{ $key }`
    help: write `{ $expected }`, or remove it
check-error-case-too-large = { $path }: a fixed case may have at most { $mebibytes } MiB
check-error-case-encoding =
    { $path }: it is not UTF-8 text
    help: save the file with the encoding UTF-8
check-error-build = the { $purpose } cannot be built: { $error }
check-error-broken-tools = the problem's own programs leave no verdict{ $notes }
generate-error-test-exists =
    { $stem }: there is a test of this name already
    help: give another directory with -o
generate-done =
    wrote { $count ->
        [one] 1 test
       *[other] { $count } tests
    } to { $directory }
