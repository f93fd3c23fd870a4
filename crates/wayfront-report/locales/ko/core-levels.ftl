### The errors of `wayfront::level`. Their English text is beside the checks.

core-level-cell-count = 칸 수({ $count })가 열 수({ $columns })의 배수가 아닙니다
core-level-tile-index = 타일 인덱스가 범위를 벗어났습니다: { $index } (타일 { $count }개)
core-level-unknown-tile = { $row },{ $column } 칸의 '{ $character }' 문자에 해당하는 타일이 없습니다
core-level-row-length = { $row }번 줄의 길이는 0번 줄과 같은 { $columns }칸이어야 합니다
core-level-cost-count = 비용은 칸마다 하나씩 { $cell_count }개여야 하는데 { $cost_count }개입니다
core-level-cell-cost = { $row },{ $column } 칸의 비용은 0 이상의 유한한 수여야 합니다 (입력값: { $cost })
core-level-tile-cost = "{ $name }" 타일의 비용은 0 이상의 유한한 수여야 합니다 (입력값: { $cost })
core-level-rule-cost = { $field } 값은 0 이상의 유한한 수여야 합니다 (입력값: { $cost })
core-level-object-amount = { $row },{ $column } 칸 타일의 "{ $name }" 수량이 그 칸의 오브젝트보다 적습니다
core-level-solid-start = "{ $name }" 타일은 벽이면서 시작점일 수 없습니다
core-level-zero-leap = 도약의 오프셋은 0,0일 수 없습니다
core-level-duplicate-budget = "{ $name }" 자원이 한 목록에 두 번 나옵니다
core-level-portal-conflict = "{ $name }" 타일에는 `to`가 있으므로 `slides`, `collapses`, `goal`을 함께 쓸 수 없습니다
core-level-portal-solid = { $row },{ $column } 칸의 포털이 향하는 "{ $name }" 타일이 벽입니다
core-level-portal-missing = { $row },{ $column } 칸의 포털이 향하는 "{ $name }" 타일이 다른 어느 칸에도 없습니다
core-level-portal-ambiguous = { $row },{ $column } 칸의 포털이 향하는 "{ $name }" 타일이 { $first } 칸과 { $second } 칸에 모두 있습니다
core-level-no-start = 레벨에 시작점이 없습니다
core-level-no-target = 모든 목표 칸에 상자를 놓아야 하는데 레벨에 목표 칸이 없습니다
core-level-no-goal = 레벨에 목표도, 모아야 할 자원도 없습니다
