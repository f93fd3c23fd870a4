//! A* over pushes. A *layout* is a set of box positions, and a label adds the player's position.
//!
//! Walks are reversible, so one flood fill from a label determines its dominance relation with all
//! other labels of its layout. If walking is free, one label remains for each reachable area.

use std::cell::Cell;
use std::cmp::Reverse;

use super::board::{Board, ReachableArea, Square, opposite};
use super::corral::Corrals;
use super::frozen::FreezeDetector;
use super::matching::Matching;
use super::novelty::Novelty;
use crate::level::kernels::label_search::Interner;
use crate::support::limit_tracker::{LimitTracker, SearchResult};
use crate::support::metered_heap::MeteredHeap;
use crate::support::parent_tree::{NO_PARENT, ParentTree};

/// Ends a list of labels with the same layout.
const NO_LABEL: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub enum Objective {
    /// Minimizes cost. `step` and `push` are not both 0, and a push also counts as a step.
    Cheapest {
        step: f64,
        push: f64,
    },
    Any,
}

#[derive(Clone, Copy)]
struct Layout {
    /// The matching bound, or `None` for a deadlock.
    pushes: Option<u32>,
    last_label: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Open,
    Expanded,
    Dominated,
}

/// Packed so that a label and its parent index take 24 bytes.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Label {
    cost: f64,
    layout: u32,
    /// The previous label with the same layout.
    sibling: u32,
    pub player: Square,
    /// The direction of the push that produced this label.
    direction: u8,
    status: Status,
}

/// Looks up whether a layout with a reachable area is known to win or to lose.
pub type Verdicts<'a> = &'a dyn Fn(&[Square], &ReachableArea) -> Option<bool>;

pub struct AStar<'a> {
    board: &'a Board,
    objective: Objective,
    /// The number of states that one expansion counts as.
    pub weight: u64,
    /// The boxes of each layout, sorted, four to a word.
    lists: Interner,
    layouts: Vec<Layout>,
    labels: ParentTree<Cell<Label>>,
    /// Ordered by minimum key, then fewest remaining pushes, then newest label.
    queue: MeteredHeap<(Reverse<(u64, u32)>, u32)>,
    list: Vec<u64>,
    pushed: Vec<Square>,
    area: ReachableArea,
    matching: Matching,
    frozen: FreezeDetector,
    corrals: Corrals,
    novelty: Novelty,
}

impl<'a> AStar<'a> {
    pub fn new(
        board: &'a Board,
        objective: Objective,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Self> {
        Ok(Self {
            board,
            objective,
            weight: 1,
            lists: Interner::default(),
            layouts: Vec::new(),
            labels: ParentTree::default(),
            queue: MeteredHeap::default(),
            list: vec![0; board.boxes.len().div_ceil(4)],
            pushed: Vec::new(),
            area: ReachableArea::new(board, tracker)?,
            matching: Matching::default(),
            frozen: FreezeDetector::new(board, tracker)?,
            corrals: Corrals::new(board, tracker)?,
            novelty: if let Objective::Any = objective {
                Novelty::new(tracker)?
            } else {
                Novelty::default()
            },
        })
    }

    fn costs(&self) -> (f64, f64) {
        if let Objective::Cheapest { step, push } = self.objective {
            (step, push)
        } else {
            (0.0, 1.0)
        }
    }

    /// The labels of a solution from the start, and the square to which the player finally walks.
    /// With no `goals`, covering the targets is sufficient.
    pub fn run(
        &mut self,
        boxes: &[Square],
        starts: &[Square],
        goals: Option<&[Square]>,
        verdicts: Verdicts,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Option<(Vec<Label>, Square)>> {
        let (board, step) = (self.board, self.costs().0);
        let bound = self.matching.solve(board, boxes, tracker)?.filter(|_| !board.is_unsolvable);
        let layout = self.intern_layout(boxes, None, tracker, |_, _| Ok(bound))?;
        for &player in starts {
            self.push_label(layout, player, 0.0, NO_PARENT, 0, tracker)?;
        }
        let (mut best, mut boxes) = (None::<(f64, u32, Square)>, boxes.to_vec());
        while let Some((Reverse((key, pushes_left)), index)) = self.queue.pop() {
            let label = self.labels[index].get();
            if best.is_some_and(|best| best.0 <= f64::from_bits(key)) {
                break;
            } else if label.status != Status::Open {
                continue;
            } else if let Objective::Cheapest { .. } = self.objective {
                tracker.raise_lower_bound(key);
            }
            tracker.count_states(self.weight)?;
            boxes.copy_from_slice(self.boxes(&label));
            self.area.flood(board, &boxes, label.player);
            if !self.resolve_dominance(index) {
                continue;
            }
            let player_square = [label.player];
            let end_squares = match verdicts(&boxes, &self.area) {
                Some(false) => continue,
                Some(true) => &player_square,
                None if pushes_left == 0 => goals.unwrap_or(&player_square),
                None => &[],
            };
            let nearest =
                end_squares.iter().filter_map(|&end| Some((self.area.steps(end)?, end))).min();
            if let Some((steps, end)) = nearest {
                let cost = label.cost + step * f64::from(steps);
                best = best.filter(|best| best.0 <= cost).or(Some((cost, index, end)));
                if cost == label.cost {
                    break;
                }
            }
            self.expand(index, &boxes, tracker)?;
        }
        let Some((_, index, end)) = best else { return Ok(None) };
        let route = self.labels.trace_path(index, tracker, |_, label| Some(label.get()))?;
        Ok(Some((route, end)))
    }

    pub fn boxes(&self, label: &Label) -> &[Square] {
        &bytemuck::cast_slice(self.lists.get(label.layout))[..self.board.boxes.len()]
    }

    /// The direction of each step of a solution from [`run`](Self::run).
    pub fn directions(
        &self,
        route: &[Label],
        end: Square,
        tracker: &mut LimitTracker,
    ) -> SearchResult<Vec<u32>> {
        let (board, mut directions) = (self.board, Vec::new());
        let (mut area, mut walk_to) = (ReachableArea::new(board, tracker)?, end);
        for (depth, label) in route.iter().enumerate().rev() {
            tracker.poll_limits()?;
            area.flood(board, self.boxes(label), label.player);
            let push = (depth > 0).then_some(usize::from(label.direction));
            for direction in area.trace_back(board, walk_to).chain(push) {
                tracker.push(&mut directions, direction as u32)?;
            }
            walk_to = board.next(label.player, opposite(label.direction.into()));
        }
        directions.reverse();
        Ok(directions)
    }

    /// Compares label `index`, whose area has been flood-filled, with the other labels of its
    /// layout. Returns `false` if one dominates it.
    fn resolve_dominance(&mut self, index: u32) -> bool {
        let (Label { cost, layout, .. }, step) = (self.labels[index].get(), self.costs().0);
        let is_any = matches!(self.objective, Objective::Any);
        let (mut next, mut status) = (self.layouts[layout as usize].last_label, Status::Expanded);
        while next != NO_LABEL {
            let slot = &self.labels[next];
            let other = slot.get();
            next = other.sibling;
            let Some(steps) = self.area.steps(other.player) else { continue };
            let walk_cost = step * f64::from(steps);
            match other.status {
                Status::Open if is_any || cost + walk_cost <= other.cost => {
                    slot.set(Label { status: Status::Dominated, ..other });
                }
                Status::Expanded if is_any || other.cost + walk_cost <= cost => {
                    status = Status::Dominated
                }
                _ => {}
            }
        }
        self.labels[index].update(|label| Label { status, ..label });
        status == Status::Expanded
    }

    fn expand(
        &mut self,
        parent: u32,
        boxes: &[Square],
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (board, (step, push)) = (self.board, self.costs());
        let mut pushed = std::mem::take(&mut self.pushed);
        let boundary_boxes = (!board.has_spare_boxes)
            .then(|| self.corrals.find_boundary_boxes(board, boxes, &self.area));
        // Pushing into a corral first may cost extra steps, but a permanently closed corral is a
        // deadlock under any costs.
        let boundary_boxes = boundary_boxes
            .flatten()
            .filter(|boundary_boxes| step == 0.0 || boundary_boxes.is_empty());
        pushed.extend(boundary_boxes.unwrap_or(boxes));
        let mut is_matched = false;
        for from in pushed.drain(..) {
            for direction in 0..4 {
                let Some(to) = self.area.push(board, from, direction) else { continue };
                let box_index = boxes.partition_point(|&square| square < from);
                let layout = self.intern_layout(
                    boxes,
                    Some((box_index, to)),
                    tracker,
                    |matching, tracker| {
                        if !std::mem::replace(&mut is_matched, true) {
                            matching.solve(board, boxes, tracker)?;
                        }
                        tracker.poll_limits()?;
                        Ok(matching.solve_after_push(board, boxes, box_index, to))
                    },
                )?;
                let steps = self.area.steps(board.next(from, opposite(direction))).unwrap_or(0) + 1;
                let cost = self.labels[parent].get().cost + step * f64::from(steps) + push;
                self.push_label(layout, from, cost, parent, direction as u8, tracker)?;
            }
        }
        self.pushed = pushed;
        Ok(())
    }

    /// The index of the layout `boxes` after `push`. A new layout is tested for deadlock and
    /// bounded once.
    fn intern_layout(
        &mut self,
        boxes: &[Square],
        push: Option<(usize, Square)>,
        tracker: &mut LimitTracker,
        bound: impl FnOnce(&mut Matching, &mut LimitTracker) -> SearchResult<Option<u32>>,
    ) -> SearchResult<u32> {
        let list = &mut bytemuck::cast_slice_mut(&mut self.list)[..boxes.len()];
        list.copy_from_slice(boxes);
        if let Some((box_index, to)) = push {
            list[box_index] = to;
        }
        list.sort_unstable();
        let layout = self.lists.intern(&self.list, tracker)?;
        if layout as usize == self.layouts.len() {
            let list = &bytemuck::cast_slice(&self.list)[..boxes.len()];
            let is_unsolvable =
                !self.board.has_spare_boxes && self.frozen.is_deadlock(self.board, list);
            let pushes = if is_unsolvable { None } else { bound(&mut self.matching, tracker)? };
            tracker.push(&mut self.layouts, Layout { pushes, last_label: NO_LABEL })?;
        }
        Ok(layout)
    }

    /// Queues a label, unless its layout is a deadlock or the same state has a label of no greater
    /// cost.
    fn push_label(
        &mut self,
        layout: u32,
        player: Square,
        cost: f64,
        parent: u32,
        direction: u8,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let Layout { pushes: Some(pushes_left), last_label: sibling } =
            self.layouts[layout as usize]
        else {
            return Ok(());
        };
        let mut next = sibling;
        while next != NO_LABEL {
            let other = self.labels[next].get();
            if other.player == player && other.cost <= cost {
                return Ok(());
            }
            next = other.sibling;
        }

        let status = Status::Open;
        let label = Label { cost, layout, sibling, player, direction, status };
        let index = self.labels.push(parent, Cell::new(label), tracker)?;
        self.layouts[layout as usize].last_label = index;

        let key = match self.objective {
            Objective::Cheapest { step, push } => {
                cost + step * f64::from(pushes_left) + push * f64::from(pushes_left)
            }
            Objective::Any => {
                let boxes = &bytemuck::cast_slice(self.lists.get(layout))[..self.board.boxes.len()];
                self.novelty.key(boxes, self.board.next(player, direction.into()), pushes_left)
            }
        };
        self.queue.push((Reverse((key.to_bits(), pushes_left)), index), tracker)
    }
}
