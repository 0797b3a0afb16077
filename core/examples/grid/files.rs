//! Reads the map and scenario files of the Moving AI benchmarks.

use crate::map::{Map, Route};

/// So that a cell's number fits 32 bits.
const LONGEST_SIDE: u32 = 1 << 15;

/// The number of a line, and what is wrong with it.
pub type Fault = (usize, String);

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(str::trim_end);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

/// `type octile`, `height H`, `width W`, `map`, and then H rows of W cells.
pub fn map(text: &str) -> Result<Map, Fault> {
    let (mut lines, end) = (lines(text), text.lines().count() + 1);
    let mut header = |shape: &str, read: fn(&[&str]) -> Option<u32>| {
        let (number, line) = lines.next().unwrap_or((end, ""));
        let words: Vec<_> = line.split_whitespace().collect();
        read(&words).ok_or((number, format!("expected {shape}")))
    };
    fn side(name: &str, words: &[&str]) -> Option<u32> {
        let [word, number] = words else { return None };
        number.parse().ok().filter(|side| *word == name && (1..=LONGEST_SIDE).contains(side))
    }
    header("`type octile`", |words| (words == ["type", "octile"]).then_some(0))?;
    let height = header(&format!("`height`, from 1 to {LONGEST_SIDE}"), |it| side("height", it))?;
    let width = header(&format!("`width`, from 1 to {LONGEST_SIDE}"), |it| side("width", it))?;
    header("`map`", |words| (words == ["map"]).then_some(0))?;

    let (mut open, mut water) = (Vec::new(), Vec::new());
    for _ in 0..height {
        let (number, row) = lines.next().ok_or((end, format!("expected {height} rows")))?;
        if row.chars().count() != width as usize {
            return Err((number, format!("expected {width} cells")));
        }
        for ground in row.chars() {
            open.push(match ground {
                '.' | 'G' | 'S' | 'W' => true,
                '@' | 'O' | 'T' => false,
                _ => return Err((number, format!("{ground:?} is not one of . G S @ O T W"))),
            });
            water.push(ground == 'W');
        }
    }
    match lines.next() {
        Some((number, _)) => Err((number, format!("expected only {height} rows"))),
        None => Ok(Map::new(width, height, open, |cell| water[cell as usize])),
    }
}

/// `version 1`, and then a route a line.
pub fn routes<'a>(text: &str, map: &'a Map) -> Result<Vec<Route<'a>>, Fault> {
    let mut lines = lines(text);
    let (number, first) = lines.next().unwrap_or((1, ""));
    if !matches!(first.split_whitespace().collect::<Vec<_>>()[..], ["version", "1" | "1.0"]) {
        return Err((number, "expected `version 1`".into()));
    }
    lines.map(|(number, line)| route(line, map).map_err(|fault| (number, fault))).collect()
}

fn route<'a>(line: &str, map: &'a Map) -> Result<Route<'a>, String> {
    // The map's name may have spaces, so the numbers are counted from the end.
    let words: Vec<_> = line.split_whitespace().collect();
    let numbers = match words[..] {
        [_, _, .., width, height, x, y, to_x, to_y, length] if length.parse::<f64>().is_ok() => {
            [width, height, x, y, to_x, to_y].map(|word| word.parse::<u32>().ok())
        }
        _ => [None; 6],
    };
    let [Some(width), Some(height), Some(x), Some(y), Some(to_x), Some(to_y)] = numbers else {
        return Err(
            "expected a bucket, a map, its width and height, the x and y of the start and \
                    of the goal, and a length"
                .into(),
        );
    };
    if (width, height) != (map.width, map.height) {
        return Err(format!(
            "this is for a map of {width}x{height}, not {}x{}",
            map.width, map.height
        ));
    }
    let cell = |x, y| match x < width && y < height {
        true => Ok(y * width + x),
        false => Err(format!("({x}, {y}) is outside the map")),
    };
    Ok(Route::new(map, cell(x, y)?, cell(to_x, to_y)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

    #[test]
    fn files_saved_on_windows_read_alike() {
        let saved = format!("\u{feff}{}\r\n", MAP.replace('\n', "\r\n"));
        let map = Vec::from_iter(crate::text::lines(saved.as_bytes()).flatten()).join("\n");
        let map = super::map(&map).unwrap();
        let routes = routes("version 1\r\n0\tmy map\t3\t2\t0\t0\t2\t0\t4\r\n", &map).unwrap();
        assert_eq!(crate::length(routes[0]), Ok(Some(4.0)));
    }

    #[test]
    fn water_can_be_crossed_and_left_but_not_entered() {
        let map = map(&MAP.replace(".@.\n...", "WW.\n.W.")).unwrap();
        let length = |from, to| crate::length(Route::new(&map, from, to)).unwrap();
        assert_eq!([length(0, 2), length(2, 0)], [Some(2.0), None]);
        // From water to water, a diagonal step would cut the corner of the land.
        assert_eq!(length(0, 4), Some(2.0));
    }

    #[test]
    fn a_fault_names_its_line() {
        let line_of = |from, to| map(&MAP.replace(from, to)).err().unwrap().0;
        assert_eq!(line_of("height 2", "height 99999"), 2);
        assert_eq!(line_of(".@.", ".@"), 5);
        assert_eq!(line_of(".@.", ".x."), 5);
        assert_eq!(line_of("height 2", "height 1"), 6);
        assert_eq!(line_of("height 2", "height 3"), 7);
        let map = map(MAP).unwrap();
        for route in
            ["0 m 3 2 0 0 3 0 4", "0 m 4 2 0 0 2 0 4", "0 m 3 2 0 0 2 0", "0 m 3 2 -1 0 2 0 4"]
        {
            assert_eq!(routes(&format!("version 1\n\n{route}"), &map).err().unwrap().0, 3);
        }
    }
}
