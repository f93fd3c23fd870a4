"""The message catalogs agree with each other and with the source that uses them."""

import re
from collections import Counter
from pathlib import Path

from fluent.syntax import ast, parse
from fluent.syntax.visitor import Visitor

ROOT = Path(__file__).parents[2]
# Used only by the formatter's own unit test.
TEST_IDS = {"example"}
# `language.rs` joins these files into one source.
GROUPED_FILES = ["explain", "problems"]
STRING = r'"(?:\\.|[^"\\])*"'
TOKEN = re.compile(rf"{STRING}|'(?:\\.|[^'\\])'|//[^\n]*|[()\[\]{{}},]", re.DOTALL)
MACRO_CALL = re.compile(r"\b(message|error_message|localize)!\(")


class ReferenceCollector(Visitor):
    def __init__(self, node):
        self.variables, self.messages = set(), set()
        self.visit(node)

    def visit_VariableReference(self, node):
        self.variables.add(node.id.name)

    def visit_MessageReference(self, node):
        self.messages.add(node.id.name)


def read_entries(locale):
    paths = sorted(ROOT.glob(f"crates/*/locales/{locale}/*.ftl"))
    return [entry for path in paths for entry in parse(path.read_text("utf-8")).body]


def get_references(entries):
    return {e.id.name: ReferenceCollector(e) for e in entries if isinstance(e, ast.Message)}


def read_sources(*patterns):
    paths = [path for pattern in patterns for path in ROOT.glob(pattern)]
    return {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths}


ENTRIES = {locale: read_entries(locale) for locale in ("en", "ko")}
ENGLISH, KOREAN = get_references(ENTRIES["en"]), get_references(ENTRIES["ko"])
RUST_SOURCES = read_sources("crates/*/src/**/*.rs")
PAGE_SOURCES = read_sources(
    "crates/wayfront-report/page/*.js",
    "crates/wayfront-report/page/*.html",
    "playground/**/*.js",
    "playground/*.html",
)


def split_arguments(source, start):
    """The top-level arguments of the call whose opening parenthesis ends at `start`."""
    arguments, depth = [], 0
    for token in TOKEN.finditer(source, start):
        if depth == 0 and token[0] in ",)":
            arguments.append(source[start : token.start()].strip())
            start = token.end()
            if token[0] == ")":
                break
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return arguments


def find_calls():
    """The path, literal ID and argument names of each use of a message macro."""
    for path, source in RUST_SOURCES.items():
        for call in MACRO_CALL.finditer(source):
            arguments = split_arguments(source, call.end())[call[1] == "localize" :]
            if arguments and re.fullmatch(STRING, arguments[0]):
                names = {argument.split("=")[0].strip() for argument in arguments[1:]}
                yield path, arguments[0].strip('"'), names


def test_catalogs_parse_and_define_each_id_once():
    for entries in ENTRIES.values():
        assert [entry.content for entry in entries if isinstance(entry, ast.Junk)] == []
        counts = Counter(entry.id.name for entry in entries if isinstance(entry, ast.Message))
        assert [name for name, count in counts.items() if count > 1] == []


def test_ids_and_references_can_be_found_without_parsing_other_files():
    for path in ROOT.glob("crates/*/locales/*/*.ftl"):
        is_grouped = path.stem in GROUPED_FILES
        paths = [path.with_stem(stem) for stem in GROUPED_FILES] if is_grouped else [path]
        source = "".join(member.read_text("utf-8") for member in paths)
        for name, references in get_references(parse(source).body).items():
            for required in {name, *references.messages}:
                assert f"\n{required} =" in source, (path.name, name)


def test_both_languages_define_the_same_ids():
    # The English text of the core crate's errors is in its source.
    assert set(ENGLISH) == {name for name in KOREAN if not name.startswith("core-")}


def test_each_call_names_a_message_and_passes_its_variables():
    calls = [call for call in find_calls() if call[1] not in TEST_IDS]
    assert calls
    assert [(path, name) for path, name, _ in calls if name not in KOREAN] == []
    missing_variables = [
        (path, name, catalog[name].variables - arguments)
        for path, name, arguments in calls
        for catalog in (ENGLISH, KOREAN)
        if name in catalog and not catalog[name].variables <= arguments
    ]
    assert missing_variables == []


def test_each_message_is_used():
    source = "".join([*RUST_SOURCES.values(), *PAGE_SOURCES.values()])
    literals = set(re.findall(r'(?<=")[a-z][a-z0-9-]*(?=")', source))
    references = [entry.messages for entry in [*ENGLISH.values(), *KOREAN.values()]]
    assert sorted(set(KOREAN) - literals.union(*references)) == []


def test_korean_text_is_only_in_the_catalogs():
    sources = (RUST_SOURCES | PAGE_SOURCES).items()
    # Unit tests come last in a file, and may use Korean as input.
    products = {path: re.split(r"#\[(?:cfg\()?test", source)[0] for path, source in sources}
    paths = [path for path, source in products.items() if re.search("[가-힣]", source)]
    assert [path for path in paths if not path.endswith("tests.rs")] == []
