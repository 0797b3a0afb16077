//! `ransack boggle paths`.

use ransack_puzzles::board_paths::BoardPaths;

use crate::Plugin;
use crate::plugin::typed::tree::count_in_lanes;

#[derive(clap::Args)]
pub struct Board {
    /// Rows and columns, such as 4x4
    #[arg(value_name = "RxC", value_parser = shape)]
    shape: (u32, u32),
}

pub fn plugin() -> Plugin<Board, BoardPaths> {
    Plugin::bare("boggle paths", |Board { shape }, _| Ok(BoardPaths::new(shape.0, shape.1)?))
        .about("Count the paths on a board of some size, by exhaustive search")
        .counter(|paths, controls, file| match paths.get_ref().narrow() {
            Some(narrow) if paths.moves_made().is_empty() => count_in_lanes(narrow, controls, file),
            _ => count_in_lanes(paths, controls, file),
        })
}

fn shape(text: &str) -> Result<(u32, u32), String> {
    let sides = text.split_once(['x', 'X', '×']);
    let shape = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let most = BoardPaths::MAX_CELLS;
    shape.ok_or_else(|| format!("expected rows and columns, such as 4x4, with 1 to {most} cells"))
}
