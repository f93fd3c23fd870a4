### Explanations of a search.

## The problem and its answer

explain-problem-title = 백준 { $number }번
explain-level-title = 레벨
explain-answer = 답은 { $answer }입니다.
explain-level-answer = 답은 { $answer }입니다.
explain-level-no-route = 경로가 없습니다.
explain-program-crashed = { $answer } 검사한 프로그램은 비정상 종료했습니다.
explain-program-slow = { $answer } 검사한 프로그램은 제한 시간을 넘겼습니다.
explain-program-silent = { $answer } 검사한 프로그램은 아무것도 출력하지 않았습니다.
explain-program-wrong = { $answer } 검사한 프로그램은 다음을 출력했습니다: “{ $output }”.
explain-truncated = 중단됨
explain-note-summary = 입력이 너무 커서 재생할 수 없으므로 개별 상태는 생략하고, 대신 탐색을 히트맵으로 보여 줍니다.
explain-note-sampled-route = 경로는 전체 { $length }개 지점 중 { $sample_count }개만 이어서 그렸습니다.
explain-note-events = 경로에서 일어나는 일 { $event_count }개 중 처음 { $listed_count }개만 적었습니다.
explain-note-pruned-truncated = 가지치기 탐색이 너무 커서 도중에 멈췄으므로 앞부분만 보여 주고 셉니다. 답과 경로는 더 빠른 풀이로 구한 정확한 값입니다.
explain-note-truncated = 너무 커서 도중에 멈춘 탐색의 상태 수는 최솟값입니다. 답은 정확합니다.

## Why the route is optimal

explain-state-position = 여기서는 위치가 곧 상태입니다. 어떻게 왔든 이후 탐색이 같으므로, 위치마다 가장 좋은 경로 하나만 남기면 됩니다.
explain-state-heading = 방향을 바꾸는 데 비용이 들므로 진행 방향도 상태에 넣어야 합니다. 비용이 더 든 경로가 이미 알맞은 방향을 향하고 있을 수 있습니다.
explain-state-momentum = 얼음 위에서는 직전 이동이 되풀이되므로 미끄러지는 방향도 상태에 넣어야 합니다. 들어온 방향이 다르면 미끄러져 가는 칸도 다릅니다.
explain-state-switches = 스위치의 값도 상태에 넣어야 합니다. 그 값에 따라 들어갈 수 있는 칸이 달라집니다.
explain-state-map = 여기서는 이동하면 맵이 바뀌므로 맵도 상태에 넣어야 합니다. 상자와 무너지는 칸이 모두 같은 상태끼리만 서로를 대신할 수 있습니다.
explain-state-budgets = 방문 표시만으로는 부족합니다. 어떤 칸에 먼저 온 경로가 뒤에서 필요한 자원을 이미 써 버렸을 수 있기 때문입니다. 그래서 비용이 더 들지 않으면서 같은 일을 모두 할 수 있는 상태가 있을 때만 버립니다.
explain-untracked-openings = 더 얻을 것이 없어지면 최적 경로는 같은 칸으로 되돌아오지 않습니다. 그때부터는 어느 칸을 열었는지 기록하지 않으므로, 그런 칸으로 되돌아가는 이동은 값을 다시 치르는 것으로 나옵니다.

## The naive rule

explain-naive-level = 이 규칙은 같은 칸에 온 경로끼리 가진 것이나 진행 방향이 다를 때에만 틀릴 수 있습니다.
explain-naive-weighted = 여기서는 이동마다 비용이 다르므로, 방문 표시는 위치마다 최소 비용 하나를 기록한다는 뜻입니다. 비용이 더 적은 경로가 오면 큐에서 기다리던 상태를 대신합니다. 큐에 넣을 때 방문 표시를 확정해 버리는 것은 또 다른 실수이며, 여기서는 다루지 않습니다.
explain-naive-correct = 이 입력에서는 차이가 없습니다. 위치마다 방문 표시를 하나만 두는 단순한 규칙도 정답을 냅니다.
explain-naive-truncated = 위치마다 방문 표시를 하나만 두는 단순한 규칙의 탐색은 너무 커서 도중에 멈췄습니다.
explain-naive-wrong = 위치마다 방문 표시를 하나만 두는 단순한 규칙의 답은 { $actual }입니다. 정답은 { $expected }입니다.
explain-naive-no-route = 위치마다 방문 표시를 하나만 두는 단순한 규칙은 경로를 찾지 못합니다. 정답은 { $expected }입니다.
explain-naive-tie = 동시에 온 경로 중 무엇을 먼저 처리하느냐에 달린 결과입니다. 이동을 반대 순서로 시도하면 운 좋게 정답이 나옵니다.
explain-loss = { $location }에서 어긋납니다. { $blocking } 온 경로가 방문 표시를 하는 바람에, { $lost } 온 경로가 버려집니다.
explain-loss-wait = 둘은 같은 경로이고, 이 경로는 이곳에서 기다려야 합니다. 이어 가면 목표까지 모두 { $expected }입니다. 하지만 방문 표시는 기다리는 것을 막습니다.
explain-loss-return = 둘은 같은 경로이고, 이 경로는 이곳으로 되돌아와야 합니다. 이어 가면 목표까지 모두 { $expected }입니다. 하지만 방문 표시는 되돌아오는 길을 막습니다.
explain-loss-equal = 버려진 경로를 이어 가면 목표까지 모두 { $expected }입니다. 방문 표시를 한 경로가 같은 답을 내려면 역시 방문 표시에 막히는 길로 가야 합니다.
explain-loss-worse = 버려진 경로를 이어 가면 목표까지 모두 { $expected }입니다. 방문 표시를 한 경로는 방문 표시를 무시하고 이어 가도 { $best }입니다.
explain-loss-unreachable = 버려진 경로를 이어 가면 목표까지 모두 { $expected }입니다. 방문 표시를 한 경로로는 목표에 갈 수 없습니다.

## One arrival. `time` is such as "at step 4", and `arrival` such as "at step 4 with 1 break".

explain-arrival = { $time } { $state }인 상태로
explain-reached = { $arrival } 도착했습니다.
explain-kept-start = 남깁니다. 탐색이 여기서 시작합니다.
explain-kept-first = 남깁니다. 이곳의 첫 방문입니다.
explain-kept-cheaper = 남깁니다. { $time } 온 경로보다 비용이 적습니다.
explain-kept-because = 남깁니다. { $comparison }.
explain-kept-undominated = 남깁니다. { $arrival } 온 경로로는 대신할 수 없습니다.
explain-kept-other-state = 남깁니다. { $arrival } 온 경로와는 상태가 다릅니다.
explain-kept-new-state = 남깁니다. { $state }인 상태로는 처음입니다. { $time } 온 경로는 { $other_state }인 상태였습니다.
explain-superseded = 남겼다가 큐에서 꺼낼 때 버립니다. 그사이 { $arrival } 온 경로가 더 낫습니다.
explain-discarded-duplicate = 버립니다. 이미 { $arrival } 방문했습니다.
explain-discarded-visited = 버립니다. { $arrival } 온 경로가 이미 방문 표시를 했습니다.
explain-discarded-because = 버립니다. { $comparison }.
explain-discarded-dominated = 버립니다. { $arrival } 온 경로보다 나은 점이 없습니다.
explain-earlier-arrival =
    먼저 온 경로({ $is_tie ->
        [true] 같은 { $layer }
       *[false] { $layer }
    })
# As `answer-budget`, which a message of this file cannot refer to.
explain-budget =
    { $name ->
        [breaks] 부수기 기회
       *[other] { $name }
    }
explain-budget-comparison = 이 경로는 { explain-budget } { $amount }개가 남았고, { explain-earlier-arrival }는 { $other_amount }개가 남아 있었습니다

## The variables of a state. In Korean, a form of the copula follows each.

explain-state = { $state }인 상태
explain-fact-pair = { $first }이고 { $second }
explain-fact-last-pair = { $first }이고 { $second }
explain-fact-budget = { explain-budget } 잔량이 { $amount }
explain-fact-changed = 열거나 비운 칸이 { $cells }
explain-fact-switch = { $name } 값이 { $amount }
explain-fact-boxes = 상자 위치가 { $cells }
explain-fact-collapsed = 무너진 칸이 { $cells }
explain-fact-momentum = 미끄러지는 방향이 { $direction }
explain-fact-speed = 속도가 { $speed }
explain-fact-no-keys = 열쇠가 0개
explain-fact-held = 열쇠가 { $keys }
explain-fact-keys = 열쇠가 { $keys }
explain-fact-no-heading = 진행 방향이 미정
explain-fact-heading = 진행 방향이 { $direction }

## Names of tiles, axes and labels

explain-tile-open = 빈칸
explain-tile-breakable = 부술 수 있는 벽
explain-tile-solid = 벽
explain-tile-door = 문 { $letter }
explain-tile-key = 열쇠 { $letter }
explain-tile-start = 출발
explain-tile-fire = 불
explain-name-budget-used = { explain-budget } 사용량
explain-name-used = 사용량
explain-name-speed = 속도
explain-name-budget-and-keys = { explain-budget } 잔량과 가진 열쇠
explain-name-budget = { explain-budget } 잔량
explain-name-keys = 가진 열쇠
explain-name-switch = 첫 스위치의 값
explain-name-heading = 진행 방향

## The terminal

explain-heading-why = 이유
explain-heading-naive = 단순한 규칙과 비교
explain-heading-later-arrivals = 최적 경로에 쓰인 재방문
explain-heading-route = 경로
explain-heading-curve = 사용량에 따른 답
explain-heading-counts = 남긴 상태 수
explain-heading-cost-grid = 깊이: 칸마다 가장 좋은 경로
explain-heading-first-visits = 깊이별 개수와 처음 방문한 위치
explain-heading-layers = 깊이별 개수와 남긴 상태
explain-heading-labeled-layers = 깊이별 개수와 남긴 상태 [{ $label }]
explain-legend-broken = 막힌 칸(숫자가 있으면 부수고 들어감)
explain-legend-unreached = 닿지 않음
explain-rule-naive = 단순: 위치마다 표시 하나
explain-rule-full = 전체: 서로 다른 상태 모두
explain-rule-pruned = 가지치기: 필요한 상태만
explain-wrong = 오답
