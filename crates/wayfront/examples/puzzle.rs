//! The sliding puzzle of eight tiles, as a `Model` with a lower bound.

use wayfront::Result;
use wayfront::search::{Model, Search, Step};

/// The tiles row by row, with 0 for the gap.
type Board = [u8; 9];

const SOLVED: Board = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const HARDEST: Board = [8, 6, 7, 2, 5, 4, 3, 0, 1];

struct Puzzle(Board);

fn manhattan_distance(a: usize, b: usize) -> usize {
    (a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)
}

impl Model for Puzzle {
    type State = Board;
    /// The tile that slides.
    type Move = u8;
    type Cost = Step;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.0]
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(Board, Step, u8)) {
        let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
        for square in (0..9).filter(|&square| manhattan_distance(square, gap) == 1) {
            let mut next = *board;
            next.swap(square, gap);
            visit(next, Step, board[square]);
        }
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == SOLVED
    }

    /// The sum of Manhattan distances. It is admissible, as a move shifts one tile by one square.
    fn lower_bound(&self, board: &Board) -> Option<u64> {
        let tiles = board.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        Some(
            tiles
                .map(|(square, &tile)| manhattan_distance(square, usize::from(tile) - 1) as u64)
                .sum(),
        )
    }
}

fn main() -> Result<()> {
    let route = Search::new(Puzzle(HARDEST)).route()?.found().expect("it can be solved");
    println!("{} moves: slide {:?}", route.cost(), route.moves());
    Ok(())
}

#[test]
fn the_hardest_board_takes_the_known_31_moves() -> Result<()> {
    assert_eq!(Search::new(Puzzle(HARDEST)).route()?.found().unwrap().moves().len(), 31);
    Ok(())
}
