//! Making change: a shortest route through the sums.

mod judge;

use wayfront::coins::Coins;
use wayfront::record::{Record, RecordLimits, Recordable, Recorder};
use wayfront::search::{Model, Step};
use wayfront::{Limits, Outcome};
use wayfront_formats::internal::{Field, Reader};
use wayfront_formats::{Error, ErrorKind, Result};

use crate::messages::ExplanationMessages;
use crate::{Instance, Problem, RunLimits, Solution, View};

pub(super) const PROBLEM: Problem = Problem {
    name: "coins",
    number: 2294,
    summary_id: "coins-summary",
    statement_id: "coins-statement",
    format_id: "coins-format",
    example: "3 24\n1\n7\n10\n",
    example_answer: 3,
    no_route: "-1",
    offset: 0,
    limits: RunLimits::new(1, 128),
    messages: &ExplanationMessages {
        question: "coins-question",
        answer: "coins-answer",
        no_answer: "coins-no-answer",
        layer: "coins-answer",
        time: "coins-time",
        location: "problem-location-number",
        skipped_moves: Some("coins-skipped-moves"),
        ..ExplanationMessages::UNWEIGHTED
    },
    inputs: &judge::INPUTS,
    mistakes: judge::add_mistakes,
    read,
};

const VALUE_COUNT: Field = Field::new("field-coin-count", 1, Coins::MAX_KINDS as u64);
const AMOUNT: Field = Field::new("field-amount", 0, Coins::MAX_AMOUNT);
const VALUE: Field = Field::new("field-coin-value", 1, Coins::MAX_VALUE as u64);

pub(super) struct Payment {
    pub(super) coins: Coins,
    pub(super) values: Vec<u32>,
    pub(super) amount: u64,
}

fn read(reader: &mut Reader<'_>) -> Result<Box<dyn Instance>> {
    let [value_count, amount] = reader.header([VALUE_COUNT, AMOUNT])?;
    let values = reader.list(value_count, VALUE, |_| Ok(()))?;
    let coins = Coins::new(values.iter().copied())
        .map_err(|error| Error::new(ErrorKind::System, reader.text().name(), error.to_message()))?;
    Ok(Box::new(Payment { coins, values, amount: amount.value }))
}

impl Instance for Payment {
    fn answer(&self, limits: &Limits) -> wayfront::Result<Outcome<u64>> {
        self.coins.cost(self.amount, limits)
    }

    fn record(&self, record_limits: RecordLimits, limits: &Limits) -> wayfront::Result<Record> {
        Recorder::new(record_limits, limits).record(self)
    }

    fn solve(&self, limits: &Limits) -> wayfront::Result<Solution<'_>> {
        Ok(Solution::new(
            self.coins.change(self.amount, limits)?,
            |change| change.iter().map(|&(_, count)| count).sum(),
            |change| View::Coins { amount: self.amount, change },
        ))
    }
}

impl Model for Payment {
    type State = u64;
    type Move = ();
    type Cost = Step;

    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    fn successors(&self, &sum: &u64, mut visit: impl FnMut(u64, Step, ())) {
        for &value in &self.values {
            if u64::from(value) <= self.amount - sum {
                visit(sum + u64::from(value), Step, ());
            }
        }
    }

    fn is_goal(&self, &sum: &u64) -> bool {
        sum == self.amount
    }
}

impl Recordable for Payment {
    type Place = u64;
    type Used = ();

    fn position(&self, &sum: &u64) -> u64 {
        sum
    }

    fn place(&self, &sum: &u64) -> u64 {
        sum
    }

    fn used(&self, _: &u64) {}
}
