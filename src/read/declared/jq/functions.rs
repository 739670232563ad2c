//! The functions that a program can call.
//!
//! jaq offers its regular expressions and mathematics only together with the clock and the environment, on which a
//! report must not depend. It also compiles a pattern anew for each record. So those few are defined here.

use std::cell::RefCell;
use std::rc::Rc;

use jaq_core::data::JustLut;
use jaq_core::load::parse::Def;
use jaq_core::native::{self, Fun, bome, v};
use jaq_core::{Cv, Error, RunPtr};
use jaq_json::{Val, ValR};
use jaq_std::ValT;
use regex::{Captures, Regex};
use rustc_hash::FxHashMap;

type Data = JustLut<Val>;

/// jaq's definitions that rest on functions which are absent here.
#[rustfmt::skip]
const ABSENT: &[&str] = &[
    "stderr", "debug", "halt_error", "logb", "significand", "drem", "nexttoward", "gamma", "todate", "fromdate",
    "@html", "@htmld", "@uri", "@urid", "@base64", "@base64d",
];

/// Those that are written in jq.
pub fn definitions() -> impl Iterator<Item = Def<&'static str>> {
    let standard = jaq_std::defs().filter(|definition| !ABSENT.contains(&definition.name));
    jaq_core::defs().chain(standard).chain(jaq_json::defs())
}

/// Those that are written in Rust.
pub fn natives() -> impl Iterator<Item = Fun<Data>> {
    let own: [native::Filter<RunPtr<Data>>; 7] = [
        ("matches", v(2), |call| bome(pieces(call, Pieces::Matches))),
        ("split_", v(2), |call| bome(pieces(call, Pieces::Gaps))),
        ("split_matches", v(2), |call| bome(pieces(call, Pieces::Both))),
        ("sqrt", v(0), |call| bome(number(&call.1).map(|x| x.sqrt().into()))),
        ("log", v(0), |call| bome(number(&call.1).map(|x| x.ln().into()))),
        ("exp", v(0), |call| bome(number(&call.1).map(|x| x.exp().into()))),
        ("pow", v(2), |call| bome(power(call))),
    ];
    jaq_core::funs().chain(jaq_std::base_funs()).chain(jaq_json::funs()).chain(own.map(native::run::<Data>))
}

fn number(value: &Val) -> Result<f64, Error<Val>> {
    value.as_f64().ok_or_else(|| Error::typ(value.clone(), "number"))
}

fn text(value: &Val) -> Result<&str, Error<Val>> {
    let text = value.as_bytes().and_then(|bytes| str::from_utf8(bytes).ok());
    text.ok_or_else(|| Error::typ(value.clone(), "string"))
}

fn power((mut context, _): Cv<Data>) -> ValR {
    let (exponent, base) = (context.pop_var(), context.pop_var());
    Ok(number(&base)?.powf(number(&exponent)?).into())
}

/// What is wanted of a text that a pattern divides.
#[derive(PartialEq)]
enum Pieces {
    Matches,
    Gaps,
    Both,
}

/// What jaq builds `test`, `capture`, `splits`, `sub` and their kin upon.
fn pieces((mut context, input): Cv<Data>, wanted: Pieces) -> ValR {
    let (flags, pattern) = (context.pop_var(), context.pop_var());
    let (whole, flags) = (text(&input)?, text(&flags)?);
    let regex = compiled(text(&pattern)?, flags).map_err(Error::str)?;
    let (mut pieces, mut end) = (Vec::new(), 0);
    let gap = |gap: &str| (wanted != Pieces::Matches).then(|| Val::from(gap.to_owned()));
    for found in regex.captures_iter(whole).take(if flags.contains('g') { usize::MAX } else { 1 }) {
        pieces.extend(gap(&whole[end..found.get_match().start()]));
        pieces.extend((wanted != Pieces::Gaps).then(|| groups(&regex, &found, whole)));
        end = found.get_match().end();
    }
    Ok(pieces.into_iter().chain(gap(&whole[end..])).collect())
}

fn groups(regex: &Regex, found: &Captures, whole: &str) -> Val {
    let group = |(group, name): (Option<regex::Match>, Option<&str>)| {
        let group = group?;
        let fields = [
            ("offset", whole[..group.start()].chars().count().into()),
            ("length", group.as_str().chars().count().into()),
            ("string", group.as_str().to_owned().into()),
            ("name", name.map_or(Val::Null, |name| name.to_owned().into())),
        ];
        Some(Val::obj(fields.into_iter().map(|(key, value)| (key.to_owned().into(), value)).collect()))
    };
    found.iter().zip(regex.capture_names()).filter_map(group).collect()
}

fn compiled(pattern: &str, flags: &str) -> Result<Rc<Regex>, regex::Error> {
    thread_local! {
        static COMPILED: RefCell<FxHashMap<String, Rc<Regex>>> = RefCell::default();
    }
    let pattern = match flags.replace('g', "") {
        flags if flags.is_empty() => pattern.to_owned(),
        flags => format!("(?{flags}){pattern}"),
    };
    COMPILED.with_borrow_mut(|compiled| {
        if !compiled.contains_key(&pattern) {
            compiled.insert(pattern.clone(), Regex::new(&pattern)?.into());
        }
        Ok(compiled[&pattern].clone())
    })
}
