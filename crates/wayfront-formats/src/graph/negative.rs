//! Negative edge values. A column that has one is kept, but only a tank may use it.

use wayfront::graph::{Entry, Value};
use wayfront::message;

use crate::Error;
use crate::excerpt::shorten;
use crate::source::Source;

pub(super) fn is_negative(entry: Entry) -> bool {
    matches!(entry, Entry::Value(value) if value.is_negative())
}

#[cold]
pub(super) fn make_negative_error(
    source: Source<'_>,
    offset: usize,
    column: &str,
    value: Value,
) -> Error {
    let value = shorten(value.to_string().as_bytes());
    source
        .error(offset, message!("graph-negative-value", column, value))
        .help(message!("graph-negative-value-help"))
}

/// The first negative value of one column.
#[derive(Clone, Default)]
pub(super) struct FirstNegative {
    /// The error for using the column as a cost or a limit.
    pub(super) error: Option<Error>,
}

impl FirstNegative {
    /// Records `entry` if it is the first negative value of `column`. `find_offset` may be slow, so
    /// it is called only then.
    #[inline]
    pub(super) fn record_value(
        &mut self,
        entry: Entry,
        source: Source<'_>,
        column: &str,
        find_offset: impl Fn() -> usize,
    ) {
        if let Entry::Value(value) = entry
            && value.is_negative()
            && self.error.is_none()
        {
            self.record_error(source, find_offset(), column, value);
        }
    }

    #[cold]
    fn record_error(&mut self, source: Source<'_>, offset: usize, column: &str, value: Value) {
        let help = message!("graph-signed-column-help");
        self.error = Some(make_negative_error(source, offset, column, value).help(help));
    }
}
