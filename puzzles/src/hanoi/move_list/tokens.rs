//! The words and signs in which moves are written.

/// What a word or a sign means in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Number(&'a str),
    /// A lone letter, in lower case.
    Letter(u8),
    /// A peg by its place, from 1: `left`, `second`.
    Place(u8),
    Role(Role),
    /// A word, or an arrow, that says what the next number or name is.
    Label(Label),
    /// `peg`, `rod` and the like.
    Peg,
    /// Punctuation that may set a line's number apart.
    Stop(char),
    Unknown,
}

/// A peg by the part that it plays in the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Start,
    Spare,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Step,
    Disk,
    From,
    To,
    Via,
}

/// The words and signs of `text`: numbers, runs of letters, and single other characters. `fromPeg` is
/// two words.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let mut last = rest.chars().next()?;
        let ends = |&(_, next): &(usize, char)| {
            let last = std::mem::replace(&mut last, next);
            let in_word = last.is_alphabetic() && next.is_alphabetic();
            let in_number = last.is_ascii_digit() && next.is_ascii_digit();
            !(in_word || in_number) || (last.is_lowercase() && next.is_uppercase())
        };
        let end = rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at);
        // In `1.0 -> 2`, the line's number stands before the move.
        let is_line_number = |after: &str| {
            rest.len() == text.trim_start().len()
                && after.contains(char::is_alphanumeric)
                && !after.match_indices('.').any(|(at, _)| decimals(&after[at..]) > 0)
        };
        let more =
            if rest.starts_with(|c: char| c.is_ascii_digit()) { decimals(&rest[end..]) } else { 0 };
        let end = if more > 0 && !is_line_number(&rest[end + more..]) { end + more } else { end };
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

/// The length of the point and digits that `text` begins with, or 0.
fn decimals(text: &str) -> usize {
    let digits =
        text.strip_prefix('.').map_or(0, |it| it.bytes().take_while(u8::is_ascii_digit).count());
    digits + usize::from(digits > 0)
}

/// The tokens of `text`, which is split before it is put in lower case.
pub fn tokens<'a>(text: &'a str) -> Vec<Token<'a>> {
    let mut lower = String::new();
    let token = |word: &'a str| {
        lower.replace_range(.., word);
        lower.make_ascii_lowercase();
        match lower.as_bytes() {
            // A spreadsheet may write 1 as `1.0`. With other decimals it is no peg's or disk's number.
            [b'0'..=b'9', ..] => Some(Token::Number(match word.split_once('.') {
                Some((whole, decimals)) if decimals.bytes().all(|digit| digit == b'0') => whole,
                _ => word,
            })),
            &[letter @ b'a'..=b'z'] => Some(Token::Letter(letter)),
            _ => meaning(&lower),
        }
    };
    words(text).filter_map(token).collect()
}

/// `None` for what adds nothing. Such words are listed, and not taken for granted, so that
/// "do not move…" and "move 2 disks…" are never read as a move.
fn meaning(word: &str) -> Option<Token<'static>> {
    Some(match word {
        "step" | "turn" => Token::Label(Label::Step),
        "disk" | "disc" | "ring" | "plate" | "piece" | "block" | "coin" | "tile" | "dish" => {
            Token::Label(Label::Disk)
        }
        "from" | "off" => Token::Label(Label::From),
        "to" | "onto" | "into" | "on" | "towards" | ">" | "→" | "⇒" | "⟶" | "⟹" | "↦" | "⇨"
        | "➞" | "➔" | "➜" | "➝" | "➡" | "⮕" => Token::Label(Label::To),
        "using" | "via" => Token::Label(Label::Via),
        "peg" | "rod" | "pole" | "tower" | "post" | "stack" | "pillar" | "needle" | "pin"
        | "stick" | "spindle" | "column" | "pile" | "stand" | "position" => Token::Peg,
        "source" | "src" | "start" | "origin" | "beg" | "begin" | "initial" => {
            Token::Role(Role::Start)
        }
        "auxiliary" | "auxilary" | "auxillary" | "aux" | "spare" | "helper" | "help" | "temp"
        | "tmp" | "temporary" | "intermediate" | "buffer" | "extra" => Token::Role(Role::Spare),
        "destination" | "dest" | "des" | "dst" | "target" | "goal" | "end" | "final" => {
            Token::Role(Role::Goal)
        }
        "left" | "first" => Token::Place(1),
        "middle" | "mid" | "centre" | "center" | "second" => Token::Place(2),
        "right" | "third" => Token::Place(3),
        "." | ":" | ")" | "]" | "#" => Token::Stop(word.chars().next()?),
        "-" | "–" | "—" => Token::Stop('-'),
        "move" | "moves" | "moved" | "moving" | "take" | "taking" | "put" | "place" | "placed"
        | "shift" | "shifted" | "shifting" | "transfer" | "transferred" | "transferring"
        | "transfering" | "pick" | "up" | "drop" | "slide" | "send" | "bring" | "carry"
        | "lift" | "remove" | "go" | "goes" | "the" | "one" | "top" | "topmost" | "upper"
        | "of" | "and" | "it" | "is" | "was" | "has" | "been" | "then" | "next" | "now"
        | "finally" | "back" | "number" | "num" | "no" | "id" | "size" | "st" | "nd" | "rd"
        | "th" => return None,
        "," | ";" | "|" | "=" | "(" | "[" | "{" | "}" | "\"" | "'" | "`" | "*" | "_" | "•"
        | "!" | "“" | "”" | "‘" | "’" | "\u{feff}" | "\u{fe0f}" | "\u{200b}" | "\u{1a}" => {
            return None;
        }
        _ => Token::Unknown,
    })
}
