//! Stepping stones: speed decides the next jumps, so it is part of the place.

mod judge;

use wayfront::jump::Stones;
use wayfront::record::{Fact, Label, Record, RecordLimits, Recordable, Recorder};
use wayfront::search::{Model, Step};
use wayfront::{Limits, Outcome, message};
use wayfront_formats::internal::{Field, Reader};
use wayfront_formats::{Error, ErrorKind, Result};

use crate::messages::ExplanationMessages;

use crate::{Instance, Problem, RunLimits, Solution, View};

pub(super) const PROBLEM: Problem = Problem {
    name: "jump",
    number: 2253,
    summary_id: "jump-summary",
    statement_id: "jump-statement",
    format_id: "jump-format",
    example: "16 2\n7\n12\n",
    example_answer: 6,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(2, 128),
    messages: &ExplanationMessages {
        question: "jump-question",
        answer: "jump-answer",
        layer: "jump-layer",
        time: "jump-time",
        location: "jump-location",
        state: &["jump-state"],
        naive_soundness: "problem-naive-unsound",
        naive_causes: &[judge::NO_SPEED],
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

const STONE_COUNT: Field = Field::new("field-stone-count", 1, Stones::MAX as u64);
// The list may repeat a stone, so the stones do not bound its length.
const BANNED_COUNT: Field = Field::new("field-banned-stone-count", 0, u64::MAX);

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let text = reader.text();
    let [stones, banned] = reader.header([STONE_COUNT, BANNED_COUNT])?;
    let stone = Field::new("field-banned-stone", 1, stones.value);
    let banned = reader.list(banned, stone, |stone| match stone.value {
        1 => Err(text
            .error(stone.offset, message!("jump-banned-start"))
            .help(message!("jump-banned-start-help"))),
        _ => Ok(()),
    })?;
    match Stones::new(stones.value as u32, banned) {
        Ok(stones) => Ok(Box::new(stones)),
        Err(error) => Err(Error::new(ErrorKind::System, text.name(), error.to_message())),
    }
}

impl Instance for Stones {
    fn answer(&self, limits: &Limits) -> wayfront::Result<Outcome<u64>> {
        self.cost(limits)
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> wayfront::Result<Record> {
        Recorder::new(record_limits, limits).record(&Jumps(self))
    }

    fn solve(&self, limits: &Limits) -> wayfront::Result<Solution<'_>> {
        let count_jumps = |route: &Vec<u32>| route.len().saturating_sub(1) as u64;
        Ok(Solution::new(self.route(limits)?, count_jumps, |route| View::Stones {
            stones: self,
            route,
        }))
    }
}

pub(super) struct Jumps<'a>(pub(super) &'a Stones);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) stone: u32,
    pub(super) speed: u32,
}

impl Model for Jumps<'_> {
    type State = State;
    type Move = ();
    type Cost = Step;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [State { stone: 1, speed: 0 }]
    }

    fn successors(&self, from: &State, mut visit: impl FnMut(State, Step, ())) {
        for speed in from.speed.max(2) - 1..=from.speed + 1 {
            let stone = from.stone + speed;
            if stone <= self.0.count() && !self.0.is_banned(stone) {
                visit(State { stone, speed }, Step, ());
            }
        }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.stone == self.0.count()
    }
}

impl Recordable for Jumps<'_> {
    type Place = u64;
    type Used = ();

    fn position(&self, state: &State) -> u64 {
        state.stone.into()
    }

    fn place(&self, state: &State) -> u64 {
        u64::from(state.speed) << 32 | u64::from(state.stone)
    }

    fn used(&self, _: &State) {}

    fn label(&self, state: &State) -> Label {
        vec![Fact::Speed(state.speed)]
    }
}
