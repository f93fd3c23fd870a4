//! Reads the rules that the page edits.

use wayfront::message;
use wayfront_formats::{RulesFile, Text};

use crate::reply::{Error, Result};

const FILE_NAME: &str = "rules.toml";
/// The palette is rebuilt from the rules at every key press, on the page's main thread.
const MAX_RULES_BYTES: usize = 65_536;

pub fn read_rules(rules: &str) -> Result<RulesFile> {
    if rules.len() > MAX_RULES_BYTES {
        let cause = message!("web-rules-too-long", size = rules.len(), max_size = MAX_RULES_BYTES);
        return Err(Error::in_file(FILE_NAME, cause, message!("web-rules-too-long-help")));
    }
    Ok(RulesFile::read(&Text::new(FILE_NAME, rules.to_owned())?)?)
}
