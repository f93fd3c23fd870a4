### The `check` and `generate` commands.

## Input sizes

check-size-grid = { $rows } x { $columns }
check-size-grid-with-k = { $rows } x { $columns }, K = { $k }
check-size-stones = 돌 { $count }개
check-size-amount = 금액 { $amount }
check-size-interval = { $from }에서 { $to }까지
check-size-text = { $line_count }줄({ $byte_count }바이트)
check-input-count = 입력 { $digits }개

## Labels

check-label-passed = 통과
check-label-wrong = 오답
check-label-crashed = 런타임 에러
check-label-slow = 시간 초과
check-label-out-of-memory = 메모리 초과
check-label-input = 입력
check-label-expected = 정답
check-label-output = 출력
check-label-result = 결과
check-label-checker = 채점기
check-label-sanitizer = 새니타이저가 찾은 오류
check-label-route = 정답 경로
check-label-cause = 추정 원인
check-label-fix = 고치는 법
check-note-line = 참고: { $note }
check-help-line = 도움말: { $help }

## A pass

check-passed = { $inputs }에서 모두 맞았습니다 (크기: { $smallest } ~ { $largest })
check-passed-small-inputs = { $inputs }에서 모두 맞았지만, 문제의 최대 크기보다 훨씬 작은 입력일 수 있습니다 (크기: { $smallest } ~ { $largest })
check-passed-below-limits = { $inputs }에서 모두 맞았지만, 최대 크기의 입력은 확인하지 못했습니다 (크기: { $smallest } ~ { $largest })
check-passed-caveat = 반례를 찾지 못했을 뿐, 맞다는 증명은 아닙니다. { OPTION("time") } 값을 늘리면 더 많이 시도합니다.
check-slowest-run = 가장 느린 실행은 { $seconds }초 걸렸습니다 (시간 제한 { $limit }초).
check-slowest-run-over-limit = 가장 느린 실행은 { $seconds }초로 시간 제한 { $limit }초를 넘었습니다. 이 컴퓨터에서는 올바른 풀이도 비슷하게 느려서 시간 초과로 보지는 않았습니다.

## A failure

check-failed = 반례를 찾았습니다 ({ $inputs } 시도)
check-failed-partly-shrunk = { check-failed }. 입력을 줄이는 도중에 시간이 다 되었습니다
check-failed-no-validator = { check-failed }. 올바른 입력인지 확인할 검증기가 없어 입력을 줄이지 않았습니다
check-failed-sanitizer-only = { check-failed }. 새니타이저로만 드러나는 오류여서 입력을 줄이지 않았습니다
check-failed-too-slow = { check-failed }. 실행이 오래 걸려 입력을 줄이지 않았습니다
check-second-failure = 더 큰 반례도 있습니다.
check-origin = 출처: { $origin }
check-original-size = 줄이기 전: { $size }
check-input-truncated = [이하 생략. 입력 전체는 { OPTION("save") } DIR 또는 { OPTION("json") } 옵션으로 볼 수 있습니다]
check-no-output = (없음)
check-output-tail = 출력 (긴 출력의 마지막 부분)
check-first-difference = { $line }번째 줄부터 다릅니다:
check-end-of-output = (출력이 끝났습니다)
check-crash-with-errors =
    { $reason }. 표준 오류의 마지막 부분:
    { $errors }
check-crash-status = 비정상 종료했습니다 ({ $status })
check-crash-exit-code = 비정상 종료했습니다 (종료 코드 { $code })
check-crash-signal = 비정상 종료했습니다 (시그널 { $signal })
check-crash-output-limit = 출력이 제한({ $limit })을 넘었습니다 ({ OPTION("run-output") })
check-timeout = { $limit }초 안에 끝나지 않았습니다 ({ OPTION("run-time") })
check-timeout-after-margin = { $seconds }초가 지나도 끝나지 않았습니다. 시간 제한은 { $limit }초입니다 ({ OPTION("run-time") })
check-late-answer = { $seconds }초 만에 끝났습니다. 시간 제한은 { $limit }초입니다 ({ OPTION("run-time") })
check-memory-limit = 메모리 제한({ $limit })을 넘겼습니다 ({ OPTION("run-memory") })
check-memory-limit-with-peak = { check-memory-limit }. { $peak } 이상을 썼습니다
check-advice-infinite-loop =
    입력이 짧은데도 끝나지 않으니 무한 루프일 수 있습니다. 같은 상태를 계속 다시 방문하는
    탐색이나, 입력의 끝을 놓치는 반복문이 있는지 살펴보세요.
check-advice-more-time = 원인을 찾는 도중에 시간이 다 되었습니다. { OPTION("time") } 값을 늘리면 찾을 수도 있습니다.
check-advice-no-match = 알려진 실수 가운데 이 프로그램의 출력과 맞는 것은 없습니다.

## Too little evidence for a pass

check-interrupted = 중단했습니다. 그때까지 맞은 입력의 수: { $input_count }
check-unfinished-run = 프로그램이 입력에 답하기 전에 검사 시간 { $seconds }초가 다 되었습니다
check-unjudged-input = { $origin } 입력을 판정하기 전에 검사 시간이 다 되었습니다
check-too-few-inputs = 통과하려면 입력 { $min_count }개를 판정해야 하는데 { $input_count }개만 판정했습니다
check-clock-seeded-generator = { check-too-few-inputs }. { $name }의 출력이 시각에 따라 달라집니다. 첫 번째 인자를 시드로 써야 합니다
check-within-margin = 실행에 { $seconds }초가 걸려 시간 제한 { $limit }초를 조금 넘었습니다. 결과는 채점 서버의 속도에 따라 달라집니다
check-unreproduced-failure = 한 번 틀린 입력이 따로 다시 실행하자 맞았습니다
check-help-infinite-loop = 입력의 끝을 놓치는 반복문처럼 끝나지 않는 곳이 있는지 살펴보세요
check-help-unfinished-run = 그 입력을 판정하려면 { OPTION("time") } 값을 늘리거나 { OPTION("run-time") } 값을 줄이세요
check-help-more-time = { OPTION("time") } 값을 늘리세요
check-help-within-margin = 프로그램을 더 빠르게 고치거나, { OPTION("run-time") } 옵션으로 이 컴퓨터에 맞는 제한을 정하세요
check-help-tool-limit = 문제의 도구에도 적용되는 { OPTION("run-time") } 또는 { OPTION("run-memory") } 값을 늘리세요
check-help-unreproduced-failure = 초기화하지 않은 메모리, 난수, 동시에 실행한 프로그램끼리 같이 쓰는 파일이 있는지 살펴보세요

## Notes

check-correct-only-with-jit = 큰 입력({ $size })의 출력은 맞았지만 시간 제한을 넘겼습니다. 이 문제는 올바른 풀이도 CPython으로는 제한을 넘깁니다. PyPy로 제출하고, 속도는 `-- pypy3 FILE`로 확인하세요
check-unfinished-without-jit = 이 문제는 올바른 풀이도 CPython으로는 큰 입력에서 너무 느립니다. `-- pypy3 FILE`로 검사하세요
check-worst-cases-omitted = 오래 걸리는 유형의 입력은 일부만 실행했습니다. 나머지도 확인하려면 { OPTION("time") } 값을 늘리세요
check-skipped-inputs = 입력 { $input_count }개는 판정에서 뺐습니다. { $reason }
check-dropped-reference = { $reason }. 이 코드는 쓰지 않았습니다
check-constant-generator = { $name }에서 같은 입력만 나옵니다. 첫 번째 인자를 시드로 써야 합니다
check-permissive-validator = 검증기 { $name }에서 아무 입력이나 통과시키므로 입력을 줄이는 데 쓰지 않았습니다. 거부할 때는 종료 코드 1로 끝나야 합니다
check-permissive-checker = 채점기 { $name }에서 아무 출력이나 통과시킵니다. 오답일 때는 종료 코드 1로 끝나야 합니다
check-omitted-source = { $name } 파일은 여기서 빌드할 수 없어 쓰지 않았습니다

## Skipped inputs

check-skip-with-detail = { $reason } ({ $detail })
check-skip-illegal-input = 검증기 { $tool }에서 { $origin } 입력을 거부했습니다
check-skip-tool-failed = { $origin } 입력에서 { $tool } 실행에 실패했습니다
check-skip-reference-disagrees = { $origin } 입력에서 정답 코드 { $tool }의 출력이 다른 정답과 다릅니다
check-skip-reference-near-limit = { $origin } 입력에서 제한을 넘겼지만 정답 코드 { $tool }도 제한에 가깝습니다
check-skip-checker-rejects-reference = { $origin } 입력에 대한 정답 코드의 출력을 채점기 { $tool }에서 거부했습니다
check-tool-crash = { $reason }; { $last_error }
check-tool-time-limit = 시간 제한 { $seconds }초 초과
check-tool-memory-limit = 메모리 제한 { $megabytes } MB 초과
check-tool-empty-output = 출력 없음
check-tool-indentation = 들여쓰기가 다름
check-tool-line = `{ $expected }` 대신 `{ $actual }`

## The command

check-progress-searching = 반례를 찾는 중: { $count }개 시도
check-progress-shrinking = 반례를 줄이는 중: { $count }개 시도
check-no-page = 반례가 없어서 페이지를 만들지 않았습니다
check-saved-test = { $stem }.in과 { $stem }.out에 저장했습니다
check-saved-input = { $stem }.in에 저장했습니다
check-purpose-reference = 정답 코드
check-purpose-generator = 생성기
check-purpose-validator = 검증기
check-purpose-checker = 채점기
check-error-signal-handler = Ctrl-C 처리기를 설치할 수 없습니다: { $error }
check-error-zero-duration = 0초보다 큰 값이어야 합니다
check-error-no-program =
    검사할 프로그램이 필요합니다
    도움말: 소스 파일 <FILE>을 적거나, `--` 뒤에 실행 명령을 적으세요
check-error-no-problem = 문제를 지정하거나, { OPTION("reference") } 옵션과 { OPTION("generator") } 옵션을 함께 쓰세요
check-error-catalog-with-tools =
    `{ $name }` 문제는 내장 문제여서 정답 코드, 생성기, 검증기, 채점기를 지정할 수 없습니다
    도움말: 같은 이름의 디렉터리라면 ./{ $name } 형태로 적으세요
check-error-unknown-problem =
    `{ $name }`: 이런 이름의 문제나 디렉터리가 없습니다
    도움말: { $suggestion }
check-error-explain-needs-catalog = { OPTION("explain") } 옵션은 탐색 과정을 재생하므로 내장 문제에서만 쓸 수 있습니다
check-error-no-reference =
    { $path }: 디렉터리에 correct.cpp 같은 정답 코드가 없습니다
    도움말: 문제 하나의 디렉터리를 지정하거나 { OPTION("reference") } 옵션을 쓰세요
check-error-no-inputs =
    { $path }: 디렉터리에 generator.cpp, singlegen.py, sample_1.in 같은 입력이 없습니다
    도움말: { OPTION("generator") } 옵션을 쓰세요
check-error-no-checker =
    { $path }: 정답이 여러 개인 문제(isSpecialJudge)인데 checker.cpp가 없습니다
    도움말: { OPTION("checker") } 옵션을 쓰세요
check-error-unreadable-directory = { $path }: 읽을 수 없습니다: { $error }
check-error-unknown-key =
    { $path }: 알 수 없는 키 `{ $key }`
    도움말: `{ $expected }` 키로 고치거나 지우세요
check-error-case-too-large = { $path }: 고정 케이스의 크기는 { $mebibytes } MiB 이하여야 합니다
check-error-case-encoding =
    { $path }: UTF-8 텍스트가 아닙니다
    도움말: 파일을 UTF-8 인코딩으로 저장하세요
check-error-build = { $purpose } 빌드에 실패했습니다: { $error }
check-error-broken-tools = 문제의 도구에 이상이 있어 판정할 수 없습니다{ $notes }
generate-error-test-exists =
    { $stem }: 같은 이름의 테스트가 이미 있습니다
    도움말: -o 옵션으로 다른 디렉터리를 지정하세요
generate-done = { $directory }에 테스트 { $count }개를 저장했습니다
