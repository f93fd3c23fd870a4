//! Packs integer columns as short text, which more than doubles what a page can replay.
//!
//! Each number is written as its difference from the one before, with the sign in the lowest bit,
//! in base 26 and little-endian: `a` to `z`, but `A` to `Z` for its last digit.
//! `page/unpack.js` reads it.

use serde::Serializer;

pub fn serialize_packed<N: Copy + Into<i128>, S: Serializer>(
    column: &[N],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let (mut text, mut previous) = (String::new(), 0);
    for number in column.iter().map(|&number| number.into()) {
        let difference: i128 = number - std::mem::replace(&mut previous, number);
        let mut remaining = 2 * difference.unsigned_abs() + u128::from(difference < 0);
        while remaining >= 26 {
            text.push(char::from(b'a' + (remaining % 26) as u8));
            remaining /= 26;
        }
        text.push(char::from(b'A' + remaining as u8));
    }
    serializer.serialize_str(&text)
}
