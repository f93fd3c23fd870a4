### Usage errors, file errors and progress of the command.

command-label-error = 오류
command-label-note = 참고
command-label-stopped = 중단
command-lines =
    { $first }
    { $second }
command-standard-input = 표준 입력
command-level-title = { $file }, 레벨 { $level }
command-stop-with-bound = { $reason }. 답이 있다면 { $bound } 이상입니다
command-raise-limit = { $option } 값을 늘리세요
command-diagnosis-failed = 경로가 없는 원인을 찾지 못했습니다: { $cause }

## Files

command-cannot-open = 파일을 열 수 없습니다: { $cause }
command-input-too-large = 파일이 메모리 제한보다 큽니다
command-type-input =
    입력을 마치면 { $is_windows ->
        [true] Ctrl-Z, Enter
       *[false] Ctrl-D
    } 키를 누르세요
command-standard-input-twice = 표준 입력(`-`)은 파일 하나에만 쓸 수 있습니다
command-overwrite =
    { $path }: 저장하면 { $kind ->
        [special] FIFO, 소켓 또는 장치를
        [linked] 맵이 참조하는 파일을
        [output] 다른 출력 파일을
       *[input] 입력 파일을
    } 덮어쓰게 됩니다
    도움말: 출력 파일의 이름을 바꾸세요
command-stale-output = { $path } 파일은 저장하지 않았습니다. 이전 내용 그대로입니다
command-cannot-write = { $path }: 파일을 쓸 수 없습니다: { $cause }
command-cannot-write-result = 결과를 출력할 수 없습니다: { $cause }
command-missing-directory = { $path } 디렉터리가 없습니다
command-cannot-create-directory = { $path }: 디렉터리를 만들 수 없습니다: { $cause }
command-cannot-spawn-thread = 스레드를 시작할 수 없습니다: { $cause }
command-rules-exist =
    { $path }: 파일이 이미 있습니다
    도움말: 규칙 파일의 이름을 바꾸세요
command-saved-replay = { $path }에 탐색 과정을 저장했습니다
command-saved-summary = { $path }에 요약을 저장했습니다. 탐색 과정은 너무 커서 담지 못했습니다
command-wrote-manual = { $path }에 매뉴얼 페이지 { $count }개를 저장했습니다

## Progress

command-progress-search = 탐색 중: { $seconds }초 동안 상태 { $states }개
command-progress-bar = { $unit } { $fraction }, 남은 시간 { $eta }
command-unit-maps = 맵
command-unit-levels = 레벨
command-unit-queries = 쿼리
command-unit-tests = 테스트

## Problems

command-problem-title = { $name } (백준 { $number }번)
command-problem-statement =
    { $statement }
    방법이 없으면 답은 { $no_route }입니다.

    입력: { $format }

    예제 (답: { $answer }):
command-problem-names = 문제 목록: { $names }

## Options of route, audit and graph

command-needs-one-level = { $option } 옵션은 레벨 하나에만 쓸 수 있고, { OPTION("level") } all 옵션과 함께 쓸 수 없습니다
command-unknown-budget = { OPTION("tradeoff") }: 이름이 { $name }인 자원이 없습니다
command-no-budgets = { OPTION("breaks") } K 옵션은 breaks 자원을 만듭니다. 다른 자원은 규칙 파일에 정의하세요
command-budget-names = 자원 목록: { $names }
command-picture-of-many-maps = { OPTION("picture") } 옵션은 맵 하나만 그리는데, 맵이 여러 개입니다
command-picture-of-many-levels =
    { OPTION("picture") } 옵션은 레벨 하나만 그리는데, 레벨이 여러 개입니다
    도움말: { OPTION("level") } 옵션을 지정하세요
command-missing-endpoint =
    { $option } 옵션이 없습니다
    도움말: { OPTION("from") }, { OPTION("to") } 옵션으로 두 정점을 지정하거나 { OPTION("queries") } 옵션을 쓰세요
command-tradeoff-is-cost =
    { OPTION("tradeoff") }: `{ $column }` 열은 최소화하는 열입니다
    도움말: 이 옵션이나 { OPTION("minimize") } 옵션에 다른 열을 지정하세요
command-start-without-tank =
    { OPTION("start") }: `{ $column }` 열에는 탱크가 없습니다
    도움말: { OPTION("tank") } 옵션으로 용량을 지정하세요
command-start-above-capacity = { OPTION("start") }: `{ $column }` 열의 시작 값({ $start })이 탱크 용량({ $capacity })보다 큽니다
command-repeated-column = { $option }: `{ $column }` 열을 두 번 지정했습니다
command-problem-settings = 문제

## Errors of the value parsers

usage-expected-html = 파일 이름은 .html 확장자로 끝나야 합니다
usage-expected-picture = 파일 이름은 .png 또는 .svg 확장자로 끝나야 합니다
usage-expected-picture-or-csv = 파일 이름은 .png, .svg 또는 .csv 확장자로 끝나야 합니다
usage-expected-csv = 파일 이름은 .csv 확장자로 끝나야 합니다
usage-expected-seconds = 초 단위의 수가 필요합니다 (예: 10, 0.5)
usage-expected-size = 크기가 필요합니다 (예: 500M, 2G)
usage-expected-position = 0부터 세는 행,열 형식이어야 합니다 (예: 3,14)
usage-expected-positive-integer = 양의 정수가 필요합니다
usage-expected-amount = COLUMN=N 형식이어야 합니다 (예: time=90)
usage-comma-example = 소수점은 마침표로 쓰고 천 단위 구분 기호는 빼세요 (예: 1234.5)
usage-comma-ambiguous = 소수점은 마침표로 쓰고 천 단위 구분 기호는 빼세요: { $decimal } 또는 { $integer }
usage-comma-decimal = 소수점은 마침표로 쓰고 천 단위 구분 기호는 빼세요: { $decimal }

## Errors of clap. In English it prints its own text, so these are the source for translations.

usage-unknown-argument = 알 수 없는 인자입니다: `{ $argument }`
usage-unknown-subcommand = 알 수 없는 명령입니다: `{ $name }`
usage-missing-subcommand = 명령을 지정해야 합니다
usage-missing-argument = 필수 인자가 없습니다: { $argument }
usage-missing-value = `{ $argument }` 인자에 값이 필요합니다
usage-invalid-value = `{ $argument }` 인자의 값이 올바르지 않습니다: `{ $value }`
usage-repeated-argument = `{ $argument }` 인자는 한 번만 쓸 수 있습니다
usage-conflict = `{ $argument }` 인자는 `{ $other }` 인자와 함께 쓸 수 없습니다
usage-unexpected-value = `{ $argument }` 인자에 불필요한 값이 있습니다: `{ $value }`
usage-value-count = `{ $argument }` 인자의 값 개수가 맞지 않습니다: { $actual }개
usage-invalid-utf8 = 올바른 UTF-8 문자열이 아닌 인자가 있습니다
usage-expected-integer = 음수가 아닌 정수가 필요합니다
usage-integer-overflow = 정수가 너무 큽니다
usage-out-of-range = { $min } 이상 { $max } 이하의 정수가 필요합니다
usage-possible-values = 가능한 값: { $values }
usage-synopsis = 사용법: { $usage }
usage-see-help = 자세한 내용은 { OPTION("help") } 옵션으로 확인하세요.
