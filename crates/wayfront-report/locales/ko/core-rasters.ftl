### The errors of `wayfront::raster`. Their English text is beside the checks.

core-raster-value-count = "{ $name }"의 값은 칸마다 하나씩 { $cell_count }개여야 하는데 { $value_count }개입니다
core-raster-value = "{ $name }"의 { $row },{ $column } 칸 값은 0 이상이어야 합니다 (입력값: { $value })
core-raster-layer-name = 이미 사용 중인 레이어 이름입니다: "{ $name }"
core-raster-unknown-layer = 없는 레이어입니다: "{ $name }"
core-raster-spacing = 칸 간격은 둘 다 1e-100 이상 1e100 이하여야 합니다 (입력값: { $row_spacing }, { $column_spacing })
core-raster-limit = "{ $name }"의 상한은 0 이상이어야 합니다 (입력값: { $limit })
core-raster-impassable-start = 시작 위치 { $row },{ $column }은(는) 지나갈 수 없는 칸입니다
core-raster-precision = "{ $name }"의 상한이나 경로의 합이 가장 큰 값에 비해 너무 작아서 정확히 비교할 수 없습니다. 무시해도 되는 값을 0으로 바꾸거나 가장 큰 값을 줄이세요
core-raster-range = "{ $name }"의 값은 크기 차이가 너무 커서 상한이 있는 탐색에서 정확히 더할 수 없습니다. 가장 큰 값을 줄이거나 그 칸을 지나갈 수 없게 하세요
