//! Comparing and quoting values through `Debug`.

use std::fmt::Debug;

/// The text of each value, with the items between braces sorted: equal hash sets print theirs in
/// different orders.
pub fn comparable<T: Debug>(values: &[T]) -> Vec<String> {
    let mut texts = Vec::with_capacity(values.len());
    for value in values {
        texts.push(sort_braced_items(text_of(value)));
    }
    texts
}

pub fn text_of(value: &dyn Debug) -> String {
    format!("{value:?}")
}

/// Whether the two lists hold the same texts, in any order.
pub fn is_reordering(mut a: Vec<String>, mut b: Vec<String>) -> bool {
    a.sort();
    b.sort();
    a == b
}

fn sort_braced_items(text: String) -> String {
    if !text.contains('{') {
        return text;
    }
    // For each bracket that is open: the text before it, and the items before that text.
    let mut outer: Vec<(Vec<String>, String)> = Vec::new();
    let (mut items, mut item) = (Vec::new(), String::new());
    for c in text.chars() {
        match c {
            '{' | '[' | '(' => outer.push((std::mem::take(&mut items), std::mem::take(&mut item))),
            ',' => items.push(std::mem::take(&mut item)),
            '}' | ']' | ')' => {
                let Some((outer_items, before)) = outer.pop() else { return text };
                items.push(item);
                if c == '}' {
                    items.sort();
                }
                item = format!("{before}<{}{c}", items.join(","));
                items = outer_items;
            }
            ' ' if item.is_empty() => {}
            _ => item.push(c),
        }
    }
    if outer.is_empty() { items.join(",") + &item } else { text }
}

/// Whether both are floats that differ by no more than summing in another order explains.
pub fn within_rounding(a: &dyn Debug, b: &dyn Debug) -> bool {
    const TOLERANCE: f64 = 1e-5;
    let float = |text: String| text.parse::<f64>().ok().filter(|_| text.contains(['.', 'e']));
    match (float(format!("{a:?}")), float(format!("{b:?}"))) {
        (Some(a), Some(b)) => (a - b).abs() <= TOLERANCE * a.abs().max(b.abs()),
        _ => false,
    }
}

/// The text of `value`, cut to suit a message.
pub fn brief(value: &dyn Debug) -> String {
    const LONGEST: usize = 200;
    let text = format!("{value:?}");
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
