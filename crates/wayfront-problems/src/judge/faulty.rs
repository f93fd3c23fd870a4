//! Known mistakes, each modeled by a small faulty program, and the building blocks of those models.

use std::collections::VecDeque;

pub(crate) use super::cause::Cause;
pub(crate) use crate::inputs::Case;

/// What a program does with an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Response {
    /// It prints this number, or for -1 the problem's output for no route.
    Answer(i64),
    Crash,
    /// The model makes no prediction.
    Unknown,
}

impl Response {
    /// `None` means that there is no route.
    pub(crate) fn from_answer(answer: Option<i64>) -> Self {
        Self::Answer(answer.unwrap_or(-1))
    }
}

#[derive(Clone, Copy)]
enum Model {
    Plain(fn(&Case) -> Response),
    Ordered(fn(&Case, DirectionOrder) -> Response, DirectionOrder),
}

pub(super) struct Mistake {
    pub(super) cause: Cause,
    pub(super) example: Option<&'static str>,
    /// Whether random inputs are selected for exposing it.
    pub(super) guides_inputs: bool,
    model: Model,
}

impl Mistake {
    pub(super) fn predict_response(&self, case: &Case) -> Response {
        match self.model {
            Model::Plain(model) => model(case),
            Model::Ordered(model, order) => model(case, order),
        }
    }

    pub(super) fn fails_on(&self, case: &Case, expected: i64) -> bool {
        self.predict_response(case) != Response::Answer(expected)
    }
}

/// A problem's known mistakes. Their order determines the inputs of a seed.
pub(crate) struct Mistakes(Vec<Mistake>);

impl Mistakes {
    /// Returns the mistakes that `register` adds.
    pub(super) fn collect(register: fn(&mut Self)) -> Vec<Mistake> {
        let mut mistakes = Self(Vec::new());
        register(&mut mistakes);
        mistakes.0
    }

    /// `example` is a smallest input on which `model` is wrong. The model must take at most tens of
    /// milliseconds on a valid input of size 10,000, or else return [`Response::Unknown`].
    pub(crate) fn add(
        &mut self,
        cause: Cause,
        example: &'static str,
        model: fn(&Case) -> Response,
    ) {
        let (example, model) = (Some(example), Model::Plain(model));
        self.0.push(Mistake { cause, example, guides_inputs: true, model });
    }

    /// Adds a mistake that is diagnosed, but does not change the inputs of a seed.
    pub(crate) fn add_variant(
        &mut self,
        cause: Cause,
        example: &'static str,
        model: fn(&Case) -> Response,
    ) {
        let (example, model) = (Some(example), Model::Plain(model));
        self.0.push(Mistake { cause, example, guides_inputs: false, model });
    }

    /// Adds a mistake whose answers depend on the order of directions. Each common order has an
    /// example, and the others are variants.
    pub(crate) fn add_orders(
        &mut self,
        cause: Cause,
        examples: [&'static str; 7],
        model: fn(&Case, DirectionOrder) -> Response,
    ) {
        for (index, order) in ORDERS.iter().enumerate() {
            let (example, model) = (examples.get(index).copied(), Model::Ordered(model, order));
            self.0.push(Mistake { cause, example, guides_inputs: example.is_some(), model });
        }
    }
}

/// Row and column offsets, in the order in which a program tries them.
pub(crate) type DirectionOrder = &'static [(isize, isize)];

const U: (isize, isize) = (-1, 0);
const D: (isize, isize) = (1, 0);
const L: (isize, isize) = (0, -1);
const R: (isize, isize) = (0, 1);
#[rustfmt::skip]
const ORDERS: [[(isize, isize); 4]; 24] = [
    [U, D, L, R], [D, U, R, L], [R, L, D, U], [L, R, U, D], [U, R, D, L], [R, D, L, U],
    [D, R, U, L], [U, D, R, L], [U, L, D, R], [U, L, R, D], [U, R, L, D], [D, U, L, R],
    [D, L, U, R], [D, L, R, U], [D, R, L, U], [L, U, D, R], [L, U, R, D], [L, D, U, R],
    [L, D, R, U], [L, R, D, U], [R, U, D, L], [R, U, L, D], [R, D, U, L], [R, L, U, D],
];
pub(crate) const UP_DOWN_LEFT_RIGHT: DirectionOrder = &ORDERS[0];
pub(crate) const RIGHT_DOWN: DirectionOrder = &[R, D];

pub(crate) fn list_neighbors(
    case: &Case,
    cell: usize,
    order: DirectionOrder,
) -> impl Iterator<Item = usize> {
    let (row, column) = (cell / case.columns, cell % case.columns);
    order.iter().filter_map(move |&(row_offset, column_offset)| {
        let row = row.wrapping_add_signed(row_offset);
        let column = column.wrapping_add_signed(column_offset);
        if row < case.rows && column < case.columns {
            Some(row * case.columns + column)
        } else {
            None
        }
    })
}

/// The indices of the cells that equal `character`, in ascending order.
pub(crate) fn find_cells(case: &Case, character: u8) -> Vec<usize> {
    case.find_cells(&|cell| cell == character)
}

/// Sets `is_visited`, and returns whether it was false.
pub(crate) fn mark_visited(is_visited: &mut bool) -> bool {
    !std::mem::replace(is_visited, true)
}

/// A position, and one more value, such as the number of walls broken or a set of keys. All models
/// share this type, so that [`run_bfs`] is compiled once.
pub(crate) type State = (usize, usize);

/// Appends the successors of a position and its value, or returns the answer to end the search.
/// The third parameter is the depth.
type Expand<'a> = &'a mut dyn FnMut(usize, usize, i64, &mut Vec<State>) -> Option<i64>;

/// Breadth-first search. `try_visit` receives a position, its value and its depth, and returns
/// whether to enqueue that state.
pub(crate) fn run_bfs(
    starts: &[State],
    try_visit: &mut dyn FnMut(usize, usize, i64) -> bool,
    expand: Expand,
) -> Option<i64> {
    let (mut queue, mut successors, mut depth) = (VecDeque::new(), starts.to_vec(), 0);
    loop {
        for &(position, value) in &successors {
            if try_visit(position, value, depth) {
                queue.push_back((position, value, depth));
            }
        }
        successors.clear();
        let (position, value, parent_depth) = queue.pop_front()?;
        if let Some(answer) = expand(position, value, parent_depth, &mut successors) {
            return Some(answer);
        }
        depth = parent_depth + 1;
    }
}

/// The BFS distance of each cell from `sources`. A cell is entered only if `can_enter` it at that
/// time.
pub(crate) fn compute_arrival_times(
    case: &Case,
    sources: &[usize],
    can_enter: &dyn Fn(usize, i64) -> bool,
) -> Vec<Option<i64>> {
    let mut times = vec![None; case.cells.len()];
    let try_visit = &mut |cell: usize, _, time| {
        let is_new = times[cell].is_none() && (time == 0 || can_enter(cell, time));
        if is_new {
            times[cell] = Some(time);
        }
        is_new
    };
    let starts = Vec::from_iter(sources.iter().map(|&cell| (cell, 0)));
    run_bfs(&starts, try_visit, &mut |cell, _, _, next| {
        for to in list_neighbors(case, cell, UP_DOWN_LEFT_RIGHT) {
            next.push((to, 0));
        }
        None
    });
    times
}

pub(crate) const ZERO_AS_UNVISITED: Cause =
    Cause::from_ids("mistake-zero-as-unvisited", "mistake-zero-as-unvisited-fix");

pub(crate) fn treat_zero_as_unreachable(response: Response) -> Response {
    if response == Response::Answer(0) { Response::from_answer(None) } else { response }
}

/// Returns the distances of a BFS that treats distance 0 as unvisited. It stops when `goal` is
/// dequeued.
pub(crate) fn run_bfs_with_zero_sentinel(
    position_count: usize,
    starts: Vec<usize>,
    goal: Option<usize>,
    list_successors: &dyn Fn(usize) -> Vec<usize>,
) -> Vec<i64> {
    let (mut distances, mut queue) = (vec![0; position_count], VecDeque::from(starts));
    while let Some(cell) = queue.pop_front().filter(|&cell| Some(cell) != goal) {
        for to in list_successors(cell) {
            if distances[to] == 0 {
                distances[to] = distances[cell] + 1;
                queue.push_back(to);
            }
        }
    }
    distances
}
