### Errors and notes of the map readers.

map-indentation-spaces = the spaces that begin every row are read as indentation, and not as tiles
map-ambiguous-empty-line = this empty line may be spacing, or a row of spaces that was trimmed
map-blank-line-help = delete the line, or fill it with an open tile such as `.`
map-skipped-empty-line = skipped an empty line within the map; to keep it as a row, fill it in
map-too-much-padding = its rows are { $padding_count } cells short of a rectangle
map-row-length-help = make the rows equally long
map-padded-rows = the shorter rows are filled with spaces, which an editor may have trimmed
map-ambiguous-space-line = this line of spaces may be blank, or a row of open ground
map-skipped-space-line = a line of spaces above or below the map is read as blank; draw a row with `.`
map-ambiguous-indentation = the spaces that begin this row may be indentation or open ground
map-ambiguous-indentation-help = indent all rows equally, or replace the spaces with tiles
map-ambiguous-leading-separator = the separator that begins every row may be padding, or a column of open ground
map-ambiguous-trailing-separator = the separator that ends every row may be padding, or a column of open ground
map-ambiguous-separator-help = remove it, or fill that column with an open tile such as `0`
map-ambiguous-blank-row = this row of blank cells may be spacing or open ground
map-ambiguous-blank-row-help = delete it, or fill it with an open tile such as `0`
map-indentation-tabs = the tabs that begin every row are read as indentation, not as blank cells
map-skipped-blank-rows = skipped { $blank_row_count ->
    [one] a row
   *[other] { $blank_row_count } rows
} of blank cells, as no other cell is blank; to keep a row, fill it in
map-blank-cells-open = blank cells are read as open ground
map-trailing-separator = the separator that ends each row is read as padding, not as a blank cell
map-init-cells = Tiles
map-init-colors = Colours. While none is named, dark is wall and light is open
map-init-values = IntGrid values
map-init-layers = Tile layers, with the tiles on each
map-init-object-layers = Object layers, with the objects on each
map-init-properties = Properties. Each applies in addition to the rules for a name or number
map-init-objects = Objects. Those that are not named here are ignored
map-init-classes = Tiles by class or enum tag
map-init-numbers = Tiles by number
map-format-pair = { $first } and { $second }
map-unsupported-option = { $format } have no `{ $option }` option
map-unsupported-option-help = leave out { OPTION($option) }, which is for { $formats }
map-ignored-option = ignored { OPTION($option) }, which is for { $formats }
map-other-tiles-override = `other_tiles` makes open ground of { $names }, which by default has another meaning
map-other-tiles-override-help = to keep the default, add to [tiles] { $entries }; for open ground, name each like `{ $example }`
map-unused-breaks-budget = nothing spends the budget `breaks`, and it breaks no solid tile
map-unused-breaks-budget-help = to break walls, replace it with { OPTION("breaks") } { $amount }; or remove it
map-default-endpoints = no start or goal is marked, so the route runs { $kind ->
    [gap] from the border gap at { $start } to the border gap at { $goal }
   *[corner] from the top left at { $start } to the bottom right at { $goal }
}
map-default-start = no start is marked, so the route runs from { $kind ->
    [gap] the border gap
   *[corner] the top left
} at { $start }
map-default-goal = no goal is marked, so the route runs to { $kind ->
    [gap] the border gap
   *[corner] the bottom right
} at { $goal }
map-start-in-unknown-space = the start { $row },{ $column } is in unknown space
map-start-in-unknown-space-help = give { OPTION("from") } a free cell, or open such space with `unknown = {"{}"}` in [tiles]
map-invalid-start-help = give { OPTION("from") } an open cell, as row,column from 0
map-invalid-default-start = no start is marked, and the top left cell is not a valid start: { $error }
map-invalid-default-start-help = mark the start and the goal in the map, or give { OPTION("from") } and { OPTION("to") }
map-invalid-goal-help = give { OPTION("to") } as row,column, counted from 0
map-ambiguous-header = this line may be a header `rows columns` or a row of tiles
map-ambiguous-header-help = delete it if it is a header; otherwise write the map as nested lists, such as [[2, 2], [0, 1]]
map-skipped-title = skipped the title `{ $title }`
map-read-header = read `{ $header }` as a header
map-ambiguous-header-breaks = the header's third number, { $count }, may or may not count wall breaks
map-ambiguous-header-breaks-help = give { OPTION("breaks") } { $count } if it does, or { OPTION("breaks") } 0
map-ambiguous-column-labels = this line may be the column labels of a data frame, or a row of tiles
map-ambiguous-column-labels-help = save labelled data with `header=False, index=False`; otherwise write the map as nested lists
map-ambiguous-caption = this line may be { $kind ->
    [title] a title
   *[footer] a footer
}, or a row of tiles that `other_tiles` covers
map-ambiguous-caption-help = delete it if it is { $kind ->
    [title] a title
   *[footer] a footer
}; otherwise name its tiles in [tiles]
map-format-picture = pictures
map-format-ldtk = LDtk projects
map-format-tiled = Tiled maps
map-format-sokoban = Sokoban levels
map-format-moving-ai = Moving AI maps
map-format-ros = ROS maps
map-format-text = text maps
map-picture-format-help = save a picture as PNG, GIF, BMP, JPEG or PGM
map-missing-image-feature = pictures need the `image` feature, which this build lacks
map-missing-tiled-feature = Tiled and LDtk files need the `tiled` feature, which this build lacks
map-cell-range = rows { $top } to { $bottom } and columns { $left } to { $right }
map-init-invalid-guesses = the guesses are left as comments, as they do not load
map-init-no-wall = nothing looks like a wall; give `solid = true` to what is one
map-init-no-start = nothing looks like a start; give a tile `start = true`, or use { OPTION("from") }
map-init-no-goal = nothing looks like a goal; give a tile `goal = true`, or use { OPTION("to") }
map-init-introduction =
    Guessed from the map's names: check each line. The number after it is a count.
    A tile may have solid, start, goal, cost, gives, opens, needs, spends, refills and joined.
    To move things: enter, leave, to, slides, climb, collapses, box and target.
    For switches and gates: toggles, sets and only_if.
map-init-other-tiles = Whatever is not named below is open ground.
map-init-omitted = and { $count } rarer ones
map-init-empty-cell = A cell that is empty on every tile layer
map-too-many-tiles = a map may use at most 65536 kinds of tile
map-misplaced-other-tiles-help = move `other_tiles` out of [tiles], to the top of the rules
map-other-tiles-instead-help = or `other_tiles = {"{}"}` at the top of the rules makes open ground of all others
map-other-tiles-afterward-help = after those, `other_tiles = {"{}"}` at the top of the rules makes open ground of all others
map-add-rules-help = give rules whose [tiles] names every tile of the map{ $entry_count ->
    [0] ;
   *[other] , as { $entries };
} { $alternative }
map-add-tiles-help = add each to [tiles]{ $entry_count ->
    [0] ;
   *[other] , as { $entries };
} { $alternative }
map-nearest-tile-help = did you mean `{ $name }`? If not, { $help }
map-other-tiles-no-walls = no cell is solid, and `other_tiles` covers { $names }
map-no-worlds = its levels form no world
map-only-one-level = it has only one level
map-no-levels = it has no levels
map-level-out-of-range = its levels are numbered from 1 to { $count }
map-several-worlds = it has several worlds: { $names }
map-several-worlds-help = give { OPTION("level") } the name of one
map-unknown-level = there is no level named `{ $requested }`
map-choose-level-help = give { OPTION("level") } a name or a number from 1
map-choose-level-or-world-help = give { OPTION("level") } a name or a number from 1, or `world` to join them
map-choose-level-or-named-world-help = give { OPTION("level") } a name or a number from 1, or a world's name to join its levels
map-several-levels = there are { $count } levels to choose from: { $names }
map-line-maze = lines are read as walls, and each character is a cell
map-ambiguous-underscore = `_` may draw a wall below its cell, or be open ground under `other_tiles`
map-ambiguous-underscore-help = give such walls rows of their own, drawn with `-`; for open ground, name every tile in [tiles]
map-linked-unreadable = cannot read `{ $path }`, which it refers to: { $cause }
map-linked-unreadable-help = keep the files that a map refers to where they were saved, relative to it
map-linked-not-given = it refers to `{ $reference }`, which was not given
map-linked-not-given-help = open both files together
map-linked-no-directory = the map has no directory
map-linked-not-a-file = it is not a file
map-linked-wrong-format = `{ $path }`, which it refers to, is not { $expected }
map-linked-wrong-format-help = correct the reference, or save that file from the editor again
map-linked-invalid-at = `{ $path }`, which it refers to, is not { $expected }: invalid syntax or encoding at line { $line }, column { $column }
map-linked-invalid = `{ $path }`, which it refers to, is not { $expected }: invalid syntax or encoding
map-list-help = write a list of rows, such as [[0, 1], [0, 0]]
map-list-invalid-string = this string contains an escape or is unterminated
map-list-too-deep = these lists nest too deeply
map-list-unmatched-bracket = this bracket closes no list
map-list-different-parent = this row is not in the same list as the first
map-list-expected-row = expected a row in brackets
map-list-unclosed = this list is never closed
map-invalid-moves = the number of moves must be 4 or 8, got { $moves }
map-portal-help = `to` names the tile of exactly one other cell, which is not solid; give each pair of portals a tile of its own
map-invalid-size = it is { $columns } wide and { $rows } high, but a map has 1 to { $max_cells } cells
map-moving-ai-header-help = the header's lines are `type octile`, `height N`, `width N` and `map`
map-moving-ai-truncated = expected `map`, but the file ends
map-moving-ai-invalid-header = expected a header line
map-moving-ai-missing-size = expected the height and width before `map`
map-near-miss = `{ $rule }` in [tiles] { $difference ->
    [case] is case-sensitive
   *[spelling] matches nothing
}, but the map has `{ $name }`, which no rule matches
map-near-miss-help = if they are the same, spell them alike; if not, add a rule for { $key } too
map-no-rows = expected a row of the map, but the input ends
map-no-rows-help = draw one row to a line, such as `S.#G`
map-row-length = expected a row of length { $columns }, but this one has { $count }
map-header-mismatch = the header calls for { $expected_rows } rows of { $expected_columns }, but the map has { $rows } rows of { $columns }
map-header-swapped-help = rows and columns look swapped; exchange them in the header
map-header-mismatch-help = correct the header, or the rows
map-skipped-comments = skipped the comments, which begin with `#`
map-ambiguous-pipe = `|` appears between all cells, so it may be a separator or a wall
map-ambiguous-pipe-help = replace it with `,` if it is a separator; otherwise with `#`
map-ambiguous-spaces = every second column is spaces, which may be separators or open ground
map-ambiguous-spaces-help = remove them if they are separators; otherwise replace them with `.`
map-unknown-tile-entry = `{ $name }` at { $row },{ $count ->
    [one] { $column }
   *[other] { $column } ({ $count } cells)
}
map-unknown-tile = unknown tile { $tiles }
map-unknown-tiles = { $count } unknown tiles: { $tiles }
map-unknown-tiles-truncated = over { $count } unknown tiles: { $tiles } and more
map-crop-no-frame = { OPTION("crop") } found no frame of walls, so it keeps all that is drawn: { $range }
map-ambiguous-protrusion = something touches the outer wall of the maze in { $range }, and may be a label in its margin or a part of the map
map-ambiguous-protrusion-help = give { OPTION("crop") } to stay inside that wall
map-no-crop-help = give { OPTION("no-crop") } to allow routes around it
map-dropped-margin = dropped the margin, so routes stay inside the maze; { OPTION("no-crop") } keeps it
map-endpoint-in-dropped-margin = { $endpoint } is in the margin, which is dropped
map-endpoint-in-dropped-margin-help = choose a cell within { $range }, or leave out { OPTION("crop") }
map-endpoint-default = the default start or goal
map-endpoint-in-margin = { $endpoint } is in the margin around a maze, which may be open ground or not part of the map
map-endpoint-in-margin-help = to stay inside the maze, give { OPTION("from") } and { OPTION("to") } within its outer wall, in { $range }
map-endpoint-option = { $role ->
    [start] the start
   *[goal] the goal
} { $row },{ $column }
map-endpoint-marker = the mark `{ $name }`
map-ros-gray = grey 205 is read as a ROS map's unknown space; give its YAML file, or choose: { OPTION("threshold") } { $threshold } makes it wall, and { OPTION("threshold") } 128 open
map-ambiguous-gray = grey 205 may be open ground or a ROS map's unknown space
map-ambiguous-gray-help = give the map's YAML file, or choose: { OPTION("threshold") } { $threshold } makes it wall, and { OPTION("threshold") } 128 open
map-mixed-cells = { $count } cells are part dark and part light; their centres decide
map-no-walls = no cell is a wall
map-pale-walls-threshold-help = give { OPTION("threshold") } { $midpoint } if the darker pixels are walls
map-pale-walls-alpha-help = draw the walls in a dark colour, because transparent pixels show white
map-pale-walls = few pixels or none are darker than 128, so walls may be pale or absent
map-pale-walls-open-help = give { OPTION("threshold") } 128 if they are open ground
map-no-named-colors = [tiles] names no colour such as "#ff0000", so dark is wall and light is open
map-lossy-colors = JPEG keeps no colour exactly, so those near a named one count as it
map-unknown-color-help = give { OPTION("threshold") } 128 to read them by brightness
map-missing-marker-color = no cell has the colour `{ $name }`, which marks a start or a goal
map-picture-too-large = the picture is too large
map-picture-undecodable = cannot decode the picture: { $error }
map-picture-undecodable-help = export it again, as PNG
map-picture-truncated = the JPEG picture is cut short
map-picture-truncated-help = copy or export it again
map-picture-too-many-bytes = the picture is { $width } by { $height } pixels, and would decode to more than 2 GiB
map-picture-too-many-bytes-help = scale it down, or save it in shades of grey
map-picture-indivisible = the picture is { $width } by { $height } pixels, which does not divide into cells of { $cell_size }
map-picture-indivisible-help = trim it in an editor to whole cells, or give another { OPTION("cell") }
map-ros-resolution = a cell is a pixel, { $meters } m wide, and costs count cells
map-ros-free-gray = `free_thresh: { $free }` makes grey 205 free, as in Nav2; if that is unknown space, write `free_thresh: 0.196`
map-sokoban-pusher-count = a Sokoban level has one pusher, but this one has { $count }
map-sokoban-pusher-count-help = mark it with `@` or `+`, separate levels with a blank line, or give { OPTION("from") }
map-sokoban-ambiguous-goal = the boxes number { $box_count } and the targets { $target_count }, so the goal may be to cover every target or to place every box
map-sokoban-ambiguous-goal-help = make their numbers equal, or give rules with `covered = true` in [goal]
map-sokoban-unequal-counts = the boxes number { $box_count } and the targets { $target_count }; every target must be covered
map-sokoban-ambiguous-blank = the walls are not closed, so the blank at { $row },{ $column } may be floor or outside the level
map-sokoban-ambiguous-blank-help = close the walls, or write that floor as `-`
map-sokoban-open-walls = the walls are not closed: the floor reaches the edge at { $row },{ $column }
map-sokoban-too-large = a Sokoban level has at most { $max } rows and { $max } columns
map-sokoban-empty-run = a run has a length of 0
map-sokoban-unmatched-parenthesis = this `)` closes no `(`
map-sokoban-invalid-square = expected a square of a Sokoban level, but found { $character }
map-sokoban-invalid-square-help = the squares are `#@+$*.` and, for floor, a space, `-` or `_`
map-sokoban-unclosed-parenthesis = this `(` is not closed on its line
map-sokoban-missing-square = expected a square after the length of a run
map-sokoban-invalid-xml = malformed XML: { $error }
map-sokoban-row-outside-level = <L> is outside a <Level>
map-sokoban-truncated-xml = expected </SokobanLevels>, but the file ends
map-ros-subject = a ROS map
