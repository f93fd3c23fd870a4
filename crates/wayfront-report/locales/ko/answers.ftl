### Answers for routes, graphs and audits.

## Shared phrases. The Korean sentence adds the counter after the last of its `amounts`.

answer-no-route = 경로 없음
answer-and = { $first }, { $second }
answer-cell = ({ $cell })
answer-cells =
    { $omitted_count ->
        [0] { $cells }
       *[other] { $cells } 외 { $omitted_count }곳
    }
answer-cell-sequence = { $first } { $second }
answer-budget =
    { $name ->
        [breaks] 부수기 기회
       *[other] { $name }
    }
answer-amount = { answer-budget } { $amount }
answer-amounts = { $first }개와 { $second }
answer-condition = { $name } 값이 { $amount }
answer-conditions = { $first }이고 { $second }
answer-assignment = { $name } = { $amount }
answer-steps = { $step_count }걸음
answer-spent = 사용량: { $amounts }
answer-more = 그 밖에 { $count }개
stop-reason =
    { $reason ->
        [time] 시간 제한에 도달했습니다
        [states] 상태 수 제한에 도달했습니다
        [memory] 메모리 제한에 도달했습니다
        [cost] 비용 제한에 도달했습니다
       *[cancelled] 탐색이 취소되었습니다
    }

## Solutions of contest problems

solution-positions = 위치:
solution-stones = 밟는 돌:
solution-speeds = 속도:
solution-coins = { $value }원짜리 동전 { $count }개
solution-route-cells = 경로 (행,열):
solution-broken-cells = 부순 벽 (행,열):
solution-legend =
    { $has_broken_wall ->
        [true] { $legend }, X 부순 벽
       *[false] { $legend }
    }

## Routes through a level

route-summary = ({ $start }) 칸에서 ({ $end }) 칸까지 { $steps }, 비용 { $cost }
route-pushed-boxes = 민 상자의 최종 위치: { $cells }
route-heading-cost = 비용
route-heading-steps = 걸음 수
route-heading-saving = 절감량
route-of-level = 레벨 { $level }: { $result }
route-result-error = 오류
route-result-stopped = 중단됨. { $reason }. 비용은 { $bound } 이상입니다
route-result-cost = 비용 { $cost }
route-result-lurd = 비용 { $cost }, { $lurd }
event-at-step = { $step }걸음째: { $action }
event-at-steps = { $first_step }~{ $last_step }걸음째: { $action }
event-leap = ({ $cell }) 칸으로 도약합니다
event-paid-leap = { $amounts }개를 써서 ({ $cell }) 칸으로 도약합니다
event-open = { $amounts }개를 써서 ({ $cell }) 칸을 엽니다
event-take = ({ $cell }) 칸에서 { $amounts }개를 얻습니다
event-refill = ({ $cell }) 칸에서 충전합니다
event-regain = ({ $cell }) 칸에서 { $amounts }개를 충전합니다
event-slide = ({ $cell }) 칸까지 미끄러집니다
event-fall = ({ $cell }) 칸까지 떨어집니다
event-push = ({ $first_cell }) 칸의 상자를 ({ $destination }) 칸까지 밉니다
event-set = ({ $cell }) 칸에서 { $values } 상태로 맞춥니다
event-toggle = ({ $cell }) 칸에서 { $values } 상태로 바꿉니다
event-collapse =
    { $count ->
        [1] ({ $cell }) 칸이 무너집니다
       *[other] ({ $first_cell }) 칸부터 ({ $cell }) 칸까지 { $count }칸이 무너집니다
    }
event-teleport = ({ $cell }) 칸에서 ({ $destination }) 칸으로 순간 이동합니다
event-pay = ({ $cell }) 칸에서 { $amounts }개를 냅니다
event-pass = ({ $cell }) 칸을 지납니다
event-pass-holding = { $amounts }개를 가지고 ({ $cell }) 칸을 지납니다
event-pass-while = { $conditions }일 때 ({ $cell }) 칸을 지납니다
event-pass-holding-while = { $conditions }일 때 { $amounts }개를 가지고 ({ $cell }) 칸을 지납니다

## The effects of a tile

effect-list = "{ $name }": { $effects }
effect-at-cells = { $cells } ({ $tile })
effect-none = 지나갈 수 있음
effect-needs = { $amounts }개 필요
effect-spends = { $amounts }개 소모
effect-opens = 여는 데 { $amounts }개 소모
effect-gives = { $amounts }개 획득
effect-refills = { $budget } 충전
effect-only-if = { $conditions }일 때만 열림
effect-sets = { $values } 설정
effect-toggles = { $budget } 전환
effect-portal = "{ $destination }" 칸으로 순간 이동
effect-conveyor = { $direction }쪽으로 미끄러짐
effect-ice = 가던 방향으로 미끄러짐
effect-cost = 비용 { $cost }
effect-solid = 벽
effect-enclosed = 밖에서 못 들어감
effect-joined = 이어진 칸이 하나로 작동
effect-collapses = 떠나면 무너짐
effect-climb = 오를 수 있음
effect-box = 상자의 처음 위치
effect-target = 상자의 목표 칸
effect-no-direction =
    { $movement ->
        [enter] 들어갈 수 없음
        [leave] 나갈 수 없음
       *[cross] 지나갈 수 없음
    }
effect-one-way =
    { $movement ->
        [enter] { $directions }쪽으로만 들어갈 수 있음
        [leave] { $directions }쪽으로만 나갈 수 있음
       *[cross] { $directions }쪽으로만 지나갈 수 있음
    }
effect-directions = { $first }쪽이나 { $second }
effect-up = 위
effect-down = 아래
effect-left = 왼
effect-right = 오른

## Why a level has no route

diagnosis-reachable = 갈 수 있는 칸은 { $count }개입니다
diagnosis-reachable-bound = 갈 수 있는 칸은 많아야 { $count }개입니다
diagnosis-barrier = 막히는 곳: { $cells }
diagnosis-incomplete = 해결책을 끝까지 찾아보지는 못했습니다. 다른 자원이나 더 싼 경로를 놓쳤을 수 있습니다
diagnosis-no-remedy = 자원 하나만 늘려서는 목표에 갈 수 없습니다
diagnosis-too-few-boxes = 상자 { $box_count }개로는 목표 칸 { $target_count }개를 채울 수 없습니다
diagnosis-holding = { $amounts }개를 가진 채
diagnosis-covered = 목표 칸마다 상자를 놓은 채
diagnosis-at-rest = 멈춰 선 채
diagnosis-no-final-state = { $conditions } 끝낼 수 있는 경로가 없습니다
diagnosis-unmet-goal = 목표에 갈 수는 있지만, { $conditions } 도착할 수는 없습니다
diagnosis-budget-remedy = { $budget } { $amount }개로 시작하면 { $steps } 만에 목표에 도착합니다 (비용 { $cost })
diagnosis-breaks-remedy = 벽을 { $amount }개 부술 수 있으면 { $steps } 만에 목표에 도착합니다 (비용 { $cost })

## The cause of a soft-lock. A Korean action modifies the noun that follows it.

softlock-drained = 걸을 때마다 { $budget } 잔량이 줄어서, 오래 걸으면 결국 바닥납니다 (예: { $steps })
softlock-at-start = 출발점인 ({ $cell }) 칸에서 처음부터 갇혀 있습니다
softlock-after-move = { $step }걸음째에 ({ $from }) 칸에서 ({ $to }) 칸으로 가고 나면 갇힙니다
softlock-irreversible = { $action } 것은 되돌릴 수 없습니다
softlock-actions = { $first } 것과 { $second }
softlock-payment = { $action } 탓에 { $remainders }
softlock-remainders = { $first }. 또 { $second }
softlock-exhausted = { answer-budget } 잔량이 바닥났습니다
softlock-remainder = { answer-budget } 잔량이 { $amount }밖에 남지 않았습니다
softlock-break = ({ $cell }) 칸의 벽을 부순
softlock-open = ({ $cell }) 칸의 자물쇠를 연
softlock-pay = ({ $cell }) 칸에서 값을 치른
softlock-paid-leap = ({ $cell }) 칸으로 도약한
softlock-push = 상자를 ({ $cell }) 칸으로 민
softlock-set = ({ $cell }) 칸에서 { $values } 상태로 맞춘
softlock-toggle = ({ $cell }) 칸에서 { $values } 상태로 바꾼
softlock-collapse = ({ $cell }) 칸의 바닥을 무너뜨린
softlock-teleport = ({ $cell }) 칸의 포털을 탄
softlock-take = ({ $cell }) 칸에서 { $amounts }개를 얻은
softlock-leap = ({ $from }) 칸에서 ({ $cell }) 칸으로 도약한
softlock-ice = ({ $to }) 칸의 얼음을 밟은
softlock-conveyor = ({ $to }) 칸의 컨베이어에 올라탄
softlock-leap-and-fall = ({ $from }) 칸에서 공중으로 도약한
softlock-fall = ({ $from }) 칸에서 뛰어내린
softlock-dead-end = 나갈 길이 없는 ({ $to }) 칸에 들어간
softlock-enter-one-way = 일방통행인 ({ $to }) 칸에 들어간
softlock-leave-one-way = 일방통행인 ({ $from }) 칸에서 나온
softlock-leave-enclosure = 밖에서는 못 들어가는 ({ $from }) 칸에서 나온

## Audits

audit-status =
    { $status ->
        [ok] 문제없습니다
        [softlock] 소프트락이 있습니다
        [unsolvable] 깰 수 없습니다
        [stopped] 검사가 도중에 멈췄습니다
       *[error] 오류가 있습니다
    }
audit-solvable = { $status }. { $steps } 만에 깰 수 있습니다 (비용 { $cost })
audit-not-optimal = 판정은 확실하지만 경로는 최적이 아닐 수 있습니다. { OPTION("exact") } 옵션을 주면 최적 경로까지 찾습니다
audit-unreachable-pickup = 경고: 얻을 수 없는 아이템 { $cells }
audit-unreachable-goal = 경고: 갈 수 없는 목표 { $cells }
audit-incomplete = 경고: 확인하지 못한 아이템이나 목표가 있습니다
audit-unlimited-budget = { $budget } 잔량이 무한해도 { $softlock }
audit-unlimited-budget-unknown = { $budget } 잔량이 무한해도 소프트락이 생기는지는 확인하지 못했습니다
audit-drain-unknown = 걸을 때마다 쓰는 자원이 모자란 탓일 뿐인지는 확인하지 못했습니다
audit-softlock-route = 갇히기까지의 경로: { $summary }

## Help for a level that cannot be searched, or whose search is large

advice-mark-in-text =
    { $endpoint ->
        [start] `S` 또는 `start = true`인 타일로 시작 위치를 표시하거나 { OPTION("from") } R,C 옵션을 주세요
       *[goal] `G` 또는 `goal = true`인 타일로 목표 위치를 표시하거나 { OPTION("to") } R,C 옵션을 주세요
    }
advice-mark-in-editor =
    편집기에서 오브젝트나 엔티티를 놓고 [tiles]에서 그 이름에 `{ $endpoint } = true`를 주거나 { $endpoint ->
        [start] { OPTION("from") }
       *[goal] { OPTION("to") }
    } R,C 옵션을 주세요
advice-mark-targets = `target = true`인 타일로 상자의 목표 칸을 표시하세요
advice-single-use = 한 번만 작동하는 칸({ $tile })이 { $count }개이고, 하나마다 상태가 두 배로 늘 수 있습니다. { $fix }
advice-use-fewer = 개수를 줄이세요
advice-replace-gives = 개수를 줄이거나 `gives` 대신 `refills`를 쓰세요
advice-replace-opens = 개수를 줄이거나 `opens` 대신 `spends`나 `needs`를 쓰세요
advice-replace-collapses = 개수를 줄이거나 `collapses` 대신 `enter`와 `leave`를 쓰세요
advice-budget = { answer-budget } 잔량이 { $amount }에서 시작하고, 같은 칸도 잔량마다 다른 상태가 됩니다. 값을 낮추거나 더 큰 단위로 세세요
advice-boxes = 상자가 { $box_count }개이고, 하나마다 밀 수 있는 칸의 수가 상태 수에 곱해집니다. 개수를 줄이거나 움직일 공간을 좁히세요
advice-switches = 스위치로 바뀌는 값이 { $count }개이고, 하나마다 상태가 두 배로 늘 수 있습니다. 개수를 줄이세요
advice-ice = 얼음 칸에서는 미끄러지는 방향마다 다른 상태가 됩니다
advice-heading = `{ $key }` 때문에 같은 칸도 진행 방향마다 다른 상태가 됩니다
advice-map-size = 규칙 때문에 늘어나는 상태는 적습니다. 맵이 { $rows } × { $columns }칸입니다

## Scenario files

scenario-mismatch = { $line }번째 줄: ({ $from }) 칸에서 ({ $to }) 칸까지 { $result }. 파일에 적힌 길이는 { $expected }입니다
scenario-result-cost = 비용이 { $cost }입니다
scenario-result-blocked-start = 가야 하는데 시작 위치가 벽입니다
scenario-result-blocked-goal = 가야 하는데 목표 위치가 벽입니다
scenario-result-no-route = 가는 경로가 없습니다
scenario-result-stopped = 가는 탐색이 중단되었습니다
scenario-totals =
    { $stopped_count ->
        [0] 길이 { $count }개 중 { $match_count }개 일치
       *[other] 길이 { $count }개 중 { $match_count }개 일치, { $stopped_count }개 중단
    }

## Graphs

graph-answer-endpoints = { $from }에서 { $to }까지
graph-answer-stopped = 중단됨; { $reason }
graph-answer-no-route = 경로 없음; { $reasons }
graph-answer-no-diagnosis = 경로 없음; 원인을 찾지 못했습니다: { $error }
graph-answer-front-point = { $column } { $amount }일 때 { $cost }
graph-answer-stop = { $node }에서 정차: { $actions }
graph-answer-wait = { $column } { $amount } 대기
graph-answer-add = { $column } { $amount } 충전
graph-answer-limited-sum = { $column } { $amount } (제한 { $limit })
graph-answer-heading-route = 경로
graph-answer-hops = 간선 { $count }개
graph-answer-disconnected = 제한이 없어도 { $endpoints } 이어지지 않습니다
graph-answer-disconnected-directed = { graph-answer-disconnected } ({ OPTION("undirected") } 옵션이 없으면 간선은 단방향입니다)
graph-answer-too-tight = { $column } 제한이 너무 작습니다. 어느 경로든 { $minimum } 이상을 씁니다
graph-answer-conflicting-limits = 제한을 하나씩은 지킬 수 있지만 모두 함께 지킬 수는 없습니다
graph-answer-remedy =
    { $constraint ->
        [tank] { OPTION("tank") }
        [start] { OPTION("start") }
        [windows] { OPTION("windows") }
        [turns] { OPTION("turns") }
       *[max] { OPTION("max") }
    } { $argument } 옵션을 주면 경로가 있습니다 ({ $cost })
graph-answer-obstacle =
    { $constraint ->
        [tank] 탱크
        [start] 초기 잔량
        [windows] 시간 구간
        [turns] 회전
       *[max] 합계
    } 제한이 없으면 경로가 있습니다
graph-answer-no-remedy = 제한 하나만 늘려서는 부족합니다
graph-answer-reachable = { $from }에서 정점 { $node_count }개 중 { $reached_count }개에 갈 수 있습니다
graph-answer-escaped-formula = 스프레드시트가 수식으로 계산하지 않도록 `{ $name }` 같은 이름 앞에 `'`를 붙였습니다

## Pictures

picture-start = 출발
picture-goal = 목표
picture-wall = 벽
picture-broken-wall = 부순 벽
picture-wait = 대기
picture-banned = 밟을 수 없는 돌
picture-event = 이벤트
picture-box-end = 상자의 최종 위치
picture-stuck = 갇히는 곳
picture-softlock = 소프트락
picture-reachable = 갈 수 있음
picture-unreachable = 갈 수 없음
picture-barrier = 막히는 곳
picture-distances = 각 칸까지의 비용
picture-route = 비용 { $cost }, { $steps }
picture-cells = { $count }칸
picture-moves = 이동 { $count }번
picture-jumps = 점프 { $count }번, 최고 속도 { $max_speed }
picture-change = 동전 { $count }개로 { $amount }원
picture-no-change = { $amount }원을 만들 수 없음
picture-front = { $endpoints }: 파레토 최적 경로 { $count }개
picture-empty-front = { $endpoints } 가는 경로 없음

## Errors of the playground's requests

web-unknown-problem = 없는 문제입니다: `{ $name }`
web-unknown-rule = 없는 규칙입니다: `{ $name }`
web-missing-map = 맵 파일이 없습니다: `{ $name }`
web-rules-too-long = 크기가 { $size }바이트입니다. { $max_size }바이트까지 읽을 수 있습니다
web-rules-too-long-help = 더 긴 규칙에는 `wayfront audit` 명령을 쓰세요
web-map-too-large = 크기가 { $rows } × { $columns }칸입니다. 한 변은 { $max_side }칸까지 가능합니다
web-map-too-large-help = 더 큰 맵에는 `wayfront audit` 명령을 쓰세요
web-renamed-tile = { $name }의 원래 이름: { $old_name }
