### Building and running programs.

## Causes that show in the source or in its file access

program-uncalled-function = The file defines a function, as on LeetCode or Programmers, but nothing calls it and prints the result
program-uncalled-function-fix = Read standard input, call the function, and print what it returns.
program-list-as-queue = Uses a list as a queue, and taking its first item moves all the others
program-queue-fix-python = Use collections.deque and popleft().
program-queue-fix-javascript = Leave the items in place, and keep the index of the next: queue[head++].
program-queue-fix-cpp = Use std::queue or std::deque.
program-queue-fix-jvm = Use ArrayDeque.
program-queue-fix-rust = Use VecDeque and pop_front().
program-reads-file = Reads a file such as input.txt, which does not exist on the judge
program-reads-file-fix = Read standard input. If your judge uses files, give { OPTION("input-file") } NAME.
program-writes-file = Writes its answer to a file such as output.txt, which the judge does not read
program-writes-file-fix = Print to standard output. If your judge uses files, give { OPTION("output-file") } NAME.
program-missing-file = it needs the file { $name }, which does not exist

## Sanitizers

program-undefined-behavior = the output is correct here, but the program has undefined behavior
program-sanitizer-build-failed = it does not build with the sanitizers, so undefined behavior was not checked
program-sanitizer-finding =
    { $file }:{ $line_number }: { $description }
    { $code }
program-sanitizer-empty-container = access to an element of an empty container
program-sanitizer-index = an index is out of bounds
program-sanitizer-assertion = the standard library assertion { $condition } failed
program-sanitizer-stack-overflow = the recursion is too deep ({ $kind })
program-sanitizer-abort = the program aborts here ({ $kind })
program-sanitizer-division-by-zero = a division by zero ({ $kind })
program-sanitizer-invalid-address = an access to an invalid address ({ $kind })
program-sanitizer-buffer-overflow = an access outside an array ({ $kind })
program-sanitizer-use-after-free = a use of memory after it was freed ({ $kind })
program-sanitizer-memory-error = a memory error ({ $kind })

## Errors of the value parsers

program-invalid-file-name = expected a relative file name with no `..`, such as input.txt

## Building and starting a program

build-invalid-utf8 = a name or a string in it is not valid UTF-8
build-include-not-directory = { OPTION("include") } expects a directory
build-unclosed-quote = { OPTION("compiler-flags") }: a quote is not closed
build-no-temporary-directory = cannot create a temporary directory: { $cause }
build-unknown-extension =
    expected a .c, .cpp, .go, .java, .js, .kt, .py or .rs file
    help: to run a command, put `--` before it
build-no-temporary-file = no temporary file: { $cause }
build-cannot-copy = cannot copy it: { $cause }
build-needs-csharp = it needs a C# compiler, which wayfront does not support
build-needs-tool = { $count ->
        [one] it needs { $names } on the PATH
       *[other] it needs one of these on the PATH: { $names }
    }
build-not-c-family = it is neither C nor C++
build-no-executable =
    the compiler produced no executable
    help: check { OPTION("compiler-flags") }
build-io-error = cannot build it: { $cause }
build-no-main-class = no class has a main method
build-cannot-run = cannot run it: { $cause }
build-broken-compiler = its compiler does not work
build-compile-error = it does not compile
build-rejected-flags = { OPTION("compiler-flags") } were rejected by the interpreter
build-tool-failed =
    { $cause }; { $name } reported:
    { $output }
build-tool-limit = { $name } exceeded { $seconds } s of CPU time, { $gigabytes } GB of memory or { $megabytes } MB of output
build-help-command = or build it yourself, and give the command after `--`
build-help-utf8 = save the file with the encoding UTF-8
build-help-main = a solution in the style of LeetCode or Programmers needs a main function that reads standard input, calls it and prints the result
build-help-testlib = give the directory that contains testlib.h with { OPTION("include") } DIR
build-help-headers = a judge compiles the source file alone; for your own headers, give { OPTION("include") } DIR
build-help-relative-path = for the file in this directory, write ./{ $name }
build-help-no-shell = no shell splits the command, so leave out the quotes
build-help-source-file = if it is a source file, give it without `--`
