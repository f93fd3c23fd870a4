//! Applies the flips and the rotation of a tile to the directions in its rule.

use wayfront::level::{Direction, Slide, Tile};

/// The flags of a GID. The bit below them rotates hexagonal tiles only.
pub(super) const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
pub(super) const FLIPPED_VERTICALLY: u32 = 1 << 30;
pub(super) const FLIPPED_DIAGONALLY: u32 = 1 << 29;
pub(super) const NUMBER_MASK: u32 = (1 << 28) - 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Orientation {
    /// A GID, of which only the flags count.
    pub flags: u32,
    /// Clockwise, after the flips.
    pub degrees: f64,
    /// Flips and rotations act on the screen, where an isometric grid's axes are diagonal.
    pub is_isometric: bool,
}

impl Orientation {
    pub fn is_identity(self) -> bool {
        self.flags & !NUMBER_MASK == 0 && self.degrees == 0.0
    }

    /// `tile` with transformed directions. `None` if it has any and `degrees` is not a multiple of 90.
    pub fn orient_tile(self, tile: &Tile) -> Option<Tile> {
        let orient_set = |directions: &Vec<Direction>| {
            let has_all = Tile::default().enter.iter().all(|other| directions.contains(other));
            if has_all {
                return Some(directions.clone());
            }
            let oriented = directions.iter().map(|&direction| self.orient_direction(direction));
            let oriented: Vec<_> = oriented.collect::<Option<_>>()?;
            let is_same_set = oriented.iter().all(|direction| directions.contains(direction));
            Some(if is_same_set { directions.clone() } else { oriented })
        };
        let mut oriented = tile.clone();
        (oriented.enter, oriented.leave) = (orient_set(&tile.enter)?, orient_set(&tile.leave)?);
        if let Some(Slide::Towards(direction)) = &mut oriented.slides {
            *direction = self.orient_direction(*direction)?;
        }
        Some(oriented)
    }

    fn orient_direction(self, direction: Direction) -> Option<Direction> {
        let project = |direction| {
            let [x, y]: [i8; 2] = match direction {
                Direction::Right => [1, 0],
                Direction::Down => [0, 1],
                Direction::Left => [-1, 0],
                Direction::Up => [0, -1],
            };
            if self.is_isometric { [x - y, x + y] } else { [x, y] }
        };
        let [mut x, mut y] = project(direction);
        // Tiled applies the diagonal flip first.
        if self.flags & FLIPPED_DIAGONALLY != 0 {
            [x, y] = [y, x];
        }
        if self.flags & FLIPPED_HORIZONTALLY != 0 {
            x = -x;
        }
        if self.flags & FLIPPED_VERTICALLY != 0 {
            y = -y;
        }
        let quarter_turns = self.degrees / 90.0;
        if quarter_turns.fract() != 0.0 {
            return None;
        }
        for _ in 0..quarter_turns.rem_euclid(4.0) as u8 {
            [x, y] = [-y, x];
        }
        Tile::default().enter.into_iter().find(|&oriented| project(oriented) == [x, y])
    }
}
