//! Steps and doublings on the number line.

mod judge;

use wayfront::record::{Record, RecordLimits, Recordable, Recorder};
use wayfront::search::{Model, Places, Search, Step};
use wayfront::{Limits, Outcome, message};
use wayfront_formats::Result;
use wayfront_formats::internal::{Field, Reader};

use crate::messages::ExplanationMessages;
use crate::{Instance, Problem, RunLimits, Solution, View};

pub(super) const PROBLEM: Problem = Problem {
    name: "hide-and-seek",
    number: 1697,
    summary_id: "hide-and-seek-summary",
    statement_id: "hide-and-seek-statement",
    format_id: "hide-and-seek-format",
    example: "3 23\n",
    example_answer: 4,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(2, 128),
    messages: &ExplanationMessages {
        question: "hide-and-seek-question",
        location: "problem-location-number",
        skipped_moves: Some("hide-and-seek-skipped-moves"),
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

const MAX_POSITION: u64 = 10_000_000;
const FROM: Field = Field::new("field-start", 0, MAX_POSITION);
const TO: Field = Field::new("field-goal", 0, MAX_POSITION);

struct NumberLine {
    from: u32,
    to: u32,
}

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [from, to] = reader.header([FROM, TO])?;
    if let Some(extra) = reader.token() {
        let message = message!("hide-and-seek-extra-token", token = extra.to_string());
        return Err(reader
            .text()
            .error(extra.offset(), message)
            .help(message!("hide-and-seek-extra-token-help")));
    }
    Ok(Box::new(NumberLine { from: from.value as u32, to: to.value as u32 }))
}

impl Model for NumberLine {
    type State = u32;
    type Move = ();
    type Cost = Step;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [self.from]
    }

    #[inline]
    fn successors(&self, &from: &u32, mut visit: impl FnMut(u32, Step, ())) {
        if from > 0 {
            visit(from - 1, Step, ());
        }
        // To overshoot by two and walk back is longer than to step back before doubling.
        for next in [from + 1, from * 2] {
            if next <= self.to + 1 {
                visit(next, Step, ());
            }
        }
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == self.to
    }
}

impl Recordable for NumberLine {
    type Place = u64;
    type Used = ();

    fn position(&self, &number: &u32) -> u64 {
        number.into()
    }

    fn place(&self, &number: &u32) -> u64 {
        number.into()
    }

    fn used(&self, _: &u32) {}
}

impl NumberLine {
    fn build_search(&self, limits: &Limits) -> Search<&Self, impl Places<u32>> {
        let count = self.from.max(self.to + 1) as usize + 1;
        Search::new(self).dense(count, |&position| position as usize).limits(limits.clone())
    }
}

impl Instance for NumberLine {
    fn answer(&self, limits: &Limits) -> wayfront::Result<Outcome<u64>> {
        self.build_search(limits).cost()
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> wayfront::Result<Record> {
        Recorder::new(record_limits, limits).record(self)
    }

    fn solve(&self, limits: &Limits) -> wayfront::Result<Solution<'_>> {
        let outcome = self.build_search(limits).route()?.map(|route| route.into_parts().0);
        let view = |route| View::Line { from: self.from, to: self.to, route };
        Ok(Solution::new(outcome, |route| route.len() as u64 - 1, view))
    }
}
