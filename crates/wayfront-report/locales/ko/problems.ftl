### The contest problems: statements, input errors and explanations.

## Defaults. See `ExplanationMessages` for the variables of each message.

problem-default-question = 이 맵의 규칙에서 목표까지 가는 최적 경로는 무엇입니까?
problem-answer-steps = { $value }걸음
problem-answer-cells = { $value }칸
problem-answer-cost = 비용 { $value }
problem-unit-steps = 걸음 수
problem-unit-cells = 칸 수
problem-unit-cost = 비용
problem-no-answer = 경로가 없으므로 답은 { $value }입니다.
problem-layer-step = { $value }걸음째
problem-layer-cost = 비용 { $value }
problem-time-step = { $value }걸음째에
problem-time-cost = 비용 { $value }에
problem-location-cell = ({ $value }) 칸
problem-location-number = { $value }
problem-optimality-bfs = 모든 이동을 똑같이 한 번으로 세고, 큐에서는 먼저 넣은 것부터 꺼냅니다. 그래서 한 번에 갈 수 있는 곳, 두 번에 갈 수 있는 곳 순으로 깊이를 1씩 늘리며 탐색합니다. 더 짧은 경로가 있었다면 더 얕은 깊이에서 도착했을 것이므로, 목표에 처음 도착한 경로가 최단 경로입니다.
problem-optimality-dijkstra = 큐에서 항상 비용이 가장 적은 상태를 꺼냅니다. 비용이 음수인 이동은 없으니, 큐에 남은 상태의 비용이 나중에 더 줄어들 수는 없습니다. 그래서 목표를 큐에서 처음 꺼냈을 때의 비용이 최소 비용입니다.
problem-exhausted = 여기서는 목표에 닿기 전에 큐가 비었습니다. 의미 있는 경우는 모두 시도했으므로 경로는 없습니다.
problem-naive-sound = 이 문제에서는 어떤 입력에서도 이 규칙이 맞습니다. 같은 곳에 늦게 온 경로가 먼저 온 경로보다 더 할 수 있는 일이 없기 때문입니다.
problem-naive-unsound = 그렇다고 믿을 수는 없습니다. 이 문제의 다른 입력에서는 최적 경로에 꼭 필요한 상태를 버립니다.
problem-legend-blocked = 막힌 칸
problem-legend = S 출발, G 목표, * 경로, # 벽
problem-duplicate-start = 시작 위치가 두 번째로 나옵니다
problem-missing-start = 격자에 시작 위치가 없습니다
problem-start-help = 정확히 한 칸에만 `{ $symbol }` 문자를 쓰세요
problem-blocked-start = 시작 위치인 왼쪽 위 칸이 벽입니다
problem-blocked-start-help = 이 문제에서 빈칸은 { $open_digit }, 벽은 { $wall_digit }입니다

## maze

maze-summary = 벽을 피해 격자를 건너는 최단 경로
maze-statement =
    상하좌우로 움직여 왼쪽 위에서 오른쪽 아래까지 갑니다.
    양 끝을 포함해 최단 경로의 칸 수를 구하세요.
maze-format = `행 열` 다음에 각 행의 숫자가 옵니다. 1은 빈칸, 0은 벽입니다.
maze-question = 왼쪽 위에서 오른쪽 아래까지 가는 최단 경로는 몇 칸입니까?
maze-convention = 탐색은 걸음 수를 0부터 세고, 채점에서는 출발 칸까지 포함해 칸 수를 셉니다. 즉 칸 수 = 걸음 수 + 1입니다.

## walls

walls-summary = 벽을 K개까지 부수며 격자를 건너는 최단 경로
walls-statement =
    벽을 K개까지 부수며 왼쪽 위에서 오른쪽 아래까지 갑니다.
    양 끝을 포함해 최단 경로의 칸 수를 구하세요.
walls-format = `행 열 K` 다음에 각 행의 숫자가 옵니다. 0은 빈칸, 1은 벽입니다.
walls-question = 벽을 { $limit }개까지 부술 수 있을 때, 왼쪽 위에서 오른쪽 아래까지 가는 최단 경로는 몇 칸입니까?
walls-state = 벽을 부술 수 있으면 방문 표시만으로는 부족합니다. 어떤 칸에 먼저 온 경로가 뒤에 나올 벽에 쓸 기회를 이미 써 버렸을 수 있기 때문입니다. 그래서 늦게 왔어도 벽을 더 적게 부쉈으면 남기고, 그렇지 않으면 버립니다.
walls-used = 부순 벽이 { $value }개
walls-resource = 부순 벽
walls-comparison = 이 경로는 벽을 { $amount }개 부쉈고, { explain-earlier-arrival }는 { $other_amount }개 부쉈습니다

## one-wall

one-wall-summary = 벽을 하나까지 부수며 격자를 건너는 최단 경로
one-wall-statement =
    벽을 하나까지 부수며 왼쪽 위에서 오른쪽 아래까지 갑니다.
    양 끝을 포함해 최단 경로의 칸 수를 구하세요.
one-wall-format = `행 열` 다음에 각 행의 숫자가 옵니다. 0은 빈칸, 1은 벽입니다.
one-wall-question = 벽을 하나까지 부술 수 있을 때, 왼쪽 위에서 오른쪽 아래까지 가는 최단 경로는 몇 칸입니까?

## jump

jump-summary = 길이를 1씩만 바꾸며 N번 돌까지 가는 최소 점프 수
jump-statement =
    밟을 수 없는 돌을 피해 1번 돌에서 N번 돌까지 가는 최소 점프 수를 구하세요.
    첫 점프의 길이는 1이고, 길이 x 다음에는 x-1, x, x+1 중 1 이상인 길이로 뜁니다.
jump-format = `N M` 다음에 밟을 수 없는 돌 M개의 번호가 임의의 순서로 옵니다.
jump-banned-start = 시작 위치인 1번 돌을 밟을 수 없습니다
jump-banned-start-help = 목록에서 1을 빼세요
jump-question = 점프 길이를 한 번에 1까지만 바꿀 수 있을 때, { $start }번 돌에서 { $goal }번 돌까지 최소 몇 번 뛰어야 합니까?
jump-answer = 점프 { $value }번
jump-layer = 점프 { $value }번
jump-time = 점프 { $value }번 만에
jump-location = { $value }번 돌
jump-state = 다음에 밟을 수 있는 돌이 속도에 따라 달라지므로 속도도 상태에 넣어야 합니다. 어느 속도가 더 낫다고 할 수도 없습니다. 빠르면 멀리 가지만, 목표를 지나치거나 금지된 돌에만 닿을 수 있습니다. 그래서 돌마다 속도별로 처음 온 경로를 남깁니다.

## coins

coins-summary = 금액을 정확히 만드는 최소 동전 수
coins-statement =
    가장 적은 수의 동전으로 금액을 정확히 만드세요.
    각 동전은 몇 번이든 쓸 수 있습니다.
coins-format = `n 금액` 다음에 동전 n종류의 가치가 옵니다.
coins-question = 합이 정확히 { $goal }원이 되려면 동전이 최소 몇 개 필요합니까?
coins-answer = 동전 { $value }개
coins-no-answer = 그 금액을 만들 수 없으므로 답은 { $value }입니다.
coins-time = 동전 { $value }개로
coins-skipped-moves = 합은 줄어들지 않으므로, 목표 금액을 넘기는 동전은 시도하지 않습니다.

## night-walls

night-walls-summary = 낮에만 벽을 K개까지 부수는 최단 경로
night-walls-statement =
    낮에만 벽을 K개까지 부수며 왼쪽 위에서 오른쪽 아래까지 갑니다.
    첫 이동은 낮이고 이동할 때마다 낮과 밤이 바뀝니다. 제자리에서 기다려도 됩니다.
    양 끝을 포함하고 기다림도 한 칸으로 세어 최단 경로의 칸 수를 구하세요.
night-walls-question = 낮에만 벽을 { $limit }개까지 부술 수 있고 기다림도 한 칸으로 셀 때, 왼쪽 위에서 오른쪽 아래까지 가는 최단 경로는 몇 칸입니까?
night-walls-state = 벽은 낮에만 부술 수 있으므로 낮과 밤도 상태에 넣어야 합니다. 그래서 다음 이동의 낮밤이 같은 상태끼리만 비교합니다.
night-walls-skipped-moves = 제자리에서 기다릴 수도 있습니다. 기다림은 언제든 뒤로 미룰 수 있으므로, 밤에 부술 수 있는 벽 옆에 있을 때만 시도합니다.
night-walls-flag =
    { $value ->
        [0] 다음 이동이 낮
       *[1] 다음 이동이 밤
    }

## horse

horse-summary = 나이트처럼 K번까지 도약하며 격자를 건너는 최소 이동 수
horse-statement =
    상하좌우로 움직여 왼쪽 위에서 오른쪽 아래까지 가는 최소 이동 수를 구하세요.
    K번까지는 체스의 나이트처럼 도약해 장애물을 넘을 수 있습니다.
horse-format = `K`, `열 행` 다음에 각 행의 숫자가 공백으로 구분되어 옵니다. 0은 빈칸, 1은 장애물입니다.
horse-missing-size = K 다음에 `열 행`이 와야 하는데 입력이 끝났습니다
horse-question = 나이트처럼 { $limit }번까지 도약할 수 있을 때, 왼쪽 위에서 오른쪽 아래까지 최소 몇 걸음입니까?
horse-state = 방문 표시만으로는 부족합니다. 어떤 칸에 먼저 온 경로가 뒤에 나올 장애물에 쓸 도약을 이미 써 버렸을 수 있기 때문입니다. 그래서 늦게 왔어도 도약을 더 적게 썼으면 남기고, 그렇지 않으면 버립니다.
horse-tile-solid = 장애물
horse-used = 도약 횟수가 { $value }번
horse-resource = 도약 횟수
horse-comparison = 이 경로는 도약을 { $amount }번 썼고, { explain-earlier-arrival }는 { $other_amount }번 썼습니다

## fewest-walls

fewest-walls-summary = 격자를 건너려고 부숴야 하는 최소 벽 수
fewest-walls-statement =
    벽을 가장 적게 부수며 왼쪽 위에서 오른쪽 아래까지 갑니다.
    경로의 길이는 상관없습니다.
fewest-walls-format = `열 행` 다음에 각 행의 숫자가 옵니다. 0은 빈칸, 1은 벽입니다.
fewest-walls-question = 왼쪽 위에서 오른쪽 아래까지 가려면 벽을 최소 몇 개 부숴야 합니까?
fewest-walls-answer = 벽 { $value }개
fewest-walls-convention = 벽으로 들어가는 비용은 1, 나머지 이동의 비용은 0이므로 경로의 비용이 곧 부순 벽의 수입니다.

## keys

keys-summary = 열쇠로 문을 열며 출구까지 가는 최소 이동 수
keys-statement =
    상하좌우로 움직여 아무 출구까지 가는 최소 이동 수를 구하세요.
    열쇠는 밟으면 얻어 계속 쓸 수 있고, 같은 글자의 문을 모두 엽니다.
keys-format = `행 열` 다음에 각 행이 옵니다: . 빈칸, # 벽, 0 출발, 1 출구, a-f 열쇠, A-F 문.
keys-question = 문마다 맞는 열쇠가 있어야 할 때, 출구까지 최소 몇 걸음입니까?
keys-state = 가진 열쇠에 따라 갈 수 있는 곳이 달라지므로 열쇠도 상태에 넣어야 합니다. 열쇠를 가지러 갔다가 같은 칸으로 되돌아와야 할 수도 있는데, 방문 표시는 이를 막습니다. 그래서 열쇠 조합마다 따로 탐색합니다.
keys-skipped-moves = 맞는 문이 맵에 없는 열쇠는 아무 영향이 없으므로, 가진 열쇠로 치지 않습니다.
keys-legend = { problem-legend }, a-f 열쇠, A-F 문

## spread

spread-summary = 모든 칸이 익을 때까지 걸리는 날수
spread-statement =
    하루가 지나면 익은 칸의 상하좌우에 있는 익지 않은 칸이 익습니다.
    모든 칸이 익을 때까지 걸리는 날수를 구하세요.
spread-format = `열 행` 다음에 각 행의 수가 공백으로 구분되어 옵니다: 1 익은 칸, 0 익지 않은 칸, -1 빈 칸.
spread-question = 모든 칸이 익을 때까지 며칠이 걸립니까?
spread-answer = { $value }일
spread-no-answer = 끝내 익지 않는 칸이 있으므로 답은 { $value }입니다.
spread-no-answer-short = 불가능
spread-layer = { $value }일째
spread-time = { $value }일째에
spread-optimality = 처음부터 익은 칸을 모두 큐에 넣고, 먼저 넣은 것부터 꺼냅니다. 하루치를 다 처리해야 다음 날로 넘어가므로, 각 칸은 가장 가까운 익은 칸에서 온 경로가 처음 방문합니다. 마지막 칸이 익는 날이 답입니다.
spread-exhausted = 여기서는 익지 않은 칸이 남은 채로 큐가 비었습니다. 그 칸은 끝내 익지 않습니다.
spread-tile-open = 익지 않은 칸
spread-tile-solid = 비어 있는 칸
spread-tile-source = 익은 칸
spread-route-legend = S와 o 처음부터 익은 칸, G 마지막에 익는 칸, * 번지는 길, # 빈 칸
spread-legend = { problem-legend }(빈 칸), o 익은 칸

## fire

fire-summary = 번지는 불을 피해 격자를 벗어나는 최소 시간
fire-statement =
    1분에 한 칸씩 움직여 격자를 벗어나는 최소 시간을 구하세요. 밖으로 나가는 이동도 셉니다.
    불은 1분에 한 칸씩 상하좌우로 번집니다. 사람도 불도 벽을 지나지 못합니다.
    사람은 불보다 먼저 닿는 칸에만 갈 수 있습니다.
fire-format = `행 열` 다음에 각 행이 옵니다: . 빈칸, # 벽, J 사람, F 불.
fire-question = 불을 피해 격자 밖으로 나가는 데 최소 몇 분이 걸립니까?
fire-answer = { $value }분
fire-layer = { $value }분째
fire-time = { $value }분째에
fire-state = 불과 사람이 큐 하나를 함께 쓰고, 각 칸은 먼저 닿은 쪽이 차지합니다. 불을 먼저 넣으므로 동시에 닿으면 불이 이깁니다. 늦게 도착해서 유리할 일이 없으므로 방문 표시 하나면 충분합니다.
fire-skipped-moves = 출발 칸을 비롯해 사람이 먼저 닿은 칸으로 번지는 불은 따라가지 않습니다. 뒤에서 오는 불은 사람을 따라잡을 수 없기 때문입니다.
fire-convention = 탐색은 가장자리 칸에서 끝납니다. 격자 밖으로 나가는 데 1분이 더 걸립니다.
fire-reached = { $time } 불이 닿았습니다.
fire-duplicate = 버립니다. { $time } 이미 불이 붙었습니다.
fire-hazard-first = 버립니다. { $time } 불이 먼저 닿았습니다.
fire-player-first = 버립니다. 사람이 { $time } 먼저 지나갔으므로 뒤따르는 불은 따라잡지 못합니다.
fire-legend = { problem-legend }, ^ 불

## hide-and-seek

hide-and-seek-summary = x-1, x+1, 2x로 움직여 다른 수까지 가는 최소 이동 수
hide-and-seek-statement =
    한 수에서 다른 수까지 가는 최소 이동 수를 구하세요.
    한 번에 x에서 x-1, x+1, 2x 중 한 곳으로 갑니다.
hide-and-seek-format = `시작 목표`.
hide-and-seek-extra-token = 입력이 끝나야 하는데 값이 더 있습니다: `{ $token }`
hide-and-seek-extra-token-help = 시작 위치와 목표 위치만 입력하세요
hide-and-seek-question = 한 걸음에 x에서 x-1, x+1, 2x 중 한 곳으로 갈 때, { $start }에서 { $goal }까지 최소 몇 걸음입니까?
hide-and-seek-skipped-moves = 목표보다 2 이상 큰 수로 올라가는 이동은 시도하지 않습니다. 두 배로 뛰기 전에 물러서는 편이 항상 더 짧기 때문입니다.
