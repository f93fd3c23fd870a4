//! Contest input. The first byte chooses the problem, and how much of a pipe's input comes first.
#![no_main]

use std::io::Read;

use libfuzzer_sys::fuzz_target;
use wayfront_formats::Text;
use wayfront_fuzz::{MEMORY_LIMIT, NAME, check_lines, check_result, encode_as_utf16_crlf};
use wayfront_fuzz::{limits, options, text, unwrap_finished};
use wayfront_problems::{CATALOG, Instance, Problem};

fn read(problem: &Problem, bytes: &[u8]) -> Option<Box<dyn Instance>> {
    let text = text(bytes)?;
    let mut reader = text.reader();
    let instance = check_result(problem.read(&mut reader));
    check_lines(reader.notes());
    instance
}

/// Whether input is refused on the strength of its `first` bytes alone.
fn is_refused_early(problem: &Problem, bytes: &[u8], first: usize) -> bool {
    let (prefix, rest) = bytes.split_at(first.min(bytes.len()));
    let validate = |prefix: &Text| problem.read(&mut prefix.reader()).map(drop);
    check_result(Text::read(NAME, prefix.chain(rest), None, MEMORY_LIMIT, validate)).is_none()
}

fuzz_target!(|input: &[u8]| {
    let (choice, bytes) = options(input);
    let choice = usize::from(choice);
    let problem = &CATALOG[choice % CATALOG.len()];
    let is_refused = is_refused_early(problem, bytes, 3 * (choice / CATALOG.len()));
    let Some(instance) = read(problem, bytes) else { return };
    assert!(!is_refused, "{}: valid input is refused when it comes in pieces", problem.name);
    let other = encode_as_utf16_crlf(bytes).map(|other| read(problem, &other).unwrap());
    let answer = other.as_ref().unwrap_or(&instance).answer(&limits()).unwrap();
    let solution = instance.solve(&limits()).unwrap();
    if let (Some(answer), Some(solved)) =
        (unwrap_finished(Ok(answer)), unwrap_finished(Ok(solution.outcome)))
    {
        assert_eq!(answer, solved, "{}", problem.name);
    }
});
