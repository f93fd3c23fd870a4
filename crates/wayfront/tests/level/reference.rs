//! An independent implementation of the rules, searched without pruning.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet};

use wayfront::grid::Position;
use wayfront::level::{Amounts, Corners, Direction, Leap, Level, Route, Slide, Tile};

type Offset = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
enum MoveKind<'a> {
    Step,
    Leap(&'a Leap),
    Forced,
}

fn to_offset(direction: Direction) -> Offset {
    match direction {
        Direction::Up => (-1, 0),
        Direction::Down => (1, 0),
        Direction::Left => (0, -1),
        Direction::Right => (0, 1),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State {
    pub position: Position,
    last: Option<Offset>,
    /// The step that the ice under the player repeats.
    sliding: Option<Offset>,
    amounts: BTreeMap<String, u64>,
    /// The cells whose own `opens` and `gives` are spent, and the objects.
    used: BTreeSet<Position>,
    objects: BTreeSet<usize>,
    collapsed: BTreeSet<Position>,
    boxes: BTreeSet<Position>,
    /// The total paid from `counted_budget`.
    pub paid: u64,
}

pub struct Reference<'a> {
    pub level: &'a Level,
    pub counted_budget: &'a str,
}

pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-9
}

impl Reference<'_> {
    fn budgets(&self) -> BTreeMap<String, u64> {
        let rules = self.level.rules();
        rules
            .budgets
            .iter()
            .cloned()
            .chain(rules.breaks.map(|count| ("breaks".into(), count)))
            .collect()
    }

    pub fn cells(&self, is_match: impl Fn(&Tile) -> bool) -> impl Iterator<Item = Position> {
        let cells = (0..self.level.cells().len())
            .map(|cell| (cell / self.level.columns(), cell % self.level.columns()));
        cells.filter(move |&position| is_match(self.tile(position)))
    }

    fn tile(&self, position: Position) -> &Tile {
        self.level.get(position).unwrap()
    }

    fn offset_position(&self, position: Position, (down, right): Offset) -> Option<Position> {
        let position = (
            position.0.checked_add_signed(down as isize)?,
            position.1.checked_add_signed(right as isize)?,
        );
        self.level.get(position).map(|_| position)
    }

    fn start(&self, position: Position) -> State {
        let (last, boxes) =
            (self.level.rules().facing.map(to_offset), self.cells(|tile| tile.r#box).collect());
        let (used, objects, collapsed) = Default::default();
        State {
            position,
            last,
            sliding: None,
            amounts: self.budgets(),
            used,
            objects,
            collapsed,
            boxes,
            paid: 0,
        }
    }

    pub fn wins(&self, state: &State) -> bool {
        let rules = self.level.rules();
        (self.level.goals().is_empty() || self.level.goals().contains(&state.position))
            && rules.goal_holds.iter().all(|(name, amount)| state.amounts[name] >= *amount)
            && (!rules.goal_covered
                || self.cells(|tile| tile.target).all(|position| state.boxes.contains(&position)))
            && (!rules.goal_at_rest || self.forced(state).is_none())
    }

    fn is_blocked(&self, state: &State, position: Position) -> bool {
        let tile = self.tile(position);
        tile.solid
            || tile.opens.len() + tile.needs.len() + tile.only_if.len() > 0
            || state.collapsed.contains(&position)
            || state.boxes.contains(&position)
    }

    /// Records the first entry to `position`, and returns the `opens` and `gives` that apply.
    fn consume_effects(&self, state: &mut State, position: Position) -> [Amounts; 2] {
        let tile = self.tile(position);
        let (mut own, mut effects) = ([tile.opens.clone(), tile.gives.clone()], [vec![], vec![]]);
        own[0].extend(tile.solid.then(|| ("breaks".into(), 1)));
        let objects = self.level.objects().iter().enumerate();
        for (index, object) in objects.filter(|(_, object)| object.cells.contains(&position)) {
            let is_first_entry = state.objects.insert(index);
            for (side, object_amounts) in [&object.opens, &object.gives].into_iter().enumerate() {
                for (name, amount) in object_amounts {
                    own[side].iter_mut().find(|amounts| amounts.0 == *name).unwrap().1 -= amount;
                }
                effects[side].extend(object_amounts.iter().filter(|_| is_first_entry).cloned());
            }
        }
        if own.iter().any(|list| !list.is_empty()) && state.used.insert(position) {
            let mut stack = Vec::from_iter(tile.joined.then_some(position));
            while let Some(cell) = stack.pop() {
                let neighbors =
                    [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| self.offset_position(cell, step));
                stack.extend(
                    neighbors
                        .into_iter()
                        .flatten()
                        .filter(|&next| self.tile(next) == tile && state.used.insert(next)),
                );
            }
            (0..2).for_each(|side| effects[side].append(&mut own[side]));
        }
        effects
    }

    fn enter(&self, from: &State, offset: Offset, kind: MoveKind) -> Option<(State, f64)> {
        let (level, rules, here) = (self.level, self.level.rules(), self.tile(from.position));
        let position = self.offset_position(from.position, offset)?;
        let (tile, leap) =
            (self.tile(position), if let MoveKind::Leap(leap) = kind { Some(leap) } else { None });
        let is_closed = |tile: &Tile| tile.enclosed && !here.enclosed;
        let is_diagonal = leap.is_none() && offset.0 != 0 && offset.1 != 0;
        let sides = [(from.position.0, position.1), (position.0, from.position.1)].into_iter();
        let blocked =
            sides.filter(|&side| self.is_blocked(from, side) || is_closed(self.tile(side)));
        let allowed = [Corners::Never, Corners::One, Corners::Always]
            .iter()
            .position(|&corners| corners == rules.corners)?;
        let is_barred = |direction| {
            let (down, right) = to_offset(direction);
            down * offset.0 + right * offset.1 > 0
                && !(here.leave.contains(&direction) && tile.enter.contains(&direction))
        };
        let clear = leap.iter().flat_map(|leap| &leap.clear);
        if is_diagonal && blocked.count() > allowed
            || [Direction::Up, Direction::Down, Direction::Left, Direction::Right]
                .into_iter()
                .any(is_barred)
            || clear
                .filter_map(|&offset| self.offset_position(from.position, offset))
                .any(|position| self.is_blocked(from, position))
            || rules.gravity && kind == MoveKind::Step && offset.0 < 0 && !here.climb
            || tile.solid && rules.breaks.is_none()
            || from.collapsed.contains(&position)
            || is_closed(tile)
            || tile.needs.iter().any(|(name, amount)| from.amounts[name] < *amount)
            || tile.only_if.iter().any(|(name, amount)| from.amounts[name] != *amount)
        {
            return None;
        }
        let has_turns = rules.turn_cost > 0.0 || rules.reverse_cost.is_some();
        let mut next = State { position, last: has_turns.then_some(offset), ..from.clone() };
        let cost = level
            .costs()
            .map_or(tile.cost, |costs| costs[position.0 * level.columns() + position.1]);
        let mut cost = cost * if is_diagonal { 2_f64.sqrt() } else { 1.0 };
        if next.boxes.remove(&position) {
            let beyond = self
                .offset_position(position, offset)
                .filter(|&beyond| !self.is_blocked(from, beyond));
            next.boxes.insert(beyond.filter(|_| kind == MoveKind::Step && !is_diagonal)?);
            cost += rules.push_cost;
        }

        let [opens, gives] = self.consume_effects(&mut next, position);
        let mut payments = tile.spends.clone();
        if kind != MoveKind::Forced {
            payments.extend(
                rules
                    .step_spends
                    .iter()
                    .chain(leap.iter().flat_map(|leap| &leap.spends))
                    .chain(&opens)
                    .cloned(),
            );
            cost += rules.step_cost
                + match from.last.filter(|&last| last != offset) {
                    Some(last) if last == (-offset.0, -offset.1) => {
                        rules.reverse_cost.unwrap_or(rules.turn_cost)
                    }
                    Some(_) => rules.turn_cost,
                    None => 0.0,
                };
        } else if opens.iter().any(|(_, amount)| *amount > 0) {
            return None;
        }
        for (name, amount) in payments {
            next.paid += if name == self.counted_budget { amount } else { 0 };
            next.amounts.insert(name.clone(), next.amounts[&name].checked_sub(amount)?);
        }
        for (name, amount) in &gives {
            *next.amounts.get_mut(name)? += amount;
        }
        for name in &tile.refills {
            next.amounts.insert(name.clone(), next.amounts[name].max(self.budgets()[name]));
        }
        next.amounts.extend(tile.sets.iter().cloned());
        for name in &tile.toggles {
            next.amounts.insert(name.clone(), u64::from(next.amounts[name] == 0));
        }
        next.collapsed.extend(here.collapses.then_some(from.position));
        if let Some(name) = &tile.to {
            let to =
                self.cells(|tile| tile.name == *name).find(|&other| other != position).unwrap();
            if !next.boxes.contains(&to) && !next.collapsed.contains(&to) {
                next.position = to;
            }
        }
        let is_on_ice = self.tile(next.position).slides == Some(Slide::Ahead);
        next.sliding = (is_on_ice && leap.is_none()).then_some(offset);
        Some((next, cost))
    }

    fn forced(&self, from: &State) -> Option<(State, f64)> {
        let slide = match self.tile(from.position).slides {
            Some(Slide::Towards(direction)) => Some(to_offset(direction)),
            _ => from.sliding,
        };
        let is_supported = [Some(from.position), self.offset_position(from.position, (1, 0))]
            .into_iter()
            .flatten()
            .any(|position| self.tile(position).climb);
        let fall = (self.level.rules().gravity && !is_supported).then_some((1, 0));
        [slide, fall]
            .into_iter()
            .flatten()
            .find_map(|offset| self.enter(from, offset, MoveKind::Forced))
    }

    fn moves(&self, from: &State) -> Vec<(State, f64)> {
        if let Some(forced) = self.forced(from) {
            return vec![forced];
        }
        let rules = self.level.rules();
        let offsets = (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right)));
        let steps = offsets.filter(|&(a, b)| (a, b) != (0, 0) && (rules.diagonal || a * b == 0));
        let leaps = rules.leaps.iter().flat_map(|leap| {
            leap.offsets.iter().map(move |&offset| (offset, MoveKind::Leap(leap)))
        });
        let all = steps.map(|offset| (offset, MoveKind::Step)).chain(leaps);
        all.filter_map(|(offset, kind)| self.enter(from, offset, kind)).collect()
    }

    /// Every state with its cost, cheapest first, or `None` if there are too many.
    pub fn states(&self, is_terminal: impl Fn(&State) -> bool) -> Option<Vec<(State, f64)>> {
        self.states_from(
            self.level.starts().iter().map(|&position| (self.start(position), 0.0)),
            is_terminal,
        )
    }

    pub fn states_from(
        &self,
        starts: impl IntoIterator<Item = (State, f64)>,
        is_terminal: impl Fn(&State) -> bool,
    ) -> Option<Vec<(State, f64)>> {
        let starts = starts.into_iter().map(|(state, cost)| Reverse((cost.to_bits(), state)));
        let (mut frontier, mut seen, mut all) =
            (BinaryHeap::from_iter(starts), HashSet::new(), Vec::new());
        while let Some(Reverse((cost, state))) = frontier.pop() {
            if seen.insert(state.clone()) {
                let cost = f64::from_bits(cost);
                for (next, step) in self.moves(&state).into_iter().filter(|_| !is_terminal(&state))
                {
                    frontier.push(Reverse(((cost + step).to_bits(), next)));
                }
                all.push((state, cost));
            }
            if all.len() > 1200 {
                return None;
            }
        }
        Some(all)
    }

    /// Whether some state has taken the pickup at `cell`, or stands on any cell of it.
    pub fn is_reached(&self, states: &[(State, f64)], cell: Position) -> bool {
        let is_pickup = |&object: &usize| {
            let object = &self.level.objects()[object];
            object.cells.contains(&cell) && !object.gives.is_empty()
        };
        states.iter().any(|(state, _)| {
            let mut state = state.clone();
            let position = state.position;
            self.consume_effects(&mut state, position);
            state.used.contains(&cell) || state.objects.iter().any(is_pickup)
        })
    }

    /// The subset of `states` from which the level can be won.
    pub fn winnable(&self, states: &[(State, f64)]) -> HashSet<State> {
        let mut predecessors: HashMap<State, Vec<&State>> = HashMap::new();
        for (state, _) in states {
            self.moves(state)
                .into_iter()
                .for_each(|(next, _)| predecessors.entry(next).or_default().push(state));
        }
        let mut stack: Vec<_> =
            states.iter().map(|state| &state.0).filter(|state| self.wins(state)).collect();
        let mut winnable = HashSet::new();
        while let Some(state) = stack.pop() {
            if winnable.insert(state.clone()) {
                stack.extend(predecessors.get(state).into_iter().flatten());
            }
        }
        winnable
    }

    /// The states in which `route` can end at its stated cost. A leap may have the same offset as a
    /// step.
    pub fn replay(&self, route: &Route) -> Vec<State> {
        self.walk(route.path(), route.cost())
    }

    pub fn walk(&self, path: &[Position], cost: f64) -> Vec<State> {
        assert!(self.level.starts().contains(&path[0]));
        let mut candidates = vec![(self.start(path[0]), 0.0)];
        for &position in &path[1..] {
            let unfinished = candidates.iter().filter(|(state, _)| !self.wins(state));
            let next = unfinished.flat_map(|(state, cost)| {
                self.moves(state).into_iter().map(move |next| (next.0, next.1 + cost))
            });
            candidates = next.filter(|(state, _)| state.position == position).collect();
        }
        candidates
            .into_iter()
            .filter(|candidate| is_close(candidate.1, cost))
            .map(|candidate| candidate.0)
            .collect()
    }
}
