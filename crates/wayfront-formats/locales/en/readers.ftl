### Errors and notes that all readers share.

in-file = { $file }: { $text }
at-line = { $file }, line { $line }: { $text }
at-column =
    { $file }, line { $line }, column { $column }: { $text }
    { $excerpt }
error-with-help =
    { $error }
    help: { $help }
help-alternatives = { $first }; or { $second }
note-workaround = { $action }: { $cause }
suggest-nearest = did you mean `{ $name }`?
suggest-none = there are none to choose from
suggest-list = choose from { $names }
names-complete = { $names }
names-truncated = { $names } and { $omitted_count } more
field-row-count = the number of rows
field-column-count = the number of columns
header-field-sequence = { $first }, then { $second }
header-layout-help = the input begins with a line that holds { $names }
header-empty-input = expected a header, but the input is empty
header-line-ends = expected { $name }, but the line ends
list-too-short = expected { $name }, but the list ends after { $actual } of { $expected }
list-too-short-help = add what is missing, or change the header's count to { $actual }
read-out-of-memory = out of memory
list-too-long = expected the end after a list of { $expected }, but found `{ $token }`
list-too-long-help = remove what is extra, or change the header's count to { $actual }
number-not-integer = expected { $name }, a whole number, but found `{ $token }`
number-not-integer-help = write it in digits alone
number-thousands-separator = { $name } seems to have a thousands separator
number-thousands-separator-help = remove it; commas separate numbers
number-out-of-range = { $name } is { $token }, but must be from { $min } to { $max }
number-empty-field = expected a value, but this field is empty
number-empty-field-help = fill it in, or remove the extra separator
header-skipped-title = skipped the title `{ $title }`
scen-other-map = this query is for another map, `{ $name }`; the first is for `{ $first_name }`
scen-other-map-help = use a separate scenario file for each map
scen-version = expected `version 1`
read-no-query = expected a query, but the file ends
scen-layout-help = a query has the fields bucket, map, width, height, start x, start y, goal x, goal y and length
scen-field-count = expected 9 fields, but found { $count }
field-bucket = the bucket
field-width = the width
field-height = the height
scen-size-mismatch = this query is for a map { $width } wide and { $height } high, but the map is { $columns } by { $rows }
scen-size-mismatch-help = give the map that the file names
field-y = y
field-x = x
scen-invalid-length = expected the length, a non-negative number, but found `{ $token }`
field-coin-count = the number of coins
field-amount = the amount
field-coin-value = a coin's value
field-start = the start
field-goal = the goal
field-leap-count = the number of leaps K
field-stone-count = the number of stones
field-banned-stone-count = the number of banned stones
field-banned-stone = a banned stone
field-break-count = the number of breaks K
