### Errors in rules files.

rules-unsupported-version = these rules are version { $version }, but this Wayfront reads { $max_version }
rules-kind-version = a positive integer
rules-kind-moves = 4 or 8
rules-kind-corners = "never", "one" or "always"
rules-example-leaps = [[leaps]], in double brackets
rules-title-other-tiles = `other_tiles`
rules-title-root = the rules
rules-leap-without-offsets = this leap has no offsets
rules-leap-without-offsets-help = add `offsets = [[0, 2]]`
rules-title-tile = tile `{ $name }`
rules-duplicate-color = the colour `{ $name }` is given twice
rules-duplicate-color-help = remove one; colours are case-insensitive
rules-example-tile = {"{"} solid = true {"}"}, or {"{"}{"}"} for open ground
rules-solid-start-help = remove `solid` or `start`
rules-portal-conflict-help = put those on the tile that it leads to
rules-title-section = { $header }
rules-kind-slide = "ahead" or a direction
rules-kind-tile-name = a tile's name
rules-kind-budget-name = a budget's name
rules-unknown-key = unknown key `{ $key }` in { $title }
rules-move-to-top-help = move it to the top, above every [table]
rules-breaks-keyword-help = give `breaks` as a keyword, beside the rules
rules-breaks-option-help = remove it, and give `breaks` as an option: --breaks in the command
rules-move-to-section-help = move it under { $header }
rules-diagonal-suggestion = write `moves = 8`
rules-diagonal-help = write `moves = 8` at the top
rules-declare-budget-help = declare it under [budgets], as `{ $key } = 0`
rules-declare-or-correct-help = { $declaration }, or { $suggestion }
rules-kind-direction = "up", "down", "left" or "right"
rules-zero-offset = the offset [0, 0] does not move
rules-zero-offset-help = remove it
rules-kind-offset = a pair of integers, rows then columns,
rules-toml-syntax-help = give each key once, and put words and tiles in straight quotes: "#" = {"{"} solid = true {"}"}
rules-toml-syntax = this is not valid TOML: { $cause }
rules-expected = expected { $kind } for `{ $key }`, but found `{ $actual }`
rules-unknown-budget = there is no budget named `{ $name }`
rules-kind-table = a table
rules-example-help = write it like { $example }
rules-section-example-help = write it like { $header }, with `{ $line }` below
rules-kind-list = a list
rules-kind-amount = a non-negative integer
rules-kind-flag = true or false
rules-kind-cost = a non-negative number
rules-example-cost = 3 or 0.5
