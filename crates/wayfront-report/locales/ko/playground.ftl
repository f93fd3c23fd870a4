### The playground.
### The browser only substitutes variables: selectors and references are not supported.

playground-loading = 불러오는 중입니다. JavaScript와 WebAssembly가 필요합니다.
playground-pages = 페이지
playground-wave-tab = 1. 물결
playground-walls-tab = 2. 벽 부수기
playground-speeds-tab = 3. 속도
playground-input-tab = 내 입력
playground-design-tab = 레벨 만들기
playground-error = 오류:
playground-note = 참고:
playground-searching = 탐색 중…
playground-can-be-won = { $steps }걸음에 깰 수 있습니다.
playground-no-verdict = 검사를 끝내지 못했습니다.
playground-timeout = { $seconds }초 안에 답을 찾지 못했습니다.
playground-out-of-memory = 이 페이지에서 쓸 수 있는 메모리로는 부족합니다. 명령줄 도구에서는 더 쓸 수 있습니다.
playground-crashed = 탐색이 중단되었습니다: { $error }

## The Learn page

playground-back = 이전
playground-next = 다음
playground-next-lesson = 계속
playground-problem = 문제
playground-input = 입력 텍스트
playground-draw-walls = 벽 그리기
playground-ban-stones = 돌 막기
playground-inspect = 살펴보기
playground-reset = 처음 입력으로
playground-naive-correct = 방문 표시 하나로도 같은 답이 나옵니다.
playground-naive-wrong = ✕ 방문 표시 하나로 구한 답: { $answer }
playground-edit-keys = X를 누르면 고른 위치에 벽을 세우거나 없애고, 돌을 막거나 풉니다.

## The Design page

playground-paint = 칠하기
playground-whole-level = 레벨 전체 규칙
playground-start-from = 예제에서 시작…
playground-open = 열기…
playground-undo = 실행 취소
playground-redo = 다시 실행
playground-rows = 행 수
playground-columns = 열 수
playground-scroll = 스크롤
playground-level = 레벨
playground-guess = 규칙 추측하기
playground-canvas = 레벨. 방향키로 칸을 고르고, 스페이스로 칠하고, Delete로 지웁니다.
playground-paint-hint = 드래그하면 칠하고, 오른쪽 버튼으로 드래그하면 지웁니다. 방향키, 스페이스, Delete도 됩니다. 맵 파일을 끌어다 놓으면 열립니다.
playground-route = 경로
playground-step = 걸음
playground-step-back = 한 걸음 뒤로
playground-step-forward = 한 걸음 앞으로
playground-step-of = { $total }걸음 중 { $step }걸음째
playground-more-events = 그 밖에 { $count }개
playground-softlock-route = 소프트락에 빠지는 길
playground-unlimited-supply-route = 무한정 써도 갇히는 길
playground-best-route = 최단 경로
playground-remedy-route = 모자란 것을 채웠을 때
playground-audit = 검사 결과
playground-extend-timeout = 2분 동안 탐색하기
playground-rules = 규칙
playground-save-map = 맵 저장
playground-save-rules = 규칙 저장
playground-share = 링크 복사
playground-link = 링크
playground-copied = 링크를 복사했습니다.
playground-guessed = 맵에 쓰인 이름으로 규칙을 추측했습니다. 한 줄씩 확인하세요.
playground-fix-rules-first = 이 타일을 규칙에 추가해야 합니다. 규칙의 오류를 먼저 고치세요.
playground-rule-enabled = 이 타일 때문에 ‘{ $rule }’ 규칙을 켰습니다. 타일을 지워도 규칙은 켜져 있습니다.
playground-no-options = 위의 옵션은 명령줄 도구의 것입니다. 여기서는 출발과 목표를 칠하거나, 규칙을 추측하고 고칠 수 있습니다.
playground-save-failed = 브라우저에 이 레벨을 저장할 수 없어 새로 고치면 사라집니다. 파일로 저장하거나 링크를 복사해 두세요.
playground-invalid-link = 링크에서 레벨을 읽을 수 없습니다. 링크가 중간에 잘렸을 수 있습니다.
playground-link-too-long = 레벨이 너무 커서 링크에 담을 수 없습니다. 파일로 저장하세요.
playground-too-large = 파일이 { $megabytes } MB를 넘습니다. 더 큰 파일은 명령줄 도구로 여세요.
playground-multiple-files = 맵과 규칙 파일은 한 번에 하나씩만 열 수 있습니다: { $names }
playground-no-map = 이 파일을 참조하는 맵을 함께 여세요.
playground-unreadable = 파일을 읽을 수 없습니다: { $error }
playground-inexact = 이 맵은 검사할 수는 있지만 칠할 수는 없습니다. ({ $cell }) 칸의 오브젝트를 타일 하나로 나타낼 수 없습니다.

## Example levels

playground-vault-level = 금고: 열쇠와 자물쇠
playground-dungeon-level = 던전: 열쇠 두 개
playground-mine-level = 광산: 폭탄
playground-floors-level = 여러 층과 계단
playground-ice-level = 얼음
playground-boxes-level = 상자
playground-pit-level = 플랫폼
playground-switches-level = 스위치
playground-empty-level = 빈 레벨

## Tiles

playground-custom-tile = 타일 { $name }
playground-tile-floor = 바닥
playground-tile-wall = 벽
playground-tile-start = 출발
playground-tile-goal = 목표
playground-tile-key = 열쇠
playground-tile-lock = 자물쇠
playground-tile-wide-lock = 넓은 문
playground-tile-card = 카드
playground-tile-card-door = 카드 문
playground-tile-bomb = 폭탄
playground-tile-cracked-wall = 금 간 벽
playground-tile-gem = 보석
playground-tile-spikes = 가시
playground-tile-healing = 회복
playground-tile-pump = 주유소
playground-tile-mud = 진흙
playground-tile-water = 물
playground-tile-pit = 구덩이
playground-tile-ice = 얼음
playground-tile-crumbling = 무너짐
playground-tile-box = 상자
playground-tile-target = 상자 자리
playground-tile-box-on-target = 자리 위 상자
playground-tile-ladder = 사다리
playground-tile-lever = 레버
playground-tile-plate = 발판
playground-tile-gate-on = 켜면 열림
playground-tile-gate-off = 끄면 열림
playground-tile-portal-a = 포털 1
playground-tile-portal-b = 포털 2
playground-tile-one-way-left = 일방통행 ←
playground-tile-one-way-right = 일방통행 →
playground-tile-one-way-up = 일방통행 ↑
playground-tile-one-way-down = 일방통행 ↓
playground-tile-belt-left = 컨베이어 ←
playground-tile-belt-right = 컨베이어 →
playground-tile-belt-up = 컨베이어 ↑
playground-tile-belt-down = 컨베이어 ↓

## Level-wide rules

playground-diagonal-rule = 대각선 이동
playground-gravity-rule = 중력
playground-leaps-rule = 도약
playground-fuel-rule = 걸음마다 연료 소모
playground-turns-rule = 방향을 바꾸면 비용 추가
playground-at-rest-rule = 목표에서 멈춰야 함
playground-covered-rule = 상자 자리를 모두 채워야 함
playground-gems-rule = 목표에서 보석 필요
