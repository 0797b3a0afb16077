//! A puzzle whose state is changed in place: tile a rectangle with the twelve pentominoes. Try
//! `solve 6x10` or `count 3x20`. Turns and mirror images of a tiling count apart.

mod board;
mod cover;
mod pieces;

use board::rows;
use pieces::{SQUARES, tilings};
use ransack_cli::{Plugin, clap};

#[derive(clap::Args)]
struct Board {
    /// Rows and columns that make 60 squares, as in 6x10
    #[arg(value_name = "RxC")]
    size: String,
}

fn parse(size: &str) -> Option<(u16, u16)> {
    let (rows, cols) = size.split_once(['x', 'X', '×'])?;
    let (rows, cols) = (rows.parse::<u16>().ok()?, cols.parse().ok()?);
    (rows.checked_mul(cols) == Some(SQUARES)).then_some((rows, cols))
}

fn main() -> std::process::ExitCode {
    Plugin::new("pentominoes", |Board { size }| match parse(&size) {
        Some((rows, cols)) => Ok(tilings(rows, cols)),
        None => Err(format!("`{size}` is not a board of 60 squares, such as 6x10").into()),
    })
    .about("Pentominoes: tile a rectangle with all twelve")
    .show(|puzzle, tiling| rows(puzzle, &tiling.moves).join("/"))
    .draw(|puzzle, tiling| rows(puzzle, &tiling.moves).join("\n"))
    .labels(board::state_label, board::move_label)
    .picture(board::picture)
    .in_place()
    .main()
}

#[test]
fn three_rows_have_two_tilings_and_their_mirror_images() {
    let puzzle = tilings(3, 20);
    ransack::Check::new(&puzzle).undo().effort(5000).run().assert_ok();
    let all = ransack::Search::new(&puzzle).in_place().parallel().all().value;
    let boards = Vec::from_iter(all.iter().map(|tiling| rows(&puzzle, &tiling.moves).join("/")));
    assert_eq!(boards.len(), 8);
    assert!(
        boards.contains(&"UUXIIIIINNNFTWYYYYZV/UXXXPPLNNFFFTWWYZZZV/UUXPPPLLLLFTTTWWZVVV".into())
    );
}
