### The errors of `wayfront::graph`. Their English text is beside the checks.

core-graph-duplicate-column = 이름이 "{ $name }"인 열이 두 개입니다
core-graph-value-count = { $edge }번 간선의 값은 { $value_count }개인데 열은 { $column_count }개입니다
core-graph-undirected-negative = 탱크의 "{ $name }" 열에 음수 값을 가진 무방향 간선이 있어 양쪽 방향 모두에서 탱크가 채워집니다. 방향 그래프에 방향마다 간선을 따로 넣으세요
core-graph-best-side-constraint =
    { $kind ->
        [tanks] `best`에는 탱크를 쓸 수 없습니다. `best`는 정점을 다시 방문하지 않는 경로만 나열하는데, 탱크가 있으면 최소 비용 경로가 정점을 다시 방문할 수 있습니다. 그 경로는 `route`로 찾으세요
        [windows] `best`에는 시간 구간을 쓸 수 없습니다. `best`는 정점을 다시 방문하지 않는 경로만 나열하는데, 시간 구간이 있으면 최소 비용 경로가 정점을 다시 방문할 수 있습니다. 그 경로는 `route`로 찾으세요
       *[turns] `best`에는 회전 제약을 쓸 수 없습니다. `best`는 정점을 다시 방문하지 않는 경로만 나열하는데, 회전 제약이 있으면 최소 비용 경로가 정점을 다시 방문할 수 있습니다. 그 경로는 `route`로 찾으세요
    }
core-graph-empty-window = { $node }번 정점에서 "{ $name }" 열의 시간 구간이 열리기 전에 닫힙니다
core-graph-duplicate-window = { $node }번 정점에 "{ $name }" 열의 시간 구간이 두 개 있습니다
core-graph-duplicate-tank = "{ $name }" 열에 탱크가 두 개 있습니다
core-graph-overfull-tank = "{ $name }" 탱크의 시작 잔량이 용량보다 큽니다 (시작 잔량 { $start }, 용량 { $capacity })
core-graph-rate-with-windows = "{ $name }" 탱크의 단위당 충전 비용과 최소화하는 "{ $cost }" 열의 시간 구간을 함께 쓰면 정확한 답을 구할 수 없습니다
core-graph-duplicate-stop = { $node }번 정점에 "{ $name }" 탱크의 충전소가 두 개 있습니다
core-graph-turn-without-edges = 회전 { $from } → { $via } → { $to }에 해당하는 두 간선이 그래프에 없습니다
core-graph-duplicate-turn = { $from } → { $via } → { $to } 회전이 두 번 주어졌습니다
core-graph-cycle-repetitions = 탱크 열의 합이 아주 작은 음수인 사이클이 있어 경로가 그 사이클을 { $limit }번 넘게 반복합니다. 음수 값의 절댓값을 줄이거나 탱크 열의 값을 올림하세요
