### Errors in rules files.

rules-unsupported-version = 규칙의 버전이 { $version }인데 이 Wayfront는 { $max_version }까지만 읽습니다
rules-kind-version = 1 이상의 정수
rules-kind-moves = 4 또는 8
rules-kind-corners = "never", "one", "always" 중 하나
rules-example-leaps = 대괄호를 두 겹으로 쓴 [[leaps]]
rules-title-other-tiles = `other_tiles`
rules-title-root = 규칙
rules-leap-without-offsets = 이 도약에 `offsets`가 없습니다
rules-leap-without-offsets-help = 다음 줄을 추가하세요: `offsets = [[0, 2]]`
rules-title-tile = `{ $name }` 타일
rules-duplicate-color = `{ $name }` 색이 두 번 나옵니다
rules-duplicate-color-help = 하나를 지우세요. 색은 대소문자를 구분하지 않습니다
rules-example-tile = {"{"} solid = true {"}"}. 빈 바닥이면 {"{"}{"}"}
rules-solid-start-help = `solid`와 `start` 중 하나를 지우세요
rules-portal-conflict-help = 그 키들은 포털이 연결되는 타일에 적으세요
rules-title-section = { $header }
rules-kind-slide = "ahead" 또는 방향
rules-kind-tile-name = 타일 이름
rules-kind-budget-name = 자원 이름
rules-unknown-key = { $title }에 알 수 없는 키가 있습니다: `{ $key }`
rules-move-to-top-help = 이 키를 모든 [테이블]보다 위인 맨 앞으로 옮기세요
rules-breaks-keyword-help = `breaks`는 규칙과 별도의 키워드 인자로 지정하세요
rules-breaks-option-help = 이 키를 지우고 `breaks`를 옵션으로 지정하세요. 명령에서는 --breaks입니다
rules-move-to-section-help = 이 키를 { $header } 아래로 옮기세요
rules-diagonal-suggestion = `moves = 8`이라고 적으세요
rules-diagonal-help = 맨 위에 `moves = 8`이라고 적으세요
rules-declare-budget-help = [budgets] 아래에 `{ $key } = 0`이라고 선언하세요
rules-declare-or-correct-help = { $declaration }. { $suggestion }
rules-kind-direction = "up", "down", "left", "right" 중 하나
rules-zero-offset = 오프셋 [0, 0]은 이동이 아닙니다
rules-zero-offset-help = 이 오프셋을 지우세요
rules-kind-offset = 행, 열 순서의 정수 쌍
rules-toml-syntax-help = 키는 한 번씩만 쓰고, 문자열과 타일 이름은 곧은 따옴표로 감싸세요: "#" = {"{"} solid = true {"}"}
rules-toml-syntax = 올바른 TOML이 아닙니다: { $cause }
rules-expected = `{ $key }` 키에 필요한 값: { $kind }. 입력된 값: `{ $actual }`
rules-unknown-budget = 선언되지 않은 자원입니다: `{ $name }`
rules-kind-table = 테이블
rules-example-help = 다음과 같이 적으세요: { $example }
rules-section-example-help = 다음과 같이 적으세요: { $header } 아래에 `{ $line }`
rules-kind-list = 리스트
rules-kind-amount = 0 이상의 정수
rules-kind-flag = true 또는 false
rules-kind-cost = 0 이상의 수
rules-example-cost = 3 또는 0.5
