//! The textbook wall-breaking solver as a program with fast input, to time whole processes.

#[path = "../walls/textbook.rs"]
mod textbook;

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let input = std::fs::read(std::env::args().nth(1).ok_or("usage: textbook-walls FILE")?)?;
    let end = input.iter().position(|&byte| byte == b'\n').ok_or("no header")?;
    let header = str::from_utf8(&input[..end])?.split(' ').map(str::parse);
    let [rows, columns, breaks] = header.collect::<Result<Vec<usize>, _>>()?[..] else {
        return Err("the header is not `rows columns K`".into());
    };
    let mut walls = Vec::with_capacity(rows * columns);
    for line in input[end + 1..].chunks(columns + 1) {
        walls.extend(line[..columns].iter().map(|digit| digit - b'0'));
    }
    match textbook::solve(&walls, rows, columns, breaks.try_into()?) {
        Some(moves) => println!("{}", moves + 1),
        None => println!("-1"),
    }
    Ok(())
}
