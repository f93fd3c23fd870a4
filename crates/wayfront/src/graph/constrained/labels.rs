//! The labels' sums and levels, and the settled labels at each location.

use super::levels::Levels;
use super::model::Model;
use super::number::{Number, TOLERANCE};
use crate::support::limit_tracker::{LimitTracker, SearchResult};

/// A label's cost, second sum and first tank as floats. They are stored contiguously, and decide
/// nearly every negative dominance test without wide arithmetic.
#[derive(Clone, Copy)]
struct ApproximateLabel {
    cost: f64,
    second_sum: f64,
    low: f64,
    high: f64,
    rate: f64,
    label: u32,
}

impl ApproximateLabel {
    #[inline(always)]
    fn get_cost_at(&self, level: f64) -> f64 {
        let added_amount = level - self.low;
        self.cost + self.rate * if added_amount > 0.0 { added_amount } else { 0.0 }
    }
}

pub(super) struct Labels<N> {
    sum_count: usize,
    tank_count: usize,
    sums: Vec<N>,
    levels: Vec<Levels<N>>,
    /// Each location's index in `settled` plus 1, or 0 if it has no settled label.
    slots: Vec<u32>,
    /// Each list is sorted by `high`, because a label with a lower `high` cannot dominate.
    settled: Vec<Vec<ApproximateLabel>>,
}

impl<N: Number> Labels<N> {
    /// Label 0 is the start, before its windows.
    pub(super) fn new(model: &Model<N>, tracker: &mut LimitTracker) -> SearchResult<Self> {
        Ok(Self {
            sum_count: model.sums.len(),
            tank_count: model.tanks.len(),
            sums: vec![N::ZERO; model.sums.len()],
            levels: model.tanks.iter().map(|tank| Levels::from_level(tank.initial_level)).collect(),
            slots: tracker.allocate_zeroed(model.graph.nodes() + model.turn_locations.len())?,
            settled: Vec::new(),
        })
    }

    #[inline(always)]
    pub(super) fn get(&self, label: u32) -> (&[N], &[Levels<N>]) {
        let (Self { sum_count, tank_count, .. }, label) = (self, label as usize);
        (
            &self.sums[label * sum_count..][..*sum_count],
            &self.levels[label * tank_count..][..*tank_count],
        )
    }

    #[inline(always)]
    pub(super) fn candidate_mut(&mut self) -> (&mut [N], &mut [Levels<N>]) {
        let sum_offset = self.sums.len() - self.sum_count;
        let level_offset = self.levels.len() - self.tank_count;
        (&mut self.sums[sum_offset..], &mut self.levels[level_offset..])
    }

    /// Makes `candidate` the last label, and a copy of `source`.
    #[inline(always)]
    pub(super) fn copy_to_candidate(
        &mut self,
        source: u32,
        candidate: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        let (source, candidate) = (source as usize, candidate as usize);
        let Self { sum_count, tank_count, .. } = *self;
        self.sums.truncate(candidate * sum_count);
        self.levels.truncate(candidate * tank_count);
        tracker.reserve(&mut self.sums, sum_count)?;
        tracker.reserve(&mut self.levels, tank_count)?;
        self.sums.extend_from_within(source * sum_count..(source + 1) * sum_count);
        self.levels.extend_from_within(source * tank_count..(source + 1) * tank_count);
        Ok(())
    }

    #[inline(always)]
    fn approximate_label(&self, label: u32) -> ApproximateLabel {
        let (sums, levels) = self.get(label);
        let convert_levels = |tank: &Levels<N>| [tank.low, tank.high, tank.rate].map(N::to_f64);
        let [low, high, rate] = levels.first().map(convert_levels).unwrap_or_default();
        let second_sum = sums.get(1).map_or(0.0, |sum| sum.to_f64());
        ApproximateLabel { cost: sums[0].to_f64(), second_sum, low, high, rate, label }
    }

    #[inline(always)]
    pub(super) fn count_settled(&self, location: u32) -> usize {
        self.get_settled(location).len()
    }

    #[inline(always)]
    fn get_settled(&self, location: u32) -> &[ApproximateLabel] {
        let slot = (self.slots[location as usize] as usize).wrapping_sub(1);
        self.settled.get(slot).map_or(&[], Vec::as_slice)
    }

    pub(super) fn settle_label(
        &mut self,
        label: u32,
        location: u32,
        tracker: &mut LimitTracker,
    ) -> SearchResult<()> {
        if self.slots[location as usize] == 0 {
            tracker.push(&mut self.settled, Vec::new())?;
            self.slots[location as usize] = self.settled.len() as u32;
        }
        let approximation = self.approximate_label(label);
        let settled_labels = &mut self.settled[self.slots[location as usize] as usize - 1];
        tracker.reserve(settled_labels, 1)?;
        let higher_count = settled_labels
            .iter()
            .rev()
            .take_while(|settled| settled.high > approximation.high)
            .count();
        settled_labels.insert(settled_labels.len() - higher_count, approximation);
        Ok(())
    }

    /// Whether a settled label at `location` dominates `label`. The first `checked_count` to be
    /// settled are known not to.
    #[inline(always)]
    pub(super) fn is_dominated(&self, label: u32, location: u32, checked_count: usize) -> bool {
        let settled_labels = self.get_settled(location);
        if settled_labels.len() == checked_count {
            return false;
        }
        // Without tanks, the list is in order of settling.
        let settled_labels =
            if self.tank_count == 0 { &settled_labels[checked_count..] } else { settled_labels };
        let approximation = self.approximate_label(label);
        let (low, high) =
            (approximation.low * (1.0 - TOLERANCE), approximation.high * (1.0 - TOLERANCE));
        let cost_at_low = approximation.cost * (1.0 + TOLERANCE);
        let cost_at_high =
            approximation.get_cost_at(approximation.high * (1.0 + TOLERANCE)) * (1.0 + TOLERANCE);
        let max_second_sum = approximation.second_sum * (1.0 + TOLERANCE);
        settled_labels.iter().rev().take_while(|settled| settled.high >= high).any(|settled| {
            let may_dominate = (settled.second_sum <= max_second_sum)
                & (settled.get_cost_at(low) <= cost_at_low)
                & (settled.get_cost_at(high) <= cost_at_high);
            may_dominate && self.dominates(settled.label, label)
        })
    }

    /// Whether `label` has no greater sums than `other`, and each of its levels at no greater cost.
    #[inline(always)]
    pub(super) fn dominates(&self, label: u32, other: u32) -> bool {
        let ((sums, levels), (other_sums, other_levels)) = (self.get(label), self.get(other));
        let tanks = levels.iter().zip(other_levels);
        tanks.clone().all(|(left, right)| left.high >= right.high)
            && sums.iter().zip(other_sums).all(|(left, right)| left <= right)
            && tanks.fold(sums[0], |cost, (left, right)| cost + left.get_max_excess(right))
                <= other_sums[0]
    }
}
