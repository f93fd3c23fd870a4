//! The colors and the legend of a level's tiles.

use wayfront::grid::Position;
use wayfront::level::{Level, Slide, Tile};

use super::canvas::GridCanvas;
use super::scene::{
    Color, LANGUAGE, MARGIN, Marker, MarkerShape, OPEN, Scene, WALL, blend_colors, measure_text,
};
use super::symbols;
use crate::describe::{Cost, describe_tile};
use crate::localize;
use crate::tiles::{
    count_cells_by_tile, emits_events, find_portal_destinations, get_letter, has_mechanic, is_door,
};

/// Tiles that concern the same budget share one of these, so a key looks like its door.
const BUDGET_COLORS: [Color; 6] = [
    [240, 205, 90],
    [214, 150, 190],
    [130, 195, 235],
    [150, 205, 150],
    [235, 150, 120],
    [180, 165, 230],
];
const ROUGH: Color = [176, 160, 120];
const WATER: Color = [175, 205, 225];
const ICE: Color = [212, 234, 246];
const PORTAL: Color = [208, 190, 240];
pub const BOX: Color = [206, 164, 110];
/// For any other floor with a mechanic, which its symbol identifies.
const SPECIAL: Color = [228, 222, 200];
const MAX_LEGEND_ENTRIES: usize = 12;

pub struct Palette<'a> {
    level: &'a Level,
    colors: Vec<Color>,
    /// The indices of the tiles that the map has, other than walls and plain ground.
    notable: Vec<usize>,
    /// The minimum and maximum cost of open cells, if costs are given per cell.
    cost_range: Option<(f64, f64)>,
}

impl<'a> Palette<'a> {
    pub fn new(level: &'a Level) -> Self {
        let cell_counts = count_cells_by_tile(level);
        let used = || {
            cell_counts.iter().enumerate().filter(|(_, (tile, count))| *count > 0 && !tile.solid)
        };
        let max_cost = used().map(|(_, (tile, _))| tile.cost).fold(1.0, f64::max);
        let exits = find_portal_destinations(level);
        let get_tile_color = |tile: &Tile| match choose_color(level, tile, max_cost) {
            OPEN if exits.contains(&*tile.name) => blend_colors(PORTAL, OPEN, 1, 2),
            color => color,
        };
        let colors: Vec<_> = level.tiles().iter().map(get_tile_color).collect();
        let cost_range = level.costs().map(|costs| {
            let cells = costs.iter().zip(level.cells());
            let open = cells.filter(|(_, tile)| !level.tiles()[usize::from(**tile)].solid);
            open.fold((f64::MAX, 0.0), |(min, max), (cost, _)| (cost.min(min), cost.max(max)))
        });
        let is_notable = |&index: &usize| cost_range.is_none() && colors[index] != OPEN;
        let notable = used().map(|(index, _)| index).filter(is_notable).collect();
        Self { level, colors, notable, cost_range }
    }

    pub fn get_color(&self, (row, column): Position) -> Color {
        let cell = row * self.level.columns() + column;
        let tile = usize::from(self.level.cells()[cell]);
        match self.cost_range.zip(self.level.costs()) {
            Some(((min, max), costs)) if !self.level.tiles()[tile].solid => {
                let fraction = (costs[cell] - min) / (max - min).max(f64::MIN_POSITIVE);
                blend_colors(OPEN, ROUGH, (100.0 * fraction) as usize, 100)
            }
            _ => self.colors[tile],
        }
    }

    /// Draws the symbol and the letter of each notable tile, if the cells are large enough.
    pub fn draw_symbols(&self, canvas: &mut GridCanvas) {
        let level = self.level;
        for index in 0..if canvas.has_symbols() { level.cells().len() } else { 0 } {
            let tile_index = usize::from(level.cells()[index]);
            if self.notable.binary_search(&tile_index).is_err() {
                continue;
            }
            let (tile, position) =
                (&level.tiles()[tile_index], (index / level.columns(), index % level.columns()));
            let symbol = symbols::build_tile_symbol(tile);
            canvas.draw_symbol(position, &symbol);
            // A letter distinguishes doors and portals. A floor needs only its symbol.
            let has_letter = symbol.is_empty() || emits_events(tile) && !tile.r#box;
            if let Some(letter) = get_letter(tile).filter(|_| has_letter && canvas.has_labels()) {
                canvas.draw_label(position, letter.into());
            }
        }
    }

    /// Adds lines that explain the colors.
    pub fn draw_legend(&self, scene: &mut Scene) {
        let right = (scene.width as f32).max(600.0) - MARGIN;
        let (mut x, mut y) = (right, 0.0);
        let tiles = self.notable.iter().take(MAX_LEGEND_ENTRIES);
        let tiles = tiles.map(|&tile_index| {
            let tile = &self.level.tiles()[tile_index];
            (
                LANGUAGE.format(&describe_tile(tile)),
                self.colors[tile_index],
                symbols::build_tile_symbol(tile),
            )
        });
        let cost_range = self.cost_range.filter(|(min, max)| min < max);
        let costs = cost_range.into_iter().flat_map(|(min, max)| [(min, OPEN), (max, ROUGH)]);
        let costs = costs.map(|(cost, color)| {
            (localize!(LANGUAGE, "effect-cost", cost = Cost(cost)), color, vec![])
        });
        for (meaning, color, symbol) in tiles.chain(costs) {
            let width = measure_text(&meaning) + 20.0;
            if x + width > right {
                (x, y) = (MARGIN, scene.add_text_line());
            }
            scene.add_marker((x + 7.0, y), 9.0, Marker::new(MarkerShape::Square, color));
            scene.add_symbol((x + 7.0, y), 15.0, &symbol);
            scene.add_label((x + 20.0, y), meaning);
            x += width + 18.0;
        }
    }
}

fn choose_color(level: &Level, tile: &Tile, max_cost: f64) -> Color {
    let lists = [&tile.needs, &tile.opens, &tile.gives, &tile.spends, &tile.only_if, &tile.sets];
    let names = lists.into_iter().flatten().map(|(name, _)| name);
    let budget = names.chain(&tile.refills).chain(&tile.toggles).next();
    match budget {
        _ if tile.solid => WALL,
        Some(budget) => {
            let index = level.rules().budgets.iter().position(|(name, _)| name == budget);
            let hue = BUDGET_COLORS[index.unwrap_or(0) % BUDGET_COLORS.len()];
            if is_door(tile) {
                blend_colors(hue, WALL, 1, 5)
            } else {
                blend_colors(hue, OPEN, 2, 5)
            }
        }
        None if tile.r#box => blend_colors(BOX, OPEN, 1, 2),
        None if tile.to.is_some() => PORTAL,
        None if tile.slides == Some(Slide::Ahead) => ICE,
        None if has_mechanic(tile) => SPECIAL,
        None if tile.enclosed => WATER,
        None if tile.cost > 1.0 => {
            blend_colors(OPEN, ROUGH, (60.0 * tile.cost / max_cost) as usize + 10, 100)
        }
        // Where every move is paid for, free ground is the ordinary kind.
        None if tile.cost == 0.0 && level.rules().step_cost + level.rules().push_cost > 0.0 => OPEN,
        None if tile.cost < 1.0 => blend_colors(OPEN, WATER, 1, 3),
        None => OPEN,
    }
}
