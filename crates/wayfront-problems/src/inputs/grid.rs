//! Inputs that are a grid of characters.

use std::fmt::Write;
use std::ops::Range;

use fastrand::Rng;

use super::case::{Case, InputSize};
use super::format::{Cases, Dimension, Inputs, RANDOM_STYLE_COUNT, STYLE_COUNT, Shape};
use super::grid_spec::GridInputs;
use super::layouts::generate_styled;
use super::ranges::{interpolate, list_chunks, list_lower_values};
use super::shapes::generate_shape;

impl Inputs for GridInputs {
    fn format_case(&self, case: &Case) -> String {
        let mut text = String::with_capacity(2 * case.cells.len() + 20);
        for part in self.header.chars() {
            let _ = match part {
                'r' => write!(text, "{}", case.rows),
                'c' => write!(text, "{}", case.columns),
                'k' => write!(text, "{}", case.number),
                separator => text.write_char(separator),
            };
        }
        for row in case.cells.chunks(case.columns) {
            text.push('\n');
            for (column, &cell) in row.iter().enumerate() {
                text.extend((self.is_space_separated && column > 0).then_some(' '));
                text.push(cell.into());
                text.extend((cell == b'-').then_some('1'));
            }
        }
        text + "\n"
    }

    fn parse_case(&self, text: &str) -> Option<Case> {
        let mut tokens = text.split_whitespace();
        let mut number = || tokens.next()?.parse::<u32>().ok();
        let mut case = Case { number: *self.k_range.start(), ..Case::default() };
        for part in self.header.split_whitespace() {
            match part {
                "r" => case.rows = number()? as usize,
                "c" => case.columns = number()? as usize,
                _ => case.number = number()?,
            }
        }
        for token in tokens {
            let length = if self.is_space_separated { 1 } else { token.len() };
            case.cells.extend_from_slice(&token.as_bytes()[..length]);
        }
        (case.cells.len() == case.rows * case.columns).then_some(case)
    }

    fn is_valid(&self, Case { rows, columns, cells, number, .. }: &Case) -> bool {
        let count = |kind: u8| cells.iter().filter(|&&cell| cell == kind).count();
        [rows, columns].iter().all(|side| self.side_range.contains(side))
            && self.k_range.contains(number)
            && self.unique_cell.is_none_or(|kind| count(kind) == 1)
            && self.required_cell.is_none_or(|kind| count(kind) > 0)
            && (!self.is_corner_to_corner() || [cells[0], cells[cells.len() - 1]] == [self.open; 2])
    }

    fn guarantees_route(&self) -> bool {
        self.guarantees_route
    }

    fn repair_case(&self, mut case: Case) -> Case {
        if let Some(last) = case.cells.len().checked_sub(1).filter(|_| self.is_corner_to_corner()) {
            (case.cells[0], case.cells[last]) = (self.open, self.open);
        }
        case
    }

    fn decrement_k(&self, case: &Case) -> Option<Case> {
        (case.number > *self.k_range.start())
            .then(|| Case { number: case.number - 1, ..case.clone() })
    }

    fn estimate_work(&self, case: &Case) -> f64 {
        case.cells.len() as f64 * (f64::from(case.number) + 1.0 + self.other_cells.len() as f64)
    }

    fn get_size(&self, case: &Case) -> InputSize {
        let k = (self.k_range.end() > self.k_range.start()).then_some(case.number);
        InputSize::Grid { rows: case.rows, columns: case.columns, k }
    }

    fn list_tiny_cases(&self) -> Vec<Case> {
        let mut kinds = vec![self.open, self.wall];
        kinds.extend_from_slice(self.unique_cell.as_slice());
        kinds.extend_from_slice(self.required_cell.as_slice());
        kinds.extend_from_slice(&self.other_cells[..self.other_cells.len().min(2)]);
        let mut cases = Vec::new();
        for cells in 1..=[9, 6, 5, 4, 4][kinds.len() - 2] {
            for rows in (1..=cells).filter(|rows| cells % rows == 0) {
                for code in 0..kinds.len().pow(cells as u32) {
                    let kind =
                        |index: usize| kinds[code / kinds.len().pow(index as u32) % kinds.len()];
                    let (columns, cells) = (cells / rows, (0..cells).map(kind).collect());
                    let case = Case { rows, columns, cells, ..Case::default() };
                    for number in self.k_range.clone().take(2) {
                        cases.push(Case { number, ..case.clone() });
                    }
                }
            }
        }
        cases
    }

    fn generate_random(&self, size: f64, _: usize, rng: &mut Rng) -> Case {
        let side = interpolate(5.0, 60.0, size) as usize;
        let mut size = [side, side].map(|side| rng.usize(1..=side));
        if rng.u8(..5) == 0 {
            // Long and thin, so that a small input can use all of a large K.
            size[0] = rng.usize(1..4);
            size[1] = rng.usize(1..=3 * side);
            rng.shuffle(&mut size);
        }
        let number = if rng.u8(..3) == 0 {
            *self.k_range.end()
        } else {
            rng.u32(self.k_range.clone()).min(rng.u32(self.k_range.clone()))
        };
        generate_styled(self, size, number, rng.usize(..RANDOM_STYLE_COUNT), rng)
    }

    fn generate_extreme(&self, style: usize, divisor: usize, rng: &mut Rng) -> Case {
        let side = self.side_range.end() / divisor;
        // The last styles are one row and one column, with about K walls.
        let (size, style) = match style.checked_sub(STYLE_COUNT) {
            None => ([side, side], style),
            Some(0) => ([1, side], 2),
            Some(_) => ([side, 1], [0, 2][divisor % 3 % 2]),
        };
        generate_styled(self, size, *self.k_range.end(), style, rng)
    }

    fn generate_worst_cases(&self, rng: &mut Rng) -> Vec<Case> {
        let mut cases = Vec::new();
        for shape in [Shape::Crowded, Shape::Sealed, Shape::Open, Shape::Corridor] {
            if let Some(case) = self.generate_shape(shape, [usize::MAX; 2], rng) {
                cases.push(case);
            }
        }
        cases
    }

    fn generate_shape(&self, shape: Shape, size: [usize; 2], rng: &mut Rng) -> Option<Case> {
        generate_shape(self, shape, size, rng).map(|case| self.repair_case(case))
    }

    fn decrement_at_limit(&self, case: &Case, dimension: Dimension) -> Option<Case> {
        let (max_side, middle) =
            (*self.side_range.end(), self.side_range.end() / 2..self.side_range.end() / 2 + 1);
        match dimension {
            Dimension::Rows => (case.rows == max_side).then(|| remove_lines(case, middle, 0..0)),
            Dimension::Columns => {
                (case.columns == max_side).then(|| remove_lines(case, 0..0, middle))
            }
            Dimension::Number => {
                self.decrement_k(case).filter(|_| case.number == *self.k_range.end())
            }
        }
    }

    fn list_reductions<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        let (row_chunks, column_chunks) = (list_chunks(case.rows), list_chunks(case.columns));
        // Rows and columns alternate, so that the aspect ratio stays moderate.
        let mut removals = Vec::new();
        for index in 0..row_chunks.len().max(column_chunks.len()) {
            let (rows, columns) = (row_chunks.get(index), column_chunks.get(index));
            for pair in [(rows, columns), (rows, Some(&(0..0))), (Some(&(0..0)), columns)] {
                if let (Some(rows), Some(columns)) = pair {
                    removals.push((rows.clone(), columns.clone()));
                }
            }
        }
        let (mut numbers, mut removals) =
            (list_lower_values(case.number).into_iter(), removals.into_iter());
        let mut with_lower_k = None;
        Cases::new(std::iter::from_fn(move || {
            if let Some(number) = numbers.next() {
                return Some(Case { number, ..case.clone() });
            } else if with_lower_k.is_some() {
                return with_lower_k.take();
            }
            let (rows, columns) = removals.next()?;
            let is_one_line = rows.len() + columns.len() == 1;
            let reduced = self.repair_case(remove_lines(case, rows, columns));
            // The removed line may have contained a wall that the route broke.
            with_lower_k = if is_one_line { self.decrement_k(&reduced) } else { None };
            Some(reduced)
        }))
    }

    fn list_simplifications<'a>(&'a self, case: &'a Case) -> Cases<'a> {
        let filled = case.find_cells(&|cell| cell != self.open && Some(cell) != self.unique_cell);
        Cases::new(list_chunks(filled.len()).into_iter().map(move |chunk| {
            let mut cleared = case.clone();
            filled[chunk].iter().for_each(|&index| cleared.cells[index] = self.open);
            cleared
        }))
    }
}

fn remove_lines(case: &Case, rows: Range<usize>, columns: Range<usize>) -> Case {
    let skip = |index: usize, removed: &Range<usize>| {
        if index < removed.start { index } else { index + removed.len() }
    };
    case.with_grid(case.rows - rows.len(), case.columns - columns.len(), &mut |row, column| {
        case.cell(skip(row, &rows), skip(column, &columns))
    })
}
