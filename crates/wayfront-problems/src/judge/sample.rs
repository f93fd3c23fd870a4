//! A bounded sample of the inputs that a program passed.

/// The evenly spaced inputs number between half of this and this.
const MAX_SPACED_COUNT: usize = 32;
const MAX_SPACED_BYTES: usize = 1 << 16;
const MAX_LARGEST_COUNT: usize = 6;
const MAX_LARGEST_BYTES: usize = 16 << 20;

/// An input with its expected output.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TestCase {
    /// The program's input.
    pub input: String,
    /// A correct output.
    pub expected: String,
}

impl TestCase {
    fn new(input: &str, expected: &str) -> Self {
        Self { input: input.to_owned(), expected: expected.to_owned() }
    }
}

/// Keeps the largest inputs, and small ones that are evenly spaced over the search.
#[derive(Default)]
pub(super) struct InputSample {
    small_count: usize,
    /// Every 2^`stride_exponent`-th small input is kept.
    stride_exponent: u32,
    spaced: Vec<TestCase>,
    /// In descending order of input length.
    largest: Vec<TestCase>,
}

impl InputSample {
    pub(super) fn add(&mut self, input: &str, expected: &str) {
        let byte_count = input.len() + expected.len();
        let rank = self.largest.partition_point(|case| case.input.len() >= input.len());
        if rank < MAX_LARGEST_COUNT && byte_count <= MAX_LARGEST_BYTES {
            self.largest.insert(rank, TestCase::new(input, expected));
            self.largest.truncate(MAX_LARGEST_COUNT);
        }
        if byte_count > MAX_SPACED_BYTES {
            return;
        }
        if self.small_count.is_multiple_of(1 << self.stride_exponent) {
            self.spaced.push(TestCase::new(input, expected));
        }
        self.small_count += 1;
        if self.spaced.len() > MAX_SPACED_COUNT {
            self.spaced = std::mem::take(&mut self.spaced).into_iter().step_by(2).collect();
            self.stride_exponent += 1;
        }
    }

    /// Empties the sample, and returns its distinct cases, shortest input first.
    pub(super) fn take_cases(&mut self) -> Vec<TestCase> {
        let Self { mut spaced, mut largest, .. } = std::mem::take(self);
        spaced.append(&mut largest);
        // Insertion sort, as there are at most a few dozen cases.
        let mut cases: Vec<TestCase> = Vec::new();
        for case in spaced {
            let key = (case.input.len(), &case.input);
            if let Err(index) =
                cases.binary_search_by(|other| (other.input.len(), &other.input).cmp(&key))
            {
                cases.insert(index, case);
            }
        }
        cases
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_is_evenly_spaced_and_has_the_largest_inputs() {
        let mut sample = InputSample::default();
        (0..100).for_each(|length| sample.add(&"x".repeat(length), ""));
        let lengths: Vec<_> = sample.take_cases().iter().map(|case| case.input.len()).collect();
        assert_eq!(lengths, Vec::from_iter((0..94).step_by(4).chain(94..100)));
    }
}
