//! A position as SVG, for the viewer.

use ransack::moves_of;

use crate::puzzle::{Position, Push, Sokoban, column_name};

/// A square is 10 wide. The margin names columns and rows as moves do, and a box on a goal is green.
pub fn draw(sokoban: &Sokoban, position: &Position, _: &[Push]) -> String {
    let (level, warehouse) = (&sokoban.level, &sokoban.warehouse);
    let (rows, cols) = (level.0.len(), level.0[0].len());
    let (width, height) = (10 * cols + 8, 10 * rows + 8);
    let mut svg =
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-7 -7 {width} {height}'>");
    svg += "<g font-family='sans-serif' font-size='4' text-anchor='middle' fill='#555'>";
    for col in 0..cols {
        svg += &format!("<text x='{}' y='-2'>{}</text>", 10 * col + 5, column_name(col));
    }
    for row in 0..rows {
        svg += &format!("<text x='-3.5' y='{}.4'>{}</text>", 10 * row + 6, row + 1);
    }
    svg += "</g>";

    let mut paint = |squares: Vec<(usize, usize)>, shape: &str, style: &str| {
        let at = |(row, col): &(usize, usize)| format!("M{} {}{shape}", 10 * col, 10 * row);
        svg += &format!("<path d='{}' {style}/>", String::from_iter(squares.iter().map(at)));
    };
    let (tile, chest) = ("h10v10h-10z", "m1.5 1.5h7v7h-7zl7 7m0-7l-7 7");
    let disc =
        |r: f32| format!("m{} 5a{r} {r} 0 0 0 {d} 0a{r} {r} 0 0 0 -{d} 0", 5.0 - r, d = 2.0 * r);
    let boxes = |is_home| {
        let cells = position.boxes.iter().filter(move |&it| sokoban.goals.contains(it) == is_home);
        cells.map(|cell| warehouse.square(cell))
    };
    let ornaments =
        level.squares_with(b"*").into_iter().filter(|&it| warehouse.cell_at(it).is_none());

    paint(
        level.floor().unwrap_or_default(),
        tile,
        "fill='#f2e8d5' stroke='#e2d5ba' stroke-width='.3'",
    );
    paint(level.squares_with(b"#"), tile, "fill='#5b6270' stroke='#474d59' stroke-width='.3'");
    paint(vec![warehouse.square(position.player)], &disc(3.4), "fill='#2457c5'");
    paint(level.squares_with(b".+*"), &disc(1.5), "fill='#2e8b57' stroke='#fff' stroke-width='.4'");
    paint(boxes(false).collect(), chest, "fill='#e0a348' stroke='#7a4f12' stroke-width='.5'");
    paint(
        boxes(true).chain(ornaments).collect(),
        chest,
        "fill='#6cc08f' stroke='#1d5c39' stroke-width='.5'",
    );
    // Each push is an arrowhead on the square ahead of its box. A click on it plays the push.
    for (index, push) in moves_of(sokoban, position).iter().enumerate() {
        let ((row, col), turn) = (warehouse.square(push.from), 90 * u32::from(push.direction));
        let place = format!("translate({col}5 {row}5) rotate({turn})");
        svg += &format!("<path data-move='{index}' d='M-5-4v8l-5-4z' transform='{place}' ");
        svg += "fill='#2457c5' opacity='.3'/>";
    }
    svg + "</svg>"
}
