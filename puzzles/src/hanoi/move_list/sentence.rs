//! Reads one move, from `1 3` to `Step 4: move disk 3 from rod A to rod C`, or a count of moves.

use itertools::Itertools;

use super::tokens::{Label, Role, Token, tokens, words};
use crate::hanoi::BigUint;

/// A peg as the list names it.
#[derive(Clone, Copy, Debug)]
pub enum PegName {
    Number(u8),
    /// In lower case.
    Letter(u8),
    /// From 1, however the list numbers pegs.
    Place(u8),
    Role(Role),
}

/// A move as the list gives it.
#[derive(Clone, Copy, Debug)]
pub struct Written {
    pub disk: Option<usize>,
    pub from: PegName,
    pub to: PegName,
}

/// A number or a name, with what the text around it says of it.
struct Value<'a> {
    token: Token<'a>,
    label: Option<Label>,
    /// Whether `peg` or the like stands before it.
    is_peg: bool,
    next: Option<Token<'a>>,
}

/// The move that is all of `text`.
pub fn read_move(text: &str) -> Option<Written> {
    if let Some(written) = read_short_move(text) {
        return Some(written);
    }
    let is_negative = |(before, sign, digit): (char, char, char)| {
        matches!(before, ' ' | ',' | '[' | '(') && sign == '-' && digit.is_ascii_digit()
    };
    if !has_flat_brackets(text) || " ".chars().chain(text.chars()).tuple_windows().any(is_negative)
    {
        return None;
    }
    let mut values = values(&tokens(text))?;
    values.retain(|value| !matches!(value.label, Some(Label::Step | Label::Via)));
    if values.iter().filter(|value| value.label != Some(Label::Disk)).count() > 2
        && is_line_number(&values)
    {
        values.remove(0);
    }

    // What no label claims is the disk, the source and the target, in that order.
    let mut take = |label| {
        let labelled = values.iter().position(|value| value.label == Some(label));
        let at = labelled.or_else(|| values.iter().rposition(|value| value.label.is_none()))?;
        Some((at, values.remove(at)))
    };
    let ((to_at, to), (from_at, from)) = (take(Label::To)?, take(Label::From)?);
    let disk = match take(Label::Disk).map(|(_, value)| value) {
        None => None,
        // "Move 1 disk" says how many, and not which.
        Some(Value {
            token: Token::Number("1"),
            label: None,
            next: Some(Token::Label(Label::Disk)),
            ..
        }) => None,
        Some(Value { token: Token::Number(disk), is_peg: false, .. }) => Some(disk.parse().ok()?),
        Some(_) => return None,
    };
    let is_in_order = from_at < to_at || from.label.is_some() && to.label.is_some();
    // `1.5` is a number, `source,target` is a header, and `Peg 1: 3` and `[3, 2] [1]` tell where
    // the disks lie.
    let is_other = matches!(from.next, Some(Token::Stop('.' | ':')))
        || matches!(to.token, Token::Role(_))
        || text.matches('[').count() > 1;
    let is_pair = to.label.is_some() || !is_other;
    // A number may lead the line if the disk has a name of its own.
    let is_all = match &values[..] {
        [Value { token: Token::Number(_), label: None, is_peg: false, .. }] => {
            text.trim_start().starts_with(|c: char| c.is_ascii_digit()) && to.label.is_some()
        }
        rest => rest.is_empty(),
    };
    let written = Written { disk, from: peg_name(from.token)?, to: peg_name(to.token)? };
    (is_in_order && is_pair && is_all).then_some(written)
}

/// Whether `text` is a move, or would be one with other numbers, as `3 -> -1` would.
pub fn resembles_move(text: &str) -> bool {
    let with_ones = || {
        let words = words(text).filter(|word| *word != "-");
        words
            .map(|word| if word.starts_with(|c: char| c.is_ascii_digit()) { "1" } else { word })
            .join(" ")
    };
    // Numbers with only a dash between them are more likely a date.
    let is_open = text.contains(|c: char| c.is_ascii_digit()) && text.contains([' ', ',', '>']);
    read_move(text).is_some() || (is_open && read_move(&with_ones()).is_some())
}

/// The forms in which lists run to millions of moves, and `AC`.
#[inline]
pub fn read_short_move(text: &str) -> Option<Written> {
    let (&[from, b' ' | b',', to]
    | &[from, b' ', b'-', b'>', b' ', to]
    | &[b'[', from, b',', to, b']']
    | &[from @ b'A'..=b'I', to @ b'A'..=b'I']) = text.as_bytes()
    else {
        return None;
    };
    let peg = |name: u8| match name {
        b'0'..=b'9' => Some(PegName::Number(name - b'0')),
        _ => name.is_ascii_alphabetic().then_some(PegName::Letter(name.to_ascii_lowercase())),
    };
    Some(Written { disk: None, from: peg(from)?, to: peg(to)? })
}

/// Whether each bracket is closed before the next opens. Otherwise `text` is part of a list.
pub fn has_flat_brackets(text: &str) -> bool {
    let mut brackets = text.bytes().filter(|byte| b"[]".contains(byte));
    std::iter::from_fn(|| Some((brackets.next()?, brackets.next())))
        .all(|pair| pair == (b'[', Some(b']')))
}

/// The numbers and names among `tokens`, unless one of those has no place in a move.
fn values<'a>(tokens: &[Token<'a>]) -> Option<Vec<Value<'a>>> {
    let (mut values, mut label, mut is_peg) = (Vec::new(), None, false);
    for (at, &token) in tokens.iter().enumerate() {
        let next = tokens.get(at + 1).copied();
        let ahead = tokens[at + 1..].iter().take(4);
        let named = ahead.copied().find(|next| !matches!(next, Token::Peg | Token::Stop(_)));
        let has_name = matches!(named, Some(Token::Number(_) | Token::Letter(_) | Token::Place(_)));
        let has_number = matches!(next, Some(Token::Number(_)));
        match token {
            Token::Stop('#') if at == 0 => label = Some(Label::Step),
            Token::Stop(_) => {}
            Token::Peg => is_peg = true,
            // An arrow that leads the line is a bullet.
            Token::Label(Label::To) if at == 0 && !tokens.contains(&Token::Label(Label::From)) => {}
            Token::Label(new) => (label, is_peg) = (Some(new), false),
            // "a disk", "First, move…", and the letters of `D1` and `T2`.
            Token::Letter(b'a') if label.is_none() && next == Some(Token::Label(Label::Disk)) => {}
            Token::Place(_)
                if at == 0 && named != Some(Token::Label(Label::To)) && tokens.len() > 3 => {}
            Token::Letter(b'd') if has_number && label.is_none() && tokens.len() > at + 3 => {
                label = Some(Label::Disk)
            }
            Token::Letter(b'p' | b'r' | b't') if has_number => is_peg = true,
            // "from source A", or `"target": 3`.
            Token::Role(role) if has_name => {
                label = label.filter(|&label| label != Label::Disk).or(Some(role_label(role)));
            }
            // Any noun will do between `from` and a peg's name.
            Token::Unknown if has_name && matches!(label, Some(Label::From | Label::To)) => {
                if std::mem::replace(&mut is_peg, true) {
                    return None;
                }
            }
            Token::Unknown => return None,
            _ => {
                // Only a number can be a disk, so "move disk A to C" names none.
                let is_number = matches!(token, Token::Number(_));
                let label = label.take().filter(|&label| is_number || label != Label::Disk);
                values.push(Value { token, label, is_peg: std::mem::take(&mut is_peg), next });
            }
        }
    }
    Some(values)
}

/// What a column or a key of this name holds.
pub fn role_label(role: Role) -> Label {
    match role {
        Role::Start => Label::From,
        Role::Spare => Label::Via,
        Role::Goal => Label::To,
    }
}

/// Whether the first of three values or more is set apart, as in `4.`, `(4)` or `Move 4:`. That
/// may count lines or name the disk, so it is not checked.
fn is_line_number(values: &[Value]) -> bool {
    let Value { token: Token::Number(_), label: None, is_peg: false, next } = values[0] else {
        return false;
    };
    let has_labels = values.iter().any(|value| value.label.is_some());
    let names_disk = values.iter().any(|value| value.label == Some(Label::Disk));
    names_disk || matches!(next, Some(Token::Stop(stop)) if stop != '-' || has_labels)
}

fn peg_name(token: Token) -> Option<PegName> {
    match token {
        Token::Number(number) => number.parse().ok().map(PegName::Number),
        Token::Letter(letter) => Some(PegName::Letter(letter)),
        Token::Place(place) => Some(PegName::Place(place)),
        Token::Role(role) => Some(PegName::Role(role)),
        _ => None,
    }
}

/// The one number or name in a table's cell, such as `Peg A`. A role will not do, as the header
/// `source target` may then have been a move.
fn read_cell(cell: &str) -> Option<Token<'_>> {
    let token = values(&tokens(cell))?.into_iter().exactly_one().ok()?.token;
    (!matches!(token, Token::Role(_))).then_some(token)
}

/// The move in a table's row, given its cells.
pub fn read_cells(disk: Option<&str>, from: &str, to: &str) -> Option<Written> {
    let disk = match disk.map(read_cell) {
        None => None,
        Some(Some(Token::Number(disk))) => Some(disk.parse().ok()?),
        Some(_) => return None,
    };
    Some(Written { disk, from: peg_name(read_cell(from)?)?, to: peg_name(read_cell(to)?)? })
}

/// The number in `7`, `Total moves: 7` or `Solved 3 disks in 7 steps`.
pub fn read_count(text: &str) -> Option<BigUint> {
    const NOUNS: &str = "moves move movements steps step total count";
    const OTHERS: &str = "number no of the a is are was were it that this in at for with to disks \
        discs disk rings required needed need needs taken took takes made used performed minimum \
        min least optimal solve solved solution puzzle done complete completed finished tower hanoi";
    let is_in = |list: &str, word: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());

    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok();
    }
    // The commas are those of `1,023`, or a spreadsheet's empty cells.
    let text = text.replace([',', ';', '"'], "");
    let words = words(&text).filter(|word| !":=.!*#()".contains(word)).chain([""]).collect_vec();
    let is_count = |pair: &&[&str]| is_number(pair[0]) && !is_in("disks discs disk rings", pair[1]);
    let count = words.windows(2).filter(is_count).exactly_one().ok()?[0];
    let is_known = |word: &&str| is_number(word) || is_in(NOUNS, word) || is_in(OTHERS, word);
    let says_so = words.iter().any(|word| is_in(NOUNS, word) && !is_in("move step", word))
        || words == ["1", "move", ""];
    let is_sentence = says_so && words[..words.len() - 1].iter().all(is_known);
    is_sentence.then(|| count.parse().ok())?
}
