//! The plain search under one budget, as a program: label setting in order of cost with a ring of
//! buckets, and one byte a cell for dominance. With `astar`, a backward search first gives each
//! cell's cost to the goal.
//!
//! `four` and `eight` break walls (`#`). With `fuel` a step burns one unit, and `F` refills.

use std::error::Error;

/// A cell is its cost and these flags, or 0 if it cannot be entered.
const COST: u8 = 15;
const WALL: u8 = 16;
const STATION: u8 = 32;
const NONE: u32 = u32::MAX;

struct Map {
    cells: Vec<u8>,
    width: u32,
    /// The lengths of a straight step, and of a diagonal one if there are any.
    lengths: (u32, Option<u32>),
}

impl Map {
    #[inline(always)]
    fn for_each_neighbor(&self, cell: u32, mut visit: impl FnMut(usize, u32)) {
        let sides = [cell - self.width, cell + 1, cell + self.width, cell - 1];
        for side in sides {
            visit(side as usize, self.lengths.0);
        }
        if let Some(length) = self.lengths.1 {
            let is_open = sides.map(|side| matches!(self.cells[side as usize], 1..WALL));
            for (a, b) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                if is_open[a] && is_open[b] {
                    visit((sides[a] + sides[b] - cell) as usize, length);
                }
            }
        }
    }

    /// Enough buckets for twice the maximum move cost, which bounds the increase of a key.
    fn create_buckets<T: Clone>(&self) -> Vec<Vec<T>> {
        let max_cost = self.cells.iter().map(|cell| u32::from(cell & COST)).max().unwrap_or(1);
        let rise = 2 * max_cost * self.lengths.1.unwrap_or(self.lengths.0);
        vec![Vec::new(); (rise as usize + 1).next_power_of_two()]
    }

    fn costs_to(&self, goal: u32) -> Vec<u32> {
        let (mut costs, mut buckets) = (vec![NONE; self.cells.len()], self.create_buckets());
        let (mask, mut key, mut queued_count) = (buckets.len() - 1, 0, 1);
        costs[goal as usize] = 0;
        buckets[0].push(goal);
        while queued_count > 0 {
            let mut bucket = std::mem::take(&mut buckets[key as usize & mask]);
            queued_count -= bucket.len();
            for cell in bucket.drain(..) {
                if costs[cell as usize] != key {
                    continue;
                }
                let entry = u32::from(self.cells[cell as usize] & COST);
                self.for_each_neighbor(cell, |next, length| {
                    let cost = key + length * entry;
                    if self.cells[next] != 0 && cost < costs[next] {
                        costs[next] = cost;
                        buckets[cost as usize & mask].push(next as u32);
                        queued_count += 1;
                    }
                });
            }
            buckets[key as usize & mask] = bucket;
            key += 1;
        }
        costs
    }

    /// The cells of a cheapest route, last first.
    fn route(
        &self,
        start: u32,
        goal: u32,
        budget: u8,
        uses_fuel: bool,
        heuristic: impl Fn(usize) -> u32,
    ) -> Option<Vec<u32>> {
        // The remaining budget is stored plus one, so that 0 means unvisited.
        let (mut max_remaining, mut tree) = (vec![0; self.cells.len()], Vec::new());
        let (mut buckets, mut key, mut queued_count) =
            (self.create_buckets(), heuristic(start as usize), 1);
        let mask = buckets.len() - 1;
        buckets[key as usize & mask].push((start, NONE, budget + 1));
        while queued_count > 0 && key != NONE {
            let Some((cell, parent, remaining)) = buckets[key as usize & mask].pop() else {
                key += 1;
                continue;
            };
            queued_count -= 1;
            if remaining <= max_remaining[cell as usize] {
                continue;
            }
            max_remaining[cell as usize] = remaining;
            let (id, cost) = (tree.len() as u32, key - heuristic(cell as usize));
            tree.push((cell, parent));
            if cell == goal {
                let links = std::iter::successors(tree.last(), |link| tree.get(link.1 as usize));
                return Some(links.map(|link| link.0).collect());
            }
            self.for_each_neighbor(cell, |next, length| {
                let tile = self.cells[next];
                let paid = remaining - u8::from(uses_fuel || tile & WALL != 0);
                let remaining = if tile & STATION != 0 { budget + 1 } else { paid };
                if tile != 0 && paid > 0 && remaining > max_remaining[next] {
                    let key = cost + length * u32::from(tile & COST) + heuristic(next);
                    buckets[key as usize & mask].push((next as u32, id, remaining));
                    queued_count += 1;
                }
            });
        }
        None
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let [_, file, mode, budget, rest @ ..] = &arguments[..] else {
        return Err("usage: textbook-budget MAP four|eight|fuel BUDGET [astar]".into());
    };
    let (text, uses_fuel, budget) = (std::fs::read(file)?, mode == "fuel", budget.parse()?);
    let width = text.iter().position(|&byte| byte == b'\n').ok_or("no rows")? + 1;
    let mut kinds = [1; 256];
    (1..=9).for_each(|cost| kinds[usize::from(b'0' + cost)] = cost);
    for (symbol, kind) in
        [(b'\n', 0), (b'F', STATION | 1), (b'#', if uses_fuel { 0 } else { WALL | 1 })]
    {
        kinds[usize::from(symbol)] = kind;
    }
    let mut cells = vec![0; width + 1];
    cells.extend(text.iter().map(|&byte| kinds[usize::from(byte)]));
    cells.resize(cells.len() + width + 1, 0);
    let find = |symbol| {
        text.iter().position(|&byte| byte == symbol).map(|offset| (width + 1 + offset) as u32)
    };
    let ends = [find(b'S').ok_or("no start")?, find(b'G').ok_or("no goal")?];
    let lengths = if mode == "eight" { (2378, Some(3363)) } else { (1, None) };
    let map = Map { cells, width: width as u32, lengths };

    let route = if rest.is_empty() {
        map.route(ends[0], ends[1], budget, uses_fuel, |_| 0)
    } else {
        let costs = map.costs_to(ends[1]);
        map.route(ends[0], ends[1], budget, uses_fuel, |cell| costs[cell])
    };
    let step = |pair: &[u32]| {
        let is_straight = [1, map.width].contains(&pair[0].abs_diff(pair[1]));
        f64::from(map.cells[pair[0] as usize] & COST)
            * if is_straight { 1.0 } else { std::f64::consts::SQRT_2 }
    };
    match route {
        Some(cells) => println!("{}", cells.windows(2).map(step).sum::<f64>()),
        None => println!("no route"),
    }
    Ok(())
}
