### Errors and notes that all readers share.

in-file = { $file }: { $text }
at-line = { $file }, { $line }번째 줄: { $text }
at-column =
    { $file }, { $line }번째 줄 { $column }번째 글자: { $text }
    { $excerpt }
error-with-help =
    { $error }
    도움말: { $help }
help-alternatives = { $first }. 또는 { $second }
note-workaround = { $action }: { $cause }
suggest-nearest = 비슷한 이름: `{ $name }`
suggest-none = 선택할 수 있는 항목이 없습니다
suggest-list = 선택할 수 있는 항목: { $names }
names-complete = { $names }
names-truncated = { $names } 외 { $omitted_count }개
field-row-count = 행의 수
field-column-count = 열의 수
header-field-sequence = { $first }, { $second }
header-layout-help = 입력의 첫 줄에는 다음 값이 순서대로 있어야 합니다: { $names }
header-empty-input = 헤더가 있어야 하는데 입력이 비어 있습니다
header-line-ends = { $name } 값이 있어야 하는데 줄이 끝났습니다
list-too-short = { $name } 값이 더 있어야 하는데 목록이 { $expected }개 중 { $actual }개에서 끝났습니다
list-too-short-help = 빠진 값을 추가하거나 헤더의 개수를 { $actual }개로 바꾸세요
read-out-of-memory = 메모리가 부족합니다
list-too-long = 값 { $expected }개 뒤에 입력이 끝나야 하는데 `{ $token }` 값이 더 있습니다
list-too-long-help = 남는 값을 지우거나 헤더의 개수를 { $actual }개로 바꾸세요
number-not-integer = { $name } 값은 정수여야 합니다. 입력된 값: `{ $token }`
number-not-integer-help = 숫자만 사용해서 적으세요
number-thousands-separator = { $name } 값에 천 단위 구분 기호가 있는 것 같습니다
number-thousands-separator-help = 구분 기호를 지우세요. 쉼표는 수와 수를 구분합니다
number-out-of-range = { $name } 값은 { $min } 이상 { $max } 이하여야 합니다. 입력된 값: { $token }
number-empty-field = 값이 있어야 하는데 이 필드가 비어 있습니다
number-empty-field-help = 값을 채우거나 남는 구분자를 지우세요
header-skipped-title = 제목 줄을 건너뛰었습니다: `{ $title }`
scen-other-map = 이 쿼리의 맵(`{ $name }`)이 첫 쿼리의 맵(`{ $first_name }`)과 다릅니다
scen-other-map-help = 맵마다 시나리오 파일을 따로 만드세요
scen-version = `version 1`이 있어야 합니다
read-no-query = 쿼리가 있어야 하는데 파일이 끝났습니다
scen-layout-help = 쿼리의 필드는 버킷, 맵, 너비, 높이, 시작 x, 시작 y, 목표 x, 목표 y, 길이입니다
scen-field-count = 필드가 9개여야 하는데 { $count }개입니다
field-bucket = 버킷
field-width = 너비
field-height = 높이
scen-size-mismatch = 이 쿼리의 맵은 너비 { $width }, 높이 { $height }인데 실제 맵은 너비 { $columns }, 높이 { $rows }입니다
scen-size-mismatch-help = 시나리오 파일에 적힌 맵을 지정하세요
field-y = y
field-x = x
scen-invalid-length = 길이는 0 이상의 수여야 합니다. 입력된 값: `{ $token }`
field-coin-count = 동전의 수
field-amount = 금액
field-coin-value = 동전의 가치
field-start = 시작 위치
field-goal = 목표 위치
field-leap-count = 도약 횟수 K
field-stone-count = 돌의 수
field-banned-stone-count = 밟을 수 없는 돌의 수
field-banned-stone = 밟을 수 없는 돌의 번호
field-break-count = 부술 수 있는 벽의 수 K
