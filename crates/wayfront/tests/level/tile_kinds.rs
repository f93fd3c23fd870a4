//! Kinds of tiles and rules, and the levels that combine them.
//!
//! All kinds share the budgets `a` and `b`, so that any two of them interact.

use std::ops::RangeInclusive;

use fastrand::Rng;
use wayfront::level::Direction::{Down, Left, Right, Up};
use wayfront::level::{Corners, Leap, Level, Rules, Slide, Tile};

pub const FLOOR: u16 = 0;
pub const WALL: u16 = 1;
const START: u16 = 2;
const GOAL: u16 = 3;
/// As a portal's destination, the last tile of the legend that is no such portal.
const OTHER_KIND: &str = "other kind";

/// A tile, a change to the rules, or both.
#[derive(Clone)]
pub struct TileKind {
    tile: Option<Tile>,
    /// The minimum starting amount of the budget `a`.
    min_amount: u64,
    change_rules: fn(Rules) -> Rules,
}

pub fn list_kinds() -> Vec<TileKind> {
    let kind = |tile, min_amount, change_rules| TileKind { tile, min_amount, change_rules };
    let tile = |tile, min_amount| kind(Some(tile), min_amount, |rules| rules);
    let rule = |min_amount, change_rules| kind(None, min_amount, change_rules);
    let require_b: fn(Rules) -> Rules = |rules| rules.goal_holds("b", 1);
    let new = Tile::new;
    vec![
        tile(new("toll").spends("a", 1), 1),
        tile(new("affordable toll").spends("a", 1), 3),
        tile(new("lock").opens("a", 1), 0),
        tile(new("affordable lock").opens("a", 1), 1),
        tile(new("joined lock").opens("a", 1).joined(), 1),
        tile(new("coin").gives("a", 1), 0),
        tile(new("joined coin").gives("a", 1).joined(), 0),
        tile(new("key").gives("b", 1), 0),
        tile(new("door").needs("b", 1), 0),
        tile(new("coin door").needs("a", 1), 1),
        tile(new("refill").refills("a"), 2),
        tile(new("toll with coins").spends("a", 1).gives("a", 2), 1),
        tile(new("water").enclosed(), 0),
        tile(new("one-way right").enter([Right]), 0),
        tile(new("one-way down").enter([Down, Left]), 0),
        tile(new("trap").leave([]), 0),
        tile(new("ledge").leave([Left, Up]), 0),
        tile(new("portal").to("portal"), 0),
        tile(new("portal to start").to("S"), 0),
        tile(new("portal to other").to(OTHER_KIND), 0),
        tile(new("lock portal to other").to(OTHER_KIND).opens("a", 1), 1),
        tile(new("toll portal").to("toll portal").spends("a", 1), 2),
        tile(new("ice").slides(Slide::Ahead), 0),
        tile(new("toll ice").slides(Slide::Ahead).spends("a", 1), 2),
        tile(new("conveyor left").slides(Slide::Towards(Left)), 0),
        tile(new("conveyor down").slides(Slide::Towards(Down)).cost(0.0), 0),
        tile(new("toggle").toggles("a"), 0),
        tile(new("set to 0").sets("a", 0), 1),
        tile(new("set to 2").sets("a", 2), 0),
        tile(new("gate").only_if("a", 1), 0),
        tile(new("inverse gate").only_if("a", 0), 0),
        tile(new("collapsing").collapses(), 0),
        tile(new("box").r#box(), 0),
        tile(new("rough").cost(3.0), 0),
        tile(new("free").cost(0.0), 0),
        tile(new("second goal").goal(), 0),
        tile(new("toll goal").goal().spends("a", 1), 2),
        tile(new("lock goal").goal().opens("a", 1), 1),
        tile(new("ice goal").goal().slides(Slide::Ahead), 0),
        tile(new("second start").start(), 0),
        tile(new("toll start").start().spends("a", 1), 1),
        tile(new("lock start").start().opens("a", 1), 1),
        tile(new("coin start").start().gives("a", 1), 0),
        tile(new("collapsing start").start().collapses(), 0),
        tile(new("water start").start().enclosed(), 0),
        kind(Some(new("gem").gives("b", 1)), 0, require_b),
        kind(Some(new("locked gem").opens("a", 1).gives("b", 1)), 1, require_b),
        kind(Some(new("target").target()), 0, Rules::goal_covered),
        kind(Some(new("ladder").climb()), 0, Rules::gravity),
        rule(1, |rules| rules.goal_holds("a", 1)),
        rule(4, |rules| rules.step_spends("a", 1)),
        rule(0, Rules::gravity),
        rule(0, Rules::diagonal),
        rule(0, |rules| rules.diagonal().corners(Corners::Always)),
        rule(0, |rules| rules.leap(Leap::new([(0, 2), (1, -1)]))),
        rule(1, |rules| rules.leap(Leap::new([(0, 2), (0, -2)]).spends("a", 1))),
        rule(0, |rules| rules.leap(Leap::new([(-1, 1), (-1, -1)]).clear([(-1, 0)]))),
        rule(0, |rules| rules.turn_cost(1.5).step_cost(1.0)),
        rule(0, |rules| rules.reverse_cost(9.0).facing(Left)),
        rule(0, |rules| rules.breaks(1)),
        rule(0, Rules::goal_at_rest),
    ]
}

/// The rules and the tiles of some kinds together.
pub struct Legend {
    rules: Rules,
    tiles: Vec<Tile>,
}

impl Legend {
    pub fn new<'a>(kinds: impl IntoIterator<Item = &'a TileKind>) -> Self {
        let (mut rules, mut amount) = (Rules::new(), 0);
        let mut tiles = vec![
            Tile::new("."),
            Tile::new("#").solid(),
            Tile::new("S").start(),
            Tile::new("G").goal(),
        ];
        for kind in kinds {
            (rules, amount) = ((kind.change_rules)(rules), kind.min_amount.max(amount));
            tiles.extend(kind.tile.clone().filter(|tile| !tiles.contains(tile)));
        }
        let leads_to_other = |tile: &Tile| tile.to.as_deref() == Some(OTHER_KIND);
        let other = tiles.iter().rfind(|tile| !leads_to_other(tile)).map(|tile| tile.name.clone());
        for tile in tiles.iter_mut().filter(|tile| leads_to_other(tile)) {
            tile.to.clone_from(&other);
        }
        for amounts in [&mut rules.goal_holds, &mut rules.step_spends] {
            amounts.sort();
            amounts.dedup();
        }
        Self { rules: rules.budget("a", amount).budget("b", 0), tiles }
    }

    /// `None` if the level is invalid: it lacks a start, a goal, a target or a portal's
    /// destination.
    fn build_level(&self, columns: usize, cells: &[u16]) -> Option<Level> {
        let contains = |is_match: fn(&Tile) -> bool| {
            cells.iter().any(|&tile| is_match(&self.tiles[usize::from(tile)]))
        };
        let has_goal = if self.rules.goal_covered {
            contains(|tile| tile.target)
        } else {
            contains(|tile| tile.goal) || !self.rules.goal_holds.is_empty()
        };
        let build = || Level::new(self.rules.clone(), self.tiles.clone(), columns, cells.to_vec());
        (has_goal && contains(|tile| tile.start)).then(build)?.ok()
    }

    /// Every valid map of this shape that has each kind's tile, and `S` and `G` at most once.
    /// Only one in `stride` maps is considered.
    pub fn enumerate_levels(
        &self,
        rows: usize,
        columns: usize,
        stride: usize,
    ) -> impl Iterator<Item = Level> {
        let (base, cell_count) = (self.tiles.len(), (rows * columns) as u32);
        (0..base.pow(cell_count)).step_by(stride).filter_map(move |number| {
            let digit = |index| (number / base.pow(index) % base) as u16;
            let cells = Vec::from_iter((0..cell_count).map(digit));
            let count = |tile: u16| cells.iter().filter(|&&cell| cell == tile).count();
            let is_in_scope = count(START) <= 1
                && count(GOAL) <= 1
                && (GOAL + 1..base as u16).all(|tile| count(tile) > 0);
            is_in_scope.then(|| self.build_level(columns, &cells))?
        })
    }

    /// Puts a start, a goal and a number of `copies` of each kind's tile on a map of `walls`.
    pub fn scatter_tiles(
        &self,
        rng: &mut Rng,
        walls: &[bool],
        columns: usize,
        copies: RangeInclusive<usize>,
    ) -> Option<Level> {
        let mut cells = Vec::from_iter(walls.iter().map(|&is| if is { WALL } else { FLOOR }));
        let mut scattered = Vec::new();
        for (tile, index) in self.tiles.iter().zip(0..).skip(usize::from(GOAL) + 1) {
            let is_portal_pair = tile.to.as_ref() == Some(&tile.name);
            let count = if is_portal_pair { 2 } else { rng.usize(copies.clone()) };
            scattered.extend(std::iter::repeat_n(index, count));
        }
        scattered.extend([START].into_iter().chain((rng.u8(..8) > 0).then_some(GOAL)));
        for tile in scattered {
            cells[rng.usize(..walls.len())] = tile;
        }
        self.build_level(columns, &cells)
    }
}

/// A level of up to 4 x 5 cells that combines two to six kinds.
pub fn generate_small_level(rng: &mut Rng, kinds: &[TileKind]) -> Level {
    loop {
        let kind_count = rng.usize(2..=6);
        let legend = Legend::new(rng.choose_multiple(kinds, kind_count));
        let (rows, columns, wall_percent) = (rng.usize(1..=4), rng.usize(2..=5), rng.u8(..40));
        let walls = Vec::from_iter((0..rows * columns).map(|_| rng.u8(..100) < wall_percent));
        if let Some(level) = legend.scatter_tiles(rng, &walls, columns, 1..=2) {
            return level;
        }
    }
}

/// The level as text, with only the fields that differ from their defaults.
pub fn describe_level(level: &Level) -> String {
    let diff_fields = |actual: String, default: String| {
        Vec::from_iter(actual.split(", ").filter(|field| !default.contains(field))).join(", ")
    };
    let mut lines =
        vec![diff_fields(format!("{:?}", level.rules()), format!("{:?}", Rules::new()))];
    for (index, tile) in level.tiles().iter().enumerate() {
        let fields = diff_fields(format!("{tile:?}"), format!("{:?}", Tile::default()));
        lines.push(format!("{index}: {fields}"));
    }
    lines.extend(level.cells().chunks(level.columns()).map(|row| format!("{row:?}")));
    lines.push(format!("from {:?} to {:?}, {:?}", level.starts(), level.goals(), level.objects()));
    lines.join("\n")
}

/// Prints the level if the test panics while this guard is alive.
pub struct PrintOnPanic<'a>(pub &'a Level);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", describe_level(self.0));
        }
    }
}
