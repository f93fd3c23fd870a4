### The playground.
### The browser only substitutes variables: selectors and references are not supported.

playground-loading = Loading. This page needs JavaScript and WebAssembly.
playground-pages = Pages
playground-wave-tab = 1. The wave
playground-walls-tab = 2. Breaking walls
playground-speeds-tab = 3. Speed
playground-input-tab = Your input
playground-design-tab = Design a level
playground-error = error:
playground-note = note:
playground-searching = Searching…
playground-can-be-won = It can be won in { $steps } steps.
playground-no-verdict = The audit did not finish.
playground-timeout = No answer within { $seconds } seconds.
playground-out-of-memory = The search needs more memory than this page allows. The command can use more.
playground-crashed = The search failed: { $error }

## The Learn page

playground-back = Back
playground-next = Next
playground-next-lesson = Continue
playground-problem = Problem
playground-input = The input, as text
playground-draw-walls = Draw walls
playground-ban-stones = Ban stones
playground-inspect = Inspect
playground-reset = Reset
playground-naive-correct = One visited flag agrees.
playground-naive-wrong = ✕ One visited flag says: { $answer }
playground-edit-keys = X builds or removes a wall, or bans a stone, at the chosen place.

## The Design page

playground-paint = Paint
playground-whole-level = In the whole level
playground-start-from = Start from…
playground-open = Open…
playground-undo = Undo
playground-redo = Redo
playground-rows = Rows
playground-columns = Columns
playground-scroll = Scroll
playground-level = Level
playground-guess = Guess the rules
playground-canvas = The level. The arrow keys choose a cell, Space paints it, and Delete erases it.
playground-paint-hint = Drag to paint, and with the right button to erase; or use the arrow keys, Space and Delete. Drop a map file here to open it.
playground-route = Route
playground-step = Step
playground-step-back = One step back
playground-step-forward = One step forward
playground-step-of = Step { $step } of { $total }
playground-more-events = and { $count } more
playground-softlock-route = Into the soft-lock
playground-unlimited-supply-route = Stuck with endless supply
playground-best-route = The best route
playground-remedy-route = With the remedy
playground-audit = Audit
playground-extend-timeout = Search for two minutes
playground-rules = Rules
playground-save-map = Save the map
playground-save-rules = Save the rules
playground-share = Copy a link
playground-link = Link
playground-copied = The link is copied.
playground-guessed = The rules are guessed from the map's names. Check each line.
playground-fix-rules-first = Fix the rules first: this tile must be added to them.
playground-rule-enabled = This tile has enabled “{ $rule }”. It stays enabled when the tile is erased.
playground-no-options = Those options belong to the command. Here you can paint a start and a goal, and guess or edit the rules.
playground-save-failed = The browser will not store this level, so a reload loses it. Save the files or copy a link.
playground-invalid-link = The link contains no valid level. It may have been truncated.
playground-link-too-long = The level is too large for a link. Save the files.
playground-too-large = The files exceed { $megabytes } MB. The command accepts larger ones.
playground-multiple-files = Open one map and one rules file at a time, and not all of: { $names }
playground-no-map = Open the map that refers to these files.
playground-unreadable = A file cannot be read: { $error }
playground-inexact = This map can be audited here but not painted: no single tile can represent the object at { $cell }.

## Example levels

playground-vault-level = Vault: keys and locks
playground-dungeon-level = Dungeon: two keys
playground-mine-level = Mine: bombs
playground-floors-level = Floors and stairs
playground-ice-level = Ice
playground-boxes-level = Boxes
playground-pit-level = Platforms
playground-switches-level = Switches
playground-empty-level = An empty level

## Tiles

playground-custom-tile = Tile { $name }
playground-tile-floor = Floor
playground-tile-wall = Wall
playground-tile-start = Start
playground-tile-goal = Goal
playground-tile-key = Key
playground-tile-lock = Lock
playground-tile-wide-lock = Wide lock
playground-tile-card = Card
playground-tile-card-door = Card door
playground-tile-bomb = Bomb
playground-tile-cracked-wall = Weak wall
playground-tile-gem = Gem
playground-tile-spikes = Spikes
playground-tile-healing = Healing
playground-tile-pump = Fuel pump
playground-tile-mud = Mud
playground-tile-water = Water
playground-tile-pit = Pit
playground-tile-ice = Ice
playground-tile-crumbling = Crumbling
playground-tile-box = Box
playground-tile-target = Target
playground-tile-box-on-target = Box on target
playground-tile-ladder = Ladder
playground-tile-lever = Lever
playground-tile-plate = Plate
playground-tile-gate-on = Gate if on
playground-tile-gate-off = Gate if off
playground-tile-portal-a = Portal 1
playground-tile-portal-b = Portal 2
playground-tile-one-way-left = One way ←
playground-tile-one-way-right = One way →
playground-tile-one-way-up = One way ↑
playground-tile-one-way-down = One way ↓
playground-tile-belt-left = Conveyor ←
playground-tile-belt-right = Conveyor →
playground-tile-belt-up = Conveyor ↑
playground-tile-belt-down = Conveyor ↓

## Level-wide rules

playground-diagonal-rule = Diagonal moves
playground-gravity-rule = Gravity
playground-leaps-rule = Leaps
playground-fuel-rule = Each step takes fuel
playground-turns-rule = Turns cost more
playground-at-rest-rule = Must stop on the goal
playground-covered-rule = A box on every target
playground-gems-rule = The goal requires gems
