//! Word lists in JSON, which are read by their structure alone.

use serde_json::{Map, Value};

use super::{WordListError, layout};

/// The words of `text`, or `None` if it is better read by lines.
pub fn words(text: &str) -> Option<Result<Vec<String>, WordListError>> {
    let inside = text.trim_start().strip_prefix(['[', '{'])?;
    // Python prints a list in single quotes.
    let json = if text.contains('"') { text.into() } else { text.replace('\'', "\"") };
    // Lines would lose what stands beside a bracket, or take keys for words. Otherwise this may be
    // a `[heading]`, or a program's array with a word on each line.
    let needs_structure = || {
        inside.trim_start_matches([' ', '\t']).starts_with(['"', '\''])
            || inside.trim_start().starts_with(['{', '['])
            || json.contains("\":")
    };
    match serde_json::from_str(&json) {
        Ok(value) => Some(words_in(value).ok_or(WordListError::NestedJson)),
        Err(error) => needs_structure().then(|| Err(WordListError::BadJson(error.to_string()))),
    }
}

fn words_in(value: Value) -> Option<Vec<String>> {
    let Value::Object(members) = value else { return serde_json::from_value(value).ok() };
    if members.values().filter(|value| value.is_array()).count() == 1 {
        // `{"words": […]}`, perhaps with a name or other facts beside it.
        return serde_json::from_value(members.into_values().find(Value::is_array)?).ok();
    }
    has_words_as_keys(&members).then(|| members.into_iter().map(|(word, _)| word).collect())
}

/// Whether the values are facts about their keys, and not groups of words under a heading.
fn has_words_as_keys(members: &Map<String, Value>) -> bool {
    let is_common = |field: &String| {
        field.starts_with(char::is_alphabetic)
            && !layout::names_words(field)
            && members.values().all(|value| value.get(field).is_some())
    };
    match members.values().find_map(Value::as_object) {
        // Records of one kind.
        Some(record) => members.len() > 1 && record.keys().any(is_common),
        // Counts, definitions, or lists of them.
        None => !members.values().any(|value| value.is_array() && holds_word(value)),
    }
}

fn holds_word(value: &Value) -> bool {
    match value {
        Value::String(text) => layout::is_word(text),
        Value::Array(items) => items.iter().any(holds_word),
        Value::Object(members) => members.values().any(holds_word),
        _ => false,
    }
}
