### Building and running programs.

## Causes that show in the source or in its file access

program-uncalled-function = LeetCode나 프로그래머스에서처럼 함수만 정의했고, 그 함수를 호출해서 결과를 출력하는 코드가 없습니다
program-uncalled-function-fix = 표준 입력을 읽어 함수를 호출하고 반환값을 출력하세요.
program-list-as-queue = 리스트를 큐로 쓰고 있습니다. 맨 앞 원소를 꺼낼 때마다 나머지 원소가 모두 한 칸씩 옮겨집니다
program-queue-fix-python = collections.deque의 popleft()를 쓰세요.
program-queue-fix-javascript = 원소는 그대로 두고 queue[head++]처럼 다음에 꺼낼 위치만 옮기세요.
program-queue-fix-cpp = std::queue나 std::deque를 쓰세요.
program-queue-fix-jvm = ArrayDeque를 쓰세요.
program-queue-fix-rust = VecDeque의 pop_front()를 쓰세요.
program-reads-file = input.txt 같은 파일을 읽지만, 채점 서버에는 그 파일이 없습니다
program-reads-file-fix = 표준 입력을 읽도록 고치세요. 파일로 입력을 주는 채점 서버라면 { OPTION("input-file") } NAME을 붙이세요.
program-writes-file = 답을 output.txt 같은 파일에 쓰지만, 채점 서버는 그 파일을 읽지 않습니다
program-writes-file-fix = 표준 출력으로 출력하세요. 파일로 답을 받는 채점 서버라면 { OPTION("output-file") } NAME을 붙이세요.
program-missing-file = { $name } 파일이 필요하지만 그런 파일이 없습니다

## Sanitizers

program-undefined-behavior = 출력은 맞았지만 정의되지 않은 동작이 있습니다
program-sanitizer-build-failed = 새니타이저로 빌드할 수 없어 정의되지 않은 동작은 검사하지 못했습니다
program-sanitizer-finding =
    { $file }:{ $line_number }: { $description }
    { $code }
program-sanitizer-empty-container = 빈 컨테이너의 원소에 접근했습니다
program-sanitizer-index = 인덱스가 범위를 벗어났습니다
program-sanitizer-assertion = 표준 라이브러리의 조건 검사에 실패했습니다: { $condition }
program-sanitizer-stack-overflow = 재귀가 너무 깊습니다 ({ $kind })
program-sanitizer-abort = 프로그램이 여기서 비정상 종료했습니다 ({ $kind })
program-sanitizer-division-by-zero = 0으로 나누었습니다 ({ $kind })
program-sanitizer-invalid-address = 잘못된 메모리 주소에 접근했습니다 ({ $kind })
program-sanitizer-buffer-overflow = 배열 범위 밖에 접근했습니다 ({ $kind })
program-sanitizer-use-after-free = 이미 해제된 메모리를 사용했습니다 ({ $kind })
program-sanitizer-memory-error = 메모리 오류가 있습니다 ({ $kind })

## Errors of the value parsers

program-invalid-file-name = `..` 없는 상대 경로의 파일 이름이 필요합니다 (예: input.txt)

## Building and starting a program

build-invalid-utf8 = 이름이나 문자열이 올바른 UTF-8 형식이 아닙니다
build-include-not-directory = { OPTION("include") } 옵션에는 디렉터리를 지정해야 합니다
build-unclosed-quote = { OPTION("compiler-flags") }: 따옴표가 닫히지 않았습니다
build-no-temporary-directory = 임시 디렉터리를 만들 수 없습니다: { $cause }
build-unknown-extension =
    확장자가 .c, .cpp, .go, .java, .js, .kt, .py, .rs 중 하나여야 합니다
    도움말: 명령을 실행하려면 그 앞에 `--` 기호를 쓰세요
build-no-temporary-file = 임시 파일을 만들 수 없습니다: { $cause }
build-cannot-copy = 파일을 복사할 수 없습니다: { $cause }
build-needs-csharp = C# 컴파일러가 필요한데, wayfront는 C# 빌드를 지원하지 않습니다
build-needs-tool = { $count ->
        [1] PATH에 다음 프로그램이 있어야 합니다: { $names }
       *[other] PATH에 다음 프로그램 중 하나가 있어야 합니다: { $names }
    }
build-not-c-family = C 또는 C++ 파일이 아닙니다
build-no-executable =
    컴파일러가 실행 파일을 만들지 않았습니다
    도움말: { OPTION("compiler-flags") } 옵션을 확인하세요
build-io-error = 빌드할 수 없습니다: { $cause }
build-no-main-class = main 메서드가 있는 클래스가 없습니다
build-cannot-run = 실행할 수 없습니다: { $cause }
build-broken-compiler = 컴파일러가 동작하지 않습니다
build-compile-error = 컴파일 오류가 있습니다
build-rejected-flags = { OPTION("compiler-flags") } 값이 거부되었습니다
build-tool-failed =
    { $cause }. { $name } 출력:
    { $output }
build-tool-limit = { $name } 프로그램이 제한(CPU 시간 { $seconds }초, 메모리 { $gigabytes } GB, 출력 { $megabytes } MB)을 넘었습니다
build-help-command = 직접 빌드한 뒤 `--` 뒤에 실행 명령을 써도 됩니다
build-help-utf8 = 파일을 UTF-8 인코딩으로 저장하세요
build-help-main = LeetCode나 프로그래머스 형식의 풀이에는 표준 입력을 읽고 함수를 호출해 결과를 출력하는 main 함수가 필요합니다
build-help-testlib = testlib.h 파일이 있는 디렉터리를 { OPTION("include") } DIR 옵션으로 지정하세요
build-help-headers = 채점 서버는 소스 파일 하나만 컴파일합니다. 직접 만든 헤더는 { OPTION("include") } DIR 옵션으로 지정하세요
build-help-relative-path = 현재 디렉터리의 파일은 ./{ $name } 형식으로 쓰세요
build-help-no-shell = 명령은 셸을 거치지 않으므로 따옴표를 빼세요
build-help-source-file = 소스 파일이라면 `--` 없이 지정하세요
