### Errors and notes of the graph readers.

field-vertex-count = 정점의 수
field-arc-count = 간선의 수
field-resource-count = 자원의 수
or-library-truncated = { $name } 값이 있어야 하는데 파일이 끝났습니다
or-library-negative = { $name } 값이 음수입니다: { $token }
field-lower-limit = 하한
field-upper-limit = 상한
field-vertex-consumption = 정점의 자원 사용량
field-arc-tail = 간선의 시작 정점
field-arc-head = 간선의 끝 정점
field-arc-cost = 간선의 비용
field-arc-consumption = 간선의 자원 사용량
