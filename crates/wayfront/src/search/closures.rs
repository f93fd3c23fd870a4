//! A state space as closures.

use super::{Cost, Model, Search, Step};

/// A search in which every move costs 1. `successors` gives the states one move away.
///
/// ```
/// let search = wayfront::search::steps([5], |&x| [x - 1, x + 1, 2 * x], |&x| x == 17);
/// assert_eq!(search.route()?.found().unwrap().path(), [5, 4, 8, 16, 17]);
/// # Ok::<(), wayfront::Error>(())
/// ```
pub fn steps<S: Clone, I: IntoIterator<Item = S>>(
    starts: impl IntoIterator<Item = S>,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Search<impl Model<State = S, Move = (), Cost = Step>> {
    let successors = move |state: &S| successors(state).into_iter().map(|next| (next, Step, ()));
    labelled(starts, successors, is_goal)
}

/// A search in which moves have costs. `successors` gives `(state, cost)` pairs.
///
/// ```
/// let search = wayfront::search::weighted([1], |&x| [(x + 1, 1.0), (3 * x, 2.5)], |&x| x == 10);
/// assert_eq!(search.cost()?.found(), Some(5.5));
/// # Ok::<(), wayfront::Error>(())
/// ```
pub fn weighted<S: Clone, C: Cost, I: IntoIterator<Item = (S, C)>>(
    starts: impl IntoIterator<Item = S>,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Search<impl Model<State = S, Move = (), Cost = C>> {
    let successors =
        move |state: &S| successors(state).into_iter().map(|(next, cost)| (next, cost, ()));
    labelled(starts, successors, is_goal)
}

/// A search whose routes name their moves. `successors` gives `(state, cost, move)`, where the
/// cost may be [`Step`].
///
/// ```
/// use wayfront::search::{Step, labelled};
///
/// let search = labelled([1], |&x| [(x + 1, Step, "+1"), (3 * x, Step, "*3")], |&x| x == 10);
/// assert_eq!(search.route()?.found().unwrap().moves(), ["*3", "*3", "+1"]);
/// # Ok::<(), wayfront::Error>(())
/// ```
pub fn labelled<S: Clone, C: Cost, L: Clone, I: IntoIterator<Item = (S, C, L)>>(
    starts: impl IntoIterator<Item = S>,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Search<impl Model<State = S, Move = L, Cost = C>> {
    Search::new(Closures { starts: starts.into_iter().collect(), successors, is_goal })
}

struct Closures<S, F, G> {
    starts: Vec<S>,
    successors: F,
    is_goal: G,
}

impl<S, C, L, I, F, G> Model for Closures<S, F, G>
where
    S: Clone,
    C: Cost,
    L: Clone,
    I: IntoIterator<Item = (S, C, L)>,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Move = L;
    type Cost = C;
    const HAS_LOWER_BOUND: bool = false;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.starts.iter().cloned()
    }

    #[inline(always)]
    fn successors(&self, state: &S, mut visit: impl FnMut(S, C, L)) {
        // Internal iteration compiles adapters such as `filter` to tighter loops than `for` does.
        (self.successors)(state).into_iter().for_each(
            #[inline(always)]
            |(next, cost, action)| visit(next, cost, action),
        );
    }

    #[inline(always)]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}
