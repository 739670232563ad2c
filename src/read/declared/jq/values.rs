//! Between serde's JSON values and jaq's.

use jaq_json::Val;
use jaq_std::ValT;
use serde_json::Value;

pub fn to_jq(value: &Value) -> Val {
    match value {
        Value::Null => Val::Null,
        Value::Bool(flag) => Val::from(*flag),
        Value::Number(number) => match number.as_i64().and_then(|whole| isize::try_from(whole).ok()) {
            Some(whole) => Val::from(whole),
            None => Val::from(number.as_f64().unwrap_or(f64::NAN)),
        },
        Value::String(text) => Val::from(text.clone()),
        Value::Array(items) => items.iter().map(to_jq).collect(),
        Value::Object(fields) => {
            Val::obj(fields.iter().map(|(key, value)| (Val::from(key.clone()), to_jq(value))).collect())
        }
    }
}

/// JSON has no infinity and no NaN, so they become text, which is then reported like any damaged number.
pub fn from_jq(value: &Val) -> Value {
    match value {
        Val::Null => Value::Null,
        Val::Bool(flag) => Value::from(*flag),
        Val::Num(_) => match (value.as_isize(), value.as_f64()) {
            (Some(whole), _) => Value::from(whole),
            (None, Some(number)) if number.is_finite() => Value::from(number),
            _ => Value::from(value.to_string()),
        },
        Val::BStr(_) | Val::TStr(_) => Value::from(text(value)),
        Val::Arr(items) => items.iter().map(from_jq).collect(),
        Val::Obj(fields) => fields.iter().map(|(key, value)| (text(key), from_jq(value))).collect(),
    }
}

fn text(value: &Val) -> String {
    value.as_bytes().map_or_else(|| value.to_string(), |bytes| String::from_utf8_lossy(bytes).into())
}
