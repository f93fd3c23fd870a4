//! The result of the naive rule, one visited flag for each position, on this input.

use wayfront::record::Loss;

use super::context::ExplanationFormatter;
use crate::explain::subject::is_complete;
use crate::localize;

impl ExplanationFormatter<'_> {
    /// The paragraphs under "Against the naive rule".
    pub fn format_naive_comparison(&self) -> Vec<String> {
        let (subject, naive) = (self.subject, &self.subject.record.naive);
        let mut paragraphs = if subject.is_wrong(naive) {
            self.format_naive_failure()
        } else {
            let id = if is_complete(naive) {
                "explain-naive-correct"
            } else {
                "explain-naive-truncated"
            };
            vec![localize!(self, id), localize!(self, subject.messages.naive_soundness)]
        };
        if subject.messages.is_weighted {
            paragraphs.push(localize!(self, "explain-naive-weighted"));
        }
        paragraphs
    }

    fn format_naive_failure(&self) -> Vec<String> {
        let record = &self.subject.record;
        let expected =
            self.format_expected_answer().unwrap_or_else(|| localize!(self, "answer-no-route"));
        let mut paragraphs = vec![match self.subject.get_trace_answer(&record.naive) {
            Some(answer) => localize!(
                self,
                "explain-naive-wrong",
                actual = self.format_with_unit(answer),
                expected
            ),
            None => localize!(self, "explain-naive-no-route", expected),
        }];
        let loss = record.loss.as_ref().and_then(|loss| self.format_loss(loss, &expected));
        paragraphs.extend(loss.into_iter().flatten());
        paragraphs.extend(record.depends_on_order.then(|| localize!(self, "explain-naive-tie")));
        paragraphs
    }

    /// Where the naive rule discards the best route, and the consequence.
    fn format_loss(&self, loss: &Loss, expected: &str) -> Option<[String; 2]> {
        let ((lost, lost_prefix), blocking) = (loss.lost.split_last()?, loss.rival.last()?);
        let location = self.format_location(lost.position);
        let [lost, blocking] = [*lost, *blocking].map(|waypoint| self.format_arrival(waypoint));
        let best =
            loss.rival_best.map(|cost| self.format_with_unit(self.subject.cost_to_answer(cost)));
        let consequence = match best {
            _ if lost_prefix == loss.rival => localize!(self, "explain-loss-wait", expected),
            _ if loss.lost.starts_with(&loss.rival) => {
                localize!(self, "explain-loss-return", expected)
            }
            Some(best) if best == expected => localize!(self, "explain-loss-equal", expected),
            Some(best) => localize!(self, "explain-loss-worse", expected, best),
            None => localize!(self, "explain-loss-unreachable", expected),
        };
        Some([localize!(self, "explain-loss", location, blocking, lost), consequence])
    }

    /// Such as "cell 3,14" or "stone 5".
    pub fn format_location(&self, cell_index: u64) -> String {
        let value = self.subject.layout.format_position(cell_index);
        localize!(self, self.subject.messages.location, value)
    }
}
