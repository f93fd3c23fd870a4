### The errors of the `wayfront` crate. Their English text is their `Display`.

core-out-of-range = { $what }: { $min } 이상 { $max } 이하여야 하는데 { $value }입니다
core-off-grid = { $what } { $row },{ $column }: 격자 범위를 벗어났습니다. 행은 0부터 { $last_row }까지, 열은 0부터 { $last_column }까지입니다
core-blocked-start = 시작 위치 { $row },{ $column }에 벽이 있습니다
core-banned-start = 모든 경로는 1번 돌에서 시작하는데, 1번 돌을 밟을 수 없습니다
core-unknown-budget = 선언되지 않은 자원입니다: "{ $name }"
core-invalid-value = "{ $value }": { $reason }
core-unknown-column = 없는 열입니다: "{ $name }"
core-column-overflow = "{ $name }" 열의 합이 37자리를 넘습니다. 값을 반올림하세요
core-negative-column = "{ $name }" 열에는 음수가 있어 탱크로만 쓸 수 있습니다
core-invalid-cost = 이동 비용은 0 이상이어야 하는데 { $cost }입니다
core-invalid-bound = 하한이 NaN입니다
core-invalid-predecessor = predecessors가 반환한 이동이 successors에 없거나 비용이 다릅니다
core-cost-overflow = 경로 비용이 { $type_name } 범위를 넘습니다
core-count-overflow = 최소 비용 경로가 2^128개보다 많습니다
core-place-out-of-range = 위치 번호는 { $count } 미만이어야 하는데 { $index }입니다
core-too-many-states = 상태 수가 32비트 인덱스 범위를 넘습니다
core-out-of-memory = 메모리 부족: { $bytes }바이트를 할당하지 못했습니다

# The commonest errors of the system. The English text is the system's own.
core-io-not-found = 파일이나 디렉터리가 없습니다
core-io-permission-denied = 권한이 없습니다
core-io-is-directory = 파일이 아니라 디렉터리입니다

core-term-row-count = 행의 수
core-term-column-count = 열의 수
core-term-cell-count = 칸의 수
core-term-decimal-count = 소수 자릿수
core-term-route-count = 경로의 수
core-term-node-count = 정점의 수
core-term-edge-count = 간선의 수
core-term-node-index = 정점 번호
core-term-window-node = 시간 구간의 정점
core-term-stop-node = 충전 지점의 정점
core-term-start = 시작 위치
core-term-goal = 목표 위치
core-term-any-start = 시작 정점
core-term-any-goal = 목표 정점
core-term-object = 오브젝트
core-term-coin-value = 동전의 가치
core-term-coin-value-count = 동전 종류의 수
core-term-amount = 금액
core-term-stone-count = 돌의 수
core-term-banned-stone = 밟을 수 없는 돌의 번호
core-term-is-negative = 음수입니다
core-term-is-not-number = 숫자가 아닙니다
core-term-has-too-many-digits = 38자리를 넘습니다
