//! Compiles [`Rules`] and [`Tile`]s, replacing budget names by indices.

use std::collections::BTreeMap;

use crate::level::mechanics::{joined, one_way};
use crate::level::model::{
    BREAKS, Boxes, BudgetIndices, CompiledRules, CompiledTile, Direction, IndexedAmounts, Leap,
    Level, Move, Offset, Rules, STEPS, Tile,
};

impl<'a> CompiledRules<'a> {
    /// `rules` must have been validated. The patterns are exhaustive, as in [`compile_tile`].
    pub fn new(level: &'a Level, rules: &Rules) -> Self {
        #[rustfmt::skip]
        let Rules {
            diagonal, corners, budgets: _, step_spends, step_cost, push_cost, turn_cost,
            reverse_cost, facing, gravity, leaps, goal_holds, goal_covered, goal_at_rest, breaks,
        } = rules;
        let (names, start): (Vec<_>, Vec<_>) = rules.all_budgets().into_iter().unzip();
        let indices = &BudgetIndices(&names);
        let mut tiles = Vec::from_iter(
            level.tiles.iter().map(|tile| compile_tile(indices, tile, breaks.is_some())),
        );
        let offset = |&(down, right): &(i32, i32)| (down as isize, right as isize);
        let leaps = leaps.iter().flat_map(|Leap { offsets, spends, clear }| {
            let clear = move || clear.iter().map(offset).collect();
            offsets.iter().map(move |leap| (offset(leap), indices.resolve_nonzero(spends), clear()))
        });
        let has_forced = *gravity || tiles.iter().any(|tile| tile.slides.is_some());
        let moves = list_moves(*diagonal, has_forced, &indices.resolve_nonzero(step_spends), leaps);
        let mut compiled = Self {
            level,
            groups: joined::find_groups(level, indices, &mut tiles).into(),
            boxes: Boxes::new(level).into(),
            chosen_move_count: moves.iter().filter(|movement| !movement.is_forced).count(),
            restricts_moves: has_forced
                || moves.iter().any(|movement| !movement.clear.is_empty())
                || tiles.iter().any(|tile| tile.no_entry | tile.no_exit != 0),
            gravity: *gravity,
            step_cost: *step_cost,
            push_cost: *push_cost,
            turn_cost: *turn_cost,
            reverse_cost: reverse_cost.unwrap_or(*turn_cost),
            facing: facing.map_or(0, |direction: Direction| moves[direction as usize].heading),
            corners: *corners,
            goal_holds: indices.resolve_nonzero(goal_holds),
            goal_covered: *goal_covered,
            goal_at_rest: *goal_at_rest,
            spending_counter: None,
            tiles,
            moves,
            names,
            start,
        };
        for cell in 0..if has_forced { level.cells.len() } else { 0 } {
            let forced =
                compiled.successors(cell).filter(|&(index, _)| index >= compiled.chosen_move_count);
            let entered = forced.map(|(_, next)| usize::from(level.cells[next]));
            let mut new_targets =
                Vec::from_iter(entered.filter(|&tile| !compiled.tiles[tile].is_forced_target));
            new_targets.retain(|_| compiled.tile(cell).passable);
            new_targets.into_iter().for_each(|tile| compiled.tiles[tile].is_forced_target = true);
        }
        compiled
    }
}

/// The pattern is exhaustive, so that a new field of [`Tile`] does not compile until it is
/// handled.
fn compile_tile(indices: &BudgetIndices, tile: &Tile, has_breaks: bool) -> CompiledTile {
    #[rustfmt::skip]
    let Tile {
        solid, enclosed, cost, spends, opens, gives, needs, refills, enter, leave, to, slides,
        toggles, sets, only_if, collapses, climb,
        // `Level::new`, `find_groups` and `Boxes::new` read these from the map.
        name: _, start: _, goal: _, joined: _, r#box: _, target: _,
    } = tile;
    // A breakable wall is a lock that costs one unit of `breaks`.
    let breaking =
        indices.find_index(BREAKS).filter(|_| has_breaks && *solid).map(|budget| (budget, 1));
    let budgets =
        |names: &[String]| names.iter().filter_map(|name| indices.find_index(name)).collect();
    CompiledTile {
        passable: !solid || breaking.is_some(),
        blocks: *solid || !opens.is_empty() || !needs.is_empty() || !only_if.is_empty(),
        enclosed: *enclosed,
        cost: *cost,
        needs: indices.resolve_nonzero(needs),
        only_if: indices.resolve(only_if),
        spends: indices.resolve_nonzero(spends),
        opens: indices.resolve_nonzero(opens).into_iter().chain(breaking).collect(),
        gives: indices.resolve_nonzero(gives),
        refills: budgets(refills),
        sets: indices.resolve(sets),
        toggles: budgets(toggles),
        is_shared: false,
        no_entry: one_way::to_excluded_mask(enter),
        no_exit: one_way::to_excluded_mask(leave),
        is_portal: to.is_some(),
        slides: *slides,
        is_forced_target: false,
        collapses: *collapses,
        climb: *climb,
    }
}

/// Lists the four or eight steps, then the leaps, then the steps again as forced moves if
/// `has_forced`. Each of `leaps` is an offset, its payment and the offsets that must be clear.
fn list_moves(
    diagonal: bool,
    has_forced: bool,
    step_spends: &IndexedAmounts,
    leaps: impl Iterator<Item = (Offset, IndexedAmounts, Vec<Offset>)>,
) -> Vec<Move> {
    let step = |&offset: &Offset| Move {
        offset,
        heading: 0,
        reverse: 0,
        directions: one_way::to_direction_mask(offset),
        usable: true,
        is_forced: false,
        is_diagonal: offset.0 != 0 && offset.1 != 0,
        leap: None,
        spends: step_spends.clone(),
        clear: Vec::new(),
    };
    let leap = |offset: Offset, leap_spends: IndexedAmounts, clear| {
        let spends = [&step_spends[..], &leap_spends].concat();
        Move { is_diagonal: false, leap: Some(leap_spends), spends, clear, ..step(&offset) }
    };
    let steps = STEPS[..if diagonal { 8 } else { 4 }].iter().map(step);
    let forced = steps.clone().filter(|_| has_forced);
    let forced = forced.map(|step| Move { is_forced: true, spends: Vec::new(), ..step });
    let mut moves = Vec::from_iter(
        steps
            .chain(leaps.map(|(offset, leap_spends, clear)| leap(offset, leap_spends, clear)))
            .chain(forced),
    );
    let mut headings = BTreeMap::new();
    for movement in &mut moves {
        let next_heading = headings.len() as u32 + 1;
        movement.heading = *headings.entry(movement.offset).or_insert(next_heading);
    }
    for movement in &mut moves {
        movement.reverse =
            headings.get(&(-movement.offset.0, -movement.offset.1)).copied().unwrap_or(0);
    }
    moves
}
