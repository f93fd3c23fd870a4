//! Adds a random mix of mechanics to a level.

use fastrand::Rng;
use wayfront::level::{Direction, Leap, Level, Object, Slide, Tile};

use crate::random::BUDGET_NAMES;

const DIRECTIONS: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

pub fn add_mechanics(rng: &mut Rng, level: &Level) -> Level {
    let (mut rules, mut tiles) = (level.rules().clone(), level.tiles().to_vec());
    let (mut cells, mut objects) = (level.cells().to_vec(), Vec::new());
    let direction = |rng: &mut Rng| DIRECTIONS[rng.usize(..4)];
    for _ in 0..rng.usize(1..4) {
        // A mechanic may share its tile with any other.
        let mut tile =
            if rng.u8(..4) == 0 { rng.choice(&tiles).unwrap().clone() } else { Tile::default() };
        (tile.name, tile.solid, tile.to) = (format!("tile {}", tiles.len()), false, None);
        let (budget, mut count) = (BUDGET_NAMES[rng.usize(..2)], rng.usize(1..5));
        let mut second = None;
        match rng.u8(..14) {
            0 => tile = tile.enter([direction(rng), direction(rng)]),
            1 => tile = tile.leave([direction(rng), direction(rng), direction(rng)]),
            2 => {
                (tile.slides, tile.collapses) = (None, false);
                (tile.to, count) = (Some(tile.name.clone()), 2);
                if rng.bool() {
                    let other = Tile::new(format!("{} exit", tile.name));
                    (tile.to, count) = (Some(other.name.clone()), 1);
                    second = Some(
                        [other.clone().collapses(), other.clone().slides(Slide::Ahead), other]
                            [rng.usize(..3)]
                        .clone(),
                    );
                }
            }
            3 => (tile.slides, count) = (Some(Slide::Ahead), cells.len() / 2),
            4 => tile.slides = Some(Slide::Towards(direction(rng))),
            5 => {
                (tile.toggles, second) =
                    (vec![budget.into()], Some(Tile::new("gate").only_if(budget, rng.u64(..2))))
            }
            6 => tile.sets = vec![(budget.into(), rng.u64(..4))],
            7 => tile.only_if = vec![(budget.into(), rng.u64(..3))],
            8 => tile.collapses = true,
            9 => {
                (tile.joined, count) = (true, cells.len() / 2);
                *if rng.bool() { &mut tile.opens } else { &mut tile.gives } =
                    vec![(budget.into(), 1)];
            }
            10 => {
                (tile.r#box, count, rules.push_cost) = (true, rng.usize(1..3), rng.u8(..3).into());
                second = Some(Tile::new("target").target());
                rules.goal_covered = rng.u8(..3) == 0;
            }
            11 => {
                (tile.climb, rules.gravity, rules.goal_at_rest) = (true, true, rng.bool());
                rules.leaps.push(Leap::new([(-1, 1), (-2, 0), (-1, -1)]).clear([(-1, 0)]));
            }
            12 => {
                rules.step_cost = rng.u8(..3).into();
                rules.facing = rng.bool().then(|| direction(rng));
                rules.reverse_cost = rng.bool().then(|| [0.0, 20.0][rng.usize(..2)]);
                tile.cost = 0.0;
            }
            _ => {
                let amounts = vec![(budget.to_owned(), 1)];
                let (opens, gives) = if rng.bool() { (amounts, vec![]) } else { (vec![], amounts) };
                objects.push(Object { opens, gives, cells: Vec::new() });
                count = 0;
            }
        }
        for (tile, count) in std::iter::once((tile, count)).chain(second.map(|tile| (tile, 1))) {
            (0..count).for_each(|_| cells[rng.usize(..level.cells().len())] = tiles.len() as u16);
            tiles.push(tile);
        }
    }
    for object in &mut objects {
        for cell in rng.choose_multiple(0..cells.len(), 3) {
            // The tile under an object includes the object's amounts.
            let mut tile = tiles[usize::from(cells[cell])].clone();
            for (list, amounts) in
                [(&mut tile.opens, &object.opens), (&mut tile.gives, &object.gives)]
            {
                for (name, amount) in amounts {
                    match list.iter_mut().find(|entry| entry.0 == *name) {
                        Some(entry) => entry.1 += amount,
                        None => list.push((name.clone(), *amount)),
                    }
                }
            }
            (tile.joined, cells[cell]) = (false, tiles.len() as u16);
            tiles.push(tile);
            object.cells.push((cell / level.columns(), cell % level.columns()));
        }
    }
    rules.goal_covered &= cells.iter().any(|&tile| tiles[usize::from(tile)].target);
    let ends_anywhere = rules.goal_covered && rng.bool();
    // A portal's destination may have been overwritten.
    let Ok(mut mixed) = Level::new(rules, tiles, level.columns(), cells) else {
        return add_mechanics(rng, level);
    };
    mixed.set_objects(objects).unwrap();
    mixed.set_starts(level.starts().iter().copied()).unwrap();
    mixed.set_goals(level.goals().iter().copied().filter(|_| !ends_anywhere)).unwrap();
    mixed
}
