### Known mistakes: the cause, without a full stop, and its fix.


## Any problem

mistake-small-infinity = 무한대로 쓴 값이 너무 작습니다. 실제 답이 "도달하지 못함"을 뜻하는 값만큼 커질 수 있습니다
mistake-small-infinity-fix = 도달하지 못한 상태는 10^9이나 -1처럼 답이 될 수 없는 값으로 표시하세요.
mistake-overflow = 답이 32비트 정수의 범위를 넘어 오버플로가 일어납니다
mistake-overflow-fix = 합과 곱은 long long 같은 64비트 정수에 담고, 출력할 때도 그 자료형에 맞추세요.
mistake-whitespace = 출력이 정답과 공백이나 줄바꿈만 다릅니다
mistake-whitespace-fix = 출력 형식을 맞추세요. 줄 끝과 출력 끝의 공백만 무시합니다. 채점 서버가 공백을 모두 무시한다면 { OPTION("compare") } tokens를 붙이세요.
mistake-debug-lines = 마지막 줄은 정답이지만, 그 앞에 디버그 출력이 있습니다
mistake-debug-lines-fix = 디버그 출력을 지우거나 표준 오류로 보내세요.
mistake-extra-lines = 출력의 뒷부분은 정답이지만, 그 앞에 디버그 출력 같은 불필요한 줄이 있습니다
mistake-extra-lines-fix = 문제에서 요구한 것만 출력하세요. 안내 문구나 디버그 출력, 한 칸 일찍 시작하는 반복문이 있는지 살펴보세요.
mistake-stale-state = 앞 테스트 케이스의 상태가 다음 케이스에 남아 있습니다
mistake-stale-state-fix = 케이스를 하나씩 넣으면 모두 맞습니다. 케이스를 시작할 때마다 배열, 큐, 카운터를 모두 초기화하고, 답을 일찍 알았더라도 그 케이스의 입력은 끝까지 읽으세요.
mistake-off-by-one = { $dimension ->
    [rows] 배열의 크기가 하나 모자랍니다. 행의 수가 최대일 때만 틀립니다
    [columns] 배열의 크기가 하나 모자랍니다. 열의 수가 최대일 때만 틀립니다
   *[number] 배열의 크기가 하나 모자랍니다. N이나 K가 최댓값일 때만 틀립니다
    }
mistake-off-by-one-fix = 인덱스를 0부터 N까지 쓰려면 크기가 N + 1이어야 하고, C 문자열은 널 문자가 들어갈 칸이 하나 더 필요합니다. 반복문의 범위도 확인하세요.
mistake-backtracking = 백트래킹으로 가능한 경로를 모두 시도합니다
mistake-backtracking-fix = 너비 우선 탐색을 쓰고, 방문 표시는 되돌리지 마세요. 어떤 상태에 처음 도착한 경로가 최단입니다.
mistake-late-marking = 같은 칸을 최단 경로의 수만큼 큐에 넣습니다. 큐에서 꺼낼 때 방문 표시를 하면 이렇게 됩니다
mistake-late-marking-fix = 큐에 넣을 때 바로 방문 표시를 하세요. 거리가 같으면 다시 넣지 말고, 더 짧을 때만 넣으세요.
mistake-list-as-queue = 리스트를 큐로 써서, 맨 앞 원소를 꺼낼 때마다 나머지를 모두 한 칸씩 옮깁니다
mistake-list-as-queue-fix = 큐 자료구조를 쓰세요. Python은 collections.deque의 popleft(), C++는 std::queue, Java는 ArrayDeque입니다.
mistake-zero-as-unvisited = 0을 "출발점"과 "아직 방문하지 않음" 두 가지 뜻으로 씁니다
mistake-zero-as-unvisited-fix = 배열을 -1이나 무한대로 초기화하고, 출발점에만 0을 넣으세요.

## coins

mistake-coins-greedy = 항상 가장 큰 동전부터 고릅니다
mistake-coins-greedy-fix = 목표 금액까지의 모든 금액마다 최소 동전 수를 배열에 채우세요.
mistake-coins-index-out-of-bounds = 목표 금액보다 큰 동전의 가치를 배열의 인덱스로 씁니다
mistake-coins-index-out-of-bounds-fix = 목표 금액보다 가치가 큰 동전은 건너뛰세요.
mistake-coins-single-use = 동전을 종류마다 한 번만 씁니다
mistake-coins-single-use-fix = 같은 동전을 다시 쓸 수 있도록 금액을 작은 쪽부터 훑으세요.
mistake-coins-prints-sentinel = 만들 수 없는 금액일 때 배열의 초깃값을 그대로 출력합니다
mistake-coins-prints-sentinel-fix = 목표 금액의 값이 초깃값 그대로이면 -1을 출력하세요.

## fewest-walls

mistake-fewest-walls-plain-queue = 이동 비용이 0 또는 1인데도 처음 방문했을 때 값을 확정합니다
mistake-fewest-walls-plain-queue-fix = 덱을 써서 빈 칸은 앞에, 벽은 뒤에 넣으세요. 다익스트라 알고리즘을 써도 됩니다.

## fire

mistake-fire-allows-tie = 불과 동시에 도착하는 칸에도 들어갑니다
mistake-fire-allows-tie-fix = 불을 먼저 퍼뜨리세요. 불보다 먼저 도착하는 칸에만 들어갈 수 있습니다.
mistake-fire-last-fire = 불을 하나만 기억합니다
mistake-fire-last-fire-fix = F를 모두 큐에 넣으세요. 불은 여러 개일 수도, 없을 수도 있습니다.
mistake-fire-never-burns = 불이 닿지 않는 칸을 이미 불이 붙은 칸으로 여깁니다
mistake-fire-never-burns-fix = 불이 도착하는 시간을 0이나 -1이 아니라 무한대로 초기화하세요.
mistake-fire-no-last-step = 미로 밖으로 나가는 마지막 이동을 세지 않습니다
mistake-fire-no-last-step-fix = 가장자리에 도착한 시간에 1을 더하세요.
mistake-fire-edge-start = 이웃 칸으로 움직일 때만 가장자리인지 확인합니다
mistake-fire-edge-start-fix = 큐에서 꺼낼 때 확인하세요. 처음부터 가장자리에 있을 수 있습니다.

## hide-and-seek

mistake-hide-and-seek-no-overshoot = 목표 위치를 지나쳐 가는 경우를 빠뜨립니다
mistake-hide-and-seek-no-overshoot-fix = 100,000까지의 모든 위치를 허용하세요. 두 배로 뛰어 지나친 뒤 되돌아오는 편이 빠를 수 있습니다.
mistake-hide-and-seek-goal-test-on-neighbors = 다음 위치로 움직일 때만 도착했는지 확인합니다
mistake-hide-and-seek-goal-test-on-neighbors-fix = 처음부터 같은 위치에 있으면 0을 출력하세요.
mistake-hide-and-seek-no-zero = 위치 0을 빠뜨립니다
mistake-hide-and-seek-no-zero-fix = 0 이상의 모든 위치로 갈 수 있게 하세요.
mistake-hide-and-seek-no-last-position = 위치 100,000을 빠뜨립니다
mistake-hide-and-seek-no-last-position-fix = 배열의 크기를 100,001로 잡고, 마지막 위치로도 갈 수 있게 하세요.
mistake-hide-and-seek-free-doubling = 순간이동에 걸리는 시간을 세지 않습니다
mistake-hide-and-seek-free-doubling-fix = 세 가지 이동 모두 1초가 걸립니다.

## horse

mistake-horse-no-leaps = 말처럼 뛴 횟수가 상태에 빠져 있습니다
mistake-horse-no-leaps-fix = visited[행][열][뛴 횟수]로 표시하세요.
mistake-horse-extra-leap = 말처럼 K번보다 한 번 더 뜁니다
mistake-horse-extra-leap-fix = 지금까지 뛴 횟수가 K보다 적을 때만 뛰세요.
mistake-horse-swapped-dimensions = 세로 길이를 가로 길이보다 먼저 읽습니다
mistake-horse-swapped-dimensions-fix = 입력에는 가로 길이가 먼저, 세로 길이가 나중에 나옵니다.

## jump

mistake-jump-no-speed = 속도가 상태에 빠져 있습니다
mistake-jump-no-speed-fix = visited[돌][직전 점프 길이]로 표시하세요.
mistake-jump-faster-dominates = 빠를수록 항상 좋다고 가정합니다
mistake-jump-faster-dominates-fix = 돌마다 모든 속도를 남기세요. 너무 빠르면 다음에 밟을 돌이 없을 수 있습니다.
mistake-jump-overshoot = 마지막 돌을 지나치는 점프도 인정합니다
mistake-jump-overshoot-fix = 마지막 점프는 정확히 N번 돌에 내려야 합니다.
mistake-jump-banned-second-stone = 2번 돌을 밟을 수 없는데도 2번 돌에서 시작합니다
mistake-jump-banned-second-stone-fix = 2번 돌을 밟을 수 없으면 -1을 출력하세요.
mistake-jump-low-speed-limit = 속도의 상한을 sqrt(2N)이 아니라 sqrt(N) 정도로 잡았습니다
mistake-jump-low-speed-limit-fix = 1, 2, ..., x칸씩 뛰면 모두 x(x + 1)/2칸을 가므로, 속도를 sqrt(2N) + 1까지 허용하세요.
mistake-jump-separate-tables = 점프 횟수와 속도를 서로 다른 방문 배열에 저장합니다
mistake-jump-separate-tables-fix = visited[돌][직전 점프 길이] 하나만 쓰세요. 점프 횟수가 같아도 속도는 다를 수 있습니다.

## keys

mistake-keys-no-keys = 가진 열쇠가 상태에 빠져 있습니다
mistake-keys-no-keys-fix = 열쇠를 여섯 비트로 나타내어 visited[행][열][열쇠]로 표시하세요.
mistake-keys-closed-start = 출발 칸을 다시 지나가지 않습니다
mistake-keys-closed-start-fix = 출발 칸도 빈 칸으로 다루세요.
mistake-keys-last-exit = 마지막 출구만 기억합니다
mistake-keys-last-exit-fix = 1이 적힌 칸이면 어디에서든 탐색을 끝내세요.
mistake-keys-consumes-key = 문을 열면 열쇠가 없어집니다
mistake-keys-consumes-key-fix = 한 번 주운 열쇠는 계속 가지고 있게 하세요.
mistake-keys-five-keys = 마지막 열쇠를 빠뜨립니다
mistake-keys-five-keys-fix = 열쇠는 a부터 f까지 여섯 개이므로 조합은 64가지입니다.

## maze

mistake-maze-first-dfs-path = 깊이 우선 탐색으로 처음 찾은 경로를 답으로 삼습니다
mistake-maze-first-dfs-path-fix = 너비 우선 탐색을 쓰세요. 그래야 처음 찾은 경로가 최단입니다.
mistake-maze-prints-sentinel = 방문하지 못한 칸의 초깃값을 거리로 읽습니다
mistake-maze-prints-sentinel-fix = 도착 칸에 닿지 못했으면 -1을 출력하세요.

## night-walls

mistake-night-walls-no-waiting = 낮이 될 때까지 기다리지 않습니다
mistake-night-walls-no-waiting-fix = 밤에는 같은 칸을 큐에 다시 넣으세요. 기다리는 이동이 막히지 않도록 방문 배열에도 낮과 밤을 구분해야 합니다.
mistake-night-walls-no-night = 밤에도 벽을 부숩니다
mistake-night-walls-no-night-fix = 밤에는 제자리에서 한 번 기다린 뒤에 벽을 부수세요.
mistake-night-walls-night-first = 낮과 밤이 뒤바뀌어 있습니다
mistake-night-walls-night-first-fix = 첫 이동은 낮에 합니다.

## spread

mistake-spread-first-source = 익은 칸 하나에서만 퍼져 나갑니다
mistake-spread-first-source-fix = 탐색을 시작하기 전에 익은 칸을 모두 큐에 넣으세요.
mistake-spread-extra-day = 시작한 날도 하루로 셉니다
mistake-spread-extra-day-fix = 처음부터 익어 있던 칸은 0일째에 익은 것으로 세세요.
mistake-spread-unripe-not-checked = 끝내 익지 않는 칸을 확인하지 않습니다
mistake-spread-unripe-not-checked-fix = 탐색이 끝난 뒤에도 익지 않은 칸이 있으면 -1을 출력하세요.
mistake-spread-empty-is-unripe = 빈 칸을 익지 않은 칸으로 여깁니다
mistake-spread-empty-is-unripe-fix = 입력이 0이었던 칸만 확인하세요.

## walls

mistake-walls-one-flag = 칸마다 방문 표시가 하나뿐이어서, 벽을 많이 부순 경로가 적게 부순 경로를 막습니다
mistake-walls-one-flag-fix = visited[행][열][부순 횟수]로 표시하거나, 벽을 더 적게 부수고 왔을 때는 같은 칸에 다시 들어가게 하세요.
mistake-walls-no-breaks = 벽을 부순 횟수가 상태에 빠져 있습니다
mistake-walls-no-breaks-fix = 늦게 왔어도 벽을 덜 부순 경로만 끝까지 갈 수도 있습니다. 칸과 부순 횟수마다 거리를 따로 저장하세요.
mistake-walls-shared-count = 벽을 부순 횟수가 상태에 빠져 있습니다
mistake-walls-shared-count-fix = 부순 횟수는 경로마다 다르므로 변수 하나로 셀 수 없습니다. 횟수를 큐에 함께 넣고, visited[행][열][부순 횟수]로 표시하세요.
mistake-walls-boolean-layer = 벽을 부쉈는지만 기억하고, 몇 개 부쉈는지는 기억하지 않습니다
mistake-walls-boolean-layer-fix = 방문 배열을 visited[행][열][2]가 아니라 visited[행][열][K + 1]로 만드세요.
mistake-walls-goal-test-on-neighbors = 이웃 칸으로 움직일 때만 도착했는지 확인합니다
mistake-walls-goal-test-on-neighbors-fix = 큐에서 꺼낼 때 확인하세요. 출발 칸이 곧 도착 칸일 수 있습니다.
mistake-walls-limit-too-low = 벽을 K개보다 하나 적게 부숩니다
mistake-walls-limit-too-low-fix = 지금까지 부순 벽이 K개보다 적으면 벽을 부술 수 있게 하세요.
mistake-walls-limit-too-high = 벽을 K개보다 하나 더 부숩니다
mistake-walls-limit-too-high-fix = 지금까지 부순 벽이 K개보다 적을 때만 벽을 부수세요.
mistake-walls-depth-pruned = 깊이 우선 탐색에서 부순 횟수만 보고 가지치기합니다
mistake-walls-depth-pruned-fix = 너비 우선 탐색을 쓰세요. 깊이 우선 탐색에서는 먼저 방문했다고 더 짧은 경로인 것이 아닙니다.
mistake-walls-memoized-dfs = 지나온 경로에 따라 달라지는 깊이 우선 탐색의 결과를 메모이제이션합니다
mistake-walls-memoized-dfs-fix = 칸과 부순 횟수를 상태로 삼아 너비 우선 탐색을 하세요. 일부 칸이 막혀 있을 때 구한 결과는 다른 경로에서는 맞지 않습니다.
mistake-walls-early-exit = 맨해튼 거리만 보고 탐색을 너무 일찍 끝냅니다
mistake-walls-early-exit-fix = 도착 칸까지 곧장 갈 수 있는 첫 경로가 최단이라는 보장은 없습니다. 도착 칸에 닿을 때까지 탐색하세요.
mistake-walls-counts-moves = 칸 수가 아니라 이동 횟수를 셉니다
mistake-walls-counts-moves-fix = 출발 칸과 도착 칸을 모두 세세요. 출발 칸의 거리는 1입니다.
mistake-walls-right-and-down = 오른쪽과 아래로만 움직입니다
mistake-walls-right-and-down-fix = 네 방향을 모두 시도하세요. 최적 경로는 위나 왼쪽으로 돌아갈 수도 있습니다.
mistake-walls-short-table = 배열의 크기가 하나 모자랍니다. 벽을 K개 부순 상태를 담을 자리가 없습니다
mistake-walls-short-table-fix = 부순 횟수는 0부터 K까지이므로 방문 배열에서 그 차원의 크기를 K + 1로 잡으세요.
