//! Objects as Python or Node prints them: `{'ms': 1.5}` or `{ ms: 1.5 }`.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::{Deserializer, Value};

use crate::read::formats::{json, limits};

/// The text's one value, or a list of its several, if it holds nothing else and is not JSON.
pub fn parse(text: &str) -> Option<Value> {
    let inside = json::in_first_object(text)?;
    let has_bare_key = inside.trim_start().starts_with(|c: char| c == '\'' || c.is_alphanumeric());
    if !has_bare_key || text.contains("\":") || json::count_values(text) > limits::TREE_VALUES {
        return None;
    }
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let text = r#"'(?<text>(?:[^'\\\n]|\\.)*)'|"(?:[^"\\\n]|\\.)*""#;
        let word = r"(?:np\.[a-z0-9]+\()(?<wrapped>[^()]*)\)|(?<word>[A-Za-z0-9_.+-]+)(?<key>:)?";
        Regex::new(&format!("{text}|{word}|[()]")).expect("it is valid")
    });
    let strict = TOKEN.replace_all(text, as_json);
    let mut values = Deserializer::from_str(&strict).into_iter().collect::<Result<Vec<Value>, _>>().ok()?;
    // Any word or number of a print would pass for a value.
    if !values.iter().all(|value| value.is_object() || value[0].is_object()) {
        return None;
    }
    if values.len() == 1 { values.pop() } else { Some(values.into()) }
}

fn as_json(token: &Captures) -> String {
    if let Some(text) = token.name("text") {
        return Value::from(text.as_str().replace("\\'", "'")).to_string();
    }
    let word = token.name("word").or(token.name("wrapped")).map(|word| word.as_str());
    match (word, &token[0]) {
        (Some(key), _) if token.name("key").is_some() => format!("\"{key}\":"),
        (Some("None" | "null"), _) => "null".into(),
        (Some("True" | "true" | "np.True_"), _) => "true".into(),
        (Some("False" | "false" | "np.False_"), _) => "false".into(),
        (Some(number), _) if number.parse().is_ok_and(f64::is_finite) => number.into(),
        (Some(big), _) if big.strip_suffix('n').is_some_and(|it| it.parse::<u64>().is_ok()) => {
            big.replace('n', "")
        }
        (Some(word), _) => Value::from(word).to_string(),
        (None, "(") => "[".into(),
        (None, ")") => "]".into(),
        (None, quoted) => quoted.into(),
    }
}
