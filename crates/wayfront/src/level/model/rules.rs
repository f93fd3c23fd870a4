//! The public description of a level's rules and tiles.

/// Amounts of budgets, by name.
pub type Amounts = Vec<(String, u64)>;

/// The name of the budget that [`Rules::breaks`] makes.
pub const BREAKS: &str = "breaks";

/// A direction on the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
    /// Towards column 0.
    Left,
    /// Towards row 0.
    Up,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];
}

/// The step that a tile forces on a player who stands on it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slide {
    /// Ice: the last move again, if that was a step.
    Ahead,
    /// A conveyor.
    Towards(Direction),
}

/// How many [blocked](Tile#blocked-cells) side cells a diagonal move may pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Corners {
    /// None.
    #[default]
    Never,
    /// One, but not both.
    One,
    /// Any.
    Always,
}

/// The rules of a [`Level`](super::Level), apart from its tiles. The default is four-way moves
/// and no budgets. Set the fields, or chain the methods of the same names.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// Whether there are eight moves and not four. A diagonal costs √2 times as much.
    pub diagonal: bool,
    /// What a diagonal move may pass.
    pub corners: Corners,
    /// Every budget, with its starting amount.
    pub budgets: Amounts,
    /// Paid on every chosen move, leaps included.
    pub step_spends: Amounts,
    /// Added to every chosen move.
    pub step_cost: f64,
    /// Added when a move pushes a box.
    pub push_cost: f64,
    /// Added when a chosen move's offset differs from that of the move before.
    pub turn_cost: f64,
    /// Replaces `turn_cost` when a move is the exact opposite of the one before.
    pub reverse_cost: Option<f64>,
    /// The initial heading for turn costs. Without it, the first move is not a turn.
    pub facing: Option<Direction>,
    /// Forces a step down, unless the tile there or the one below has [`climb`](field@Tile::climb).
    /// A chosen step with an upward part must then begin on such a tile.
    pub gravity: bool,
    /// Extra moves.
    pub leaps: Vec<Leap>,
    /// What must be held at the goal. In a level with no goal cell, the route ends wherever
    /// this first holds.
    pub goal_holds: Amounts,
    /// Whether every target must hold a box. With no goal cell, the route ends wherever they do.
    pub goal_covered: bool,
    /// Whether the goal counts only where no move is forced.
    pub goal_at_rest: bool,
    /// Makes solid tiles open for one of a budget named `breaks`, which starts at this.
    pub breaks: Option<u64>,
}

/// Extra moves. Only the landing cell counts, and costs what it would by a straight step.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Leap {
    /// Rows down and columns right.
    pub offsets: Vec<(i32, i32)>,
    /// Paid for each leap.
    pub spends: Amounts,
    /// Offsets from the take-off, none of which may be [blocked](Tile#blocked-cells). They may be
    /// off the map.
    pub clear: Vec<(i32, i32)>,
}

/// A kind of cell. The default is open ground that costs 1.
///
/// To enter it, it must not be `solid` or collapsed, and its `needs` and `only_if` must hold. Any
/// box on it is pushed. Then the step's, the leap's and its own `spends` and any unpaid `opens` are
/// paid, and no budget may fall below 0. Then come its `gives`, `refills`, `sets` and `toggles`,
/// and last its `to`. Standing on it at the outset, or being put there by a portal, does none of
/// this.
///
/// A move is *chosen*, or *forced* by `slides` or by gravity. A forced step is the only move if it
/// is possible. It opens and pushes nothing, and costs and pays only what its tile does.
///
/// ```
/// # use wayfront::level::*;
/// let ice = Tile::new("_").slides(Slide::Ahead).cost(0.0);
/// let switch = Tile::new("/").toggles("gate");
/// let gate = Tile::new("G").only_if("gate", 1).goal();
/// let tiles = vec![Tile::new("S").start(), ice, switch, gate];
/// let level = Level::from_lines(Rules::new().budget("gate", 0), tiles, &["S___/G"])?;
/// assert_eq!(Router::new(&level).route()?.found().unwrap().cost(), 2.0);
/// # Ok::<(), wayfront::Error>(())
/// ```
///
/// # Blocked cells
///
/// Corners, a leap's `clear` and pushing go by whether a cell is *blocked*: its tile is `solid` or
/// has `opens`, `needs` or `only_if`, whatever has happened since; or it has collapsed or holds a
/// box.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// What the map calls it, for messages and drawings.
    pub name: String,
    /// Whether it cannot be entered.
    pub solid: bool,
    /// Whether a route may begin on it.
    pub start: bool,
    /// Whether a route may end on it.
    pub goal: bool,
    /// Whether it can be entered only from a tile that is enclosed too, as water is for a boat.
    /// To a player who is not on one it is solid.
    pub enclosed: bool,
    /// The cost of entering it, from 0 up.
    pub cost: f64,
    /// Paid on every entry.
    pub spends: Amounts,
    /// Paid once, after which the cell stays open.
    pub opens: Amounts,
    /// Taken once.
    pub gives: Amounts,
    /// Must be held, and is kept.
    pub needs: Amounts,
    /// Budgets that every entry raises to their starting amounts.
    pub refills: Vec<String>,
    /// Whether cells with this tile's name that share a side open, or give, as one.
    pub joined: bool,
    /// The directions of travel by which it can be entered. A move that goes up and right, say,
    /// needs both.
    pub enter: Vec<Direction>,
    /// The same for leaving it.
    pub leave: Vec<Direction>,
    /// Makes it a portal to the only other cell whose tile has this name. The player stays if
    /// that cell holds a box or has collapsed.
    pub to: Option<String>,
    /// The step that it forces.
    pub slides: Option<Slide>,
    /// Budgets that every entry turns from 0 to 1, and from anything else to 0.
    pub toggles: Vec<String>,
    /// Amounts that every entry sets.
    pub sets: Amounts,
    /// Exactly these amounts must be held.
    pub only_if: Amounts,
    /// Whether it is solid once it has been left.
    pub collapses: bool,
    /// Whether a box begins on it. A chosen straight step pushes a box onto a cell that is not
    /// blocked.
    pub r#box: bool,
    /// Whether [`Rules::goal_covered`](field@Rules::goal_covered) requires a box on it.
    pub target: bool,
    /// Whether it supports the player under gravity, as a ladder does.
    pub climb: bool,
}

/// Generates builder methods that set or extend the field of the same name.
macro_rules! builders {
    (flags: $($flag:ident)*; amounts: $($list:ident)*; names: $($names:ident)*; costs: $($cost:ident)*) => {
        $(#[doc = concat!("Sets [`", stringify!($cost), "`](field@Self::", stringify!($cost), ").")]
        #[must_use]
        pub fn $cost(self, $cost: f64) -> Self {
            Self { $cost, ..self }
        })*
        $(#[doc = concat!("Adds to [`", stringify!($names), "`](field@Self::", stringify!($names), ").")]
        #[must_use]
        pub fn $names(mut self, budget: &str) -> Self {
            self.$names.push(budget.to_owned());
            self
        })*
        $(#[doc = concat!("Sets [`", stringify!($flag), "`](field@Self::", stringify!($flag), ").")]
        #[must_use]
        pub fn $flag(mut self) -> Self {
            self.$flag = true;
            self
        })*
        $(#[doc = concat!("Adds to [`", stringify!($list), "`](field@Self::", stringify!($list), ").")]
        #[must_use]
        pub fn $list(mut self, budget: &str, amount: u64) -> Self {
            self.$list.push((budget.to_owned(), amount));
            self
        })*
    };
}

impl Rules {
    /// Four-way moves and no budgets.
    pub fn new() -> Self {
        Self::default()
    }

    builders!(flags: diagonal gravity goal_covered goal_at_rest; amounts: step_spends goal_holds;
        names: ; costs: step_cost push_cost turn_cost);

    /// Sets [`corners`](field@Self::corners).
    #[must_use]
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Adds to [`budgets`](Self::budgets), or changes the amount of one that is there.
    #[must_use]
    pub fn budget(mut self, name: &str, amount: u64) -> Self {
        match self.budgets.iter_mut().find(|(existing, _)| existing == name) {
            Some((_, existing)) => *existing = amount,
            None => self.budgets.push((name.to_owned(), amount)),
        }
        self
    }

    pub(crate) fn all_budgets(&self) -> Amounts {
        match self.breaks {
            Some(breaks) => self.clone().budget(BREAKS, breaks).budgets,
            None => self.budgets.clone(),
        }
    }

    /// Sets [`reverse_cost`](field@Self::reverse_cost).
    #[must_use]
    pub fn reverse_cost(self, cost: f64) -> Self {
        Self { reverse_cost: Some(cost), ..self }
    }

    /// Sets [`facing`](field@Self::facing).
    #[must_use]
    pub fn facing(self, direction: Direction) -> Self {
        Self { facing: Some(direction), ..self }
    }

    /// Adds to [`leaps`](Self::leaps).
    #[must_use]
    pub fn leap(mut self, leap: Leap) -> Self {
        self.leaps.push(leap);
        self
    }

    /// Sets [`breaks`](field@Self::breaks).
    #[must_use]
    pub fn breaks(self, breaks: u64) -> Self {
        Self { breaks: Some(breaks), ..self }
    }
}

impl Leap {
    /// Free leaps by these offsets.
    pub fn new(offsets: impl IntoIterator<Item = (i32, i32)>) -> Self {
        Self { offsets: offsets.into_iter().collect(), ..Self::default() }
    }

    builders!(flags: ; amounts: spends; names: ; costs: );

    /// Sets [`clear`](field@Self::clear).
    #[must_use]
    pub fn clear(self, offsets: impl IntoIterator<Item = (i32, i32)>) -> Self {
        Self { clear: offsets.into_iter().collect(), ..self }
    }
}

impl Tile {
    /// A passable tile that costs 1.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            solid: false,
            start: false,
            goal: false,
            enclosed: false,
            cost: 1.0,
            spends: Amounts::new(),
            opens: Amounts::new(),
            gives: Amounts::new(),
            needs: Amounts::new(),
            refills: Vec::new(),
            joined: false,
            enter: Direction::ALL.into(),
            leave: Direction::ALL.into(),
            to: None,
            slides: None,
            toggles: Vec::new(),
            sets: Amounts::new(),
            only_if: Amounts::new(),
            collapses: false,
            r#box: false,
            target: false,
            climb: false,
        }
    }

    builders!(flags: solid start goal enclosed joined collapses target climb;
        amounts: spends opens gives needs sets only_if; names: refills toggles; costs: cost);

    /// Makes a box begin on it.
    #[must_use]
    pub fn r#box(self) -> Self {
        Self { r#box: true, ..self }
    }

    /// Sets [`enter`](field@Self::enter).
    #[must_use]
    pub fn enter(self, directions: impl IntoIterator<Item = Direction>) -> Self {
        Self { enter: directions.into_iter().collect(), ..self }
    }

    /// Sets [`leave`](field@Self::leave).
    #[must_use]
    pub fn leave(self, directions: impl IntoIterator<Item = Direction>) -> Self {
        Self { leave: directions.into_iter().collect(), ..self }
    }

    /// Sets [`to`](field@Self::to).
    #[must_use]
    pub fn to(self, tile: impl Into<String>) -> Self {
        Self { to: Some(tile.into()), ..self }
    }

    /// Sets [`slides`](field@Self::slides).
    #[must_use]
    pub fn slides(self, slide: Slide) -> Self {
        Self { slides: Some(slide), ..self }
    }
}

impl Default for Tile {
    fn default() -> Self {
        Self::new("")
    }
}

/// An editor's object that covers several cells. These amounts are part of each covered tile's
/// `opens` and `gives`, and are paid or given once for the whole object.
#[doc(hidden)]
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Object {
    pub opens: Amounts,
    pub gives: Amounts,
    pub cells: Vec<crate::grid::Position>,
}
