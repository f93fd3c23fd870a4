//! Likely causes of a failure that are detected in the source text.

use wayfront_problems::judge::Cause;

use super::language::SourceLanguage;
use super::source::{Source, is_identifier_character, split_tokens};

/// The number of non-blank characters after a `.` that are compared with a call pattern.
const MAX_CALL_LENGTH: usize = 99;

const UNCALLED_FUNCTION: Cause =
    Cause::from_ids("program-uncalled-function", "program-uncalled-function-fix");

pub fn diagnose_empty_output(source: &Source) -> Option<Cause> {
    has_uncalled_entry(source).then_some(UNCALLED_FUNCTION)
}

/// A LeetCode solution crashes if it uses a name that the site imports implicitly.
pub fn diagnose_crash(source: &Source) -> Option<Cause> {
    diagnose_empty_output(source).filter(|_| !can_print(source))
}

pub fn diagnose_timeout(source: &Source) -> Option<Cause> {
    find_queue_fix(source).map(|fix_id| Cause::from_ids("program-list-as-queue", fix_id))
}

fn can_print(source: &Source) -> bool {
    source.has_any_token(&["print", "console", "stdout", "write", "writeSync"])
}

/// Whether a script defines functions but never calls its entry point.
fn has_uncalled_entry(source: &Source) -> bool {
    let is_script = source.language.is_python() || source.language == SourceLanguage::JavaScript;
    let defines_function = source.has_any_token(&["def", "function"]) || source.code.contains("=>");
    let is_uncalled = |name: &&str| source.count_token(name) == 1;
    let has_entry = ["solution", "Solution", "solve", "main"].iter().any(is_uncalled);
    let reads_input = source.has_any_token(&["input", "stdin", "open", "require"]);
    is_script && defines_function && (has_entry || !can_print(source) && !reads_input)
}

/// The message ID of the fix for a source that removes items from the front of an array.
/// In a call pattern, `@` is the name of the receiver.
fn find_queue_fix(source: &Source) -> Option<&'static str> {
    let (calls, list_types, fix_id): (&[&str], &[&str], _) = match source.language {
        SourceLanguage::Python | SourceLanguage::PyPy => {
            (&[".pop(0)"], &[], "program-queue-fix-python")
        }
        SourceLanguage::JavaScript if source.count_token("class") == 0 => {
            (&[".shift()", ".splice(0,1)"], &[], "program-queue-fix-javascript")
        }
        SourceLanguage::Cpp(_) => {
            (&[".erase(@.begin())", ".erase(begin(@))"], &["vector"], "program-queue-fix-cpp")
        }
        SourceLanguage::Java | SourceLanguage::Kotlin => (
            &[".remove(0)", ".removeAt(0)", ".removeFirst()"],
            &["ArrayList", "mutableListOf", "arrayListOf"],
            "program-queue-fix-jvm",
        ),
        SourceLanguage::Rust => (&[".remove(0)"], &["Vec", "vec"], "program-queue-fix-rust"),
        _ => return None,
    };
    // The same call is fast on a set or a linked list.
    let is_list = |name: &str| {
        let is_declaration = |statement: &str| {
            split_tokens(statement).any(|token| token == name)
                && split_tokens(statement).any(|token| list_types.contains(&token))
                && !split_tokens(statement).any(|token| token.ends_with("set") || token == "map")
        };
        list_types.is_empty() || source.code.split([';', '\n']).any(is_declaration)
    };
    let has_front_removal = source.code.match_indices('.').any(|(offset, _)| {
        let (prefix, suffix) = source.code.split_at(offset);
        let name = prefix
            .rsplit(|character| !is_identifier_character(character))
            .next()
            .unwrap_or_default();
        let call_text: String = suffix
            .chars()
            .filter(|character| !character.is_whitespace())
            .take(MAX_CALL_LENGTH)
            .collect();
        calls.iter().any(|call| call_text.starts_with(&call.replace('@', name))) && is_list(name)
    });
    has_front_removal.then_some(fix_id)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_source(file: &str, text: &str) -> Source {
        Source::new(text.into(), SourceLanguage::from_extension(file.as_ref()).unwrap())
    }

    #[test]
    fn only_front_removal_from_an_array_is_reported_as_slow() {
        for (file, text, is_slow) in [
            ("a.py", "x = q.pop( 0 )", true),
            ("a.py", "x = q.popleft() # not q.pop(0)", false),
            ("a.js", "const [r, c] = queue.shift();", true),
            ("a.js", "class Queue { shift() {} } queue.shift();", false),
            ("a.cpp", "vector<int> q; q.erase(q.begin());", true),
            ("a.cpp", "vector<int> d; set<int> q; q.erase(q.begin());", false),
            ("a.java", "List<Integer> q = new ArrayList<>(); q.remove(0);", true),
            ("a.java", "List<Integer> q = new LinkedList<>(); q.remove(0);", false),
            ("a.kt", "val q = mutableListOf(1)\nq.removeAt(0)", true),
            ("a.rs", "let mut q = vec![1]; q.remove(0);", true),
        ] {
            assert_eq!(diagnose_timeout(&parse_source(file, text)).is_some(), is_slow, "{text}");
        }
    }

    #[test]
    fn an_uncalled_function_explains_empty_output() {
        for (file, text, is_uncalled) in [
            ("a.py", "def solution(maps):\n  print(maps)\n  return 1", true),
            ("a.py", "class Solution:\n  def bfs(self): return 1", true),
            ("a.js", "var shortestPath = function(grid) { return 1 };", true),
            ("a.py", "def solve():\n  if input() == '1': print(1)\nsolve()", false),
            ("a.py", "n = 1", false),
        ] {
            assert_eq!(
                diagnose_empty_output(&parse_source(file, text)).is_some(),
                is_uncalled,
                "{text}"
            );
        }
    }
}
