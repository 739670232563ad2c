//! Per-step logs of training or simulation, as JSON or JSON Lines. Each numeric key is a case.

mod log;

use indexmap::IndexMap;
pub use log::StepLog;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::heading::Heading;
use super::json::{self, Document, Number, Scalar};
use super::{Format, Part, Source, limits, warnings};
use crate::model::Error;

/// Reads `{"runs": {"<name>": {"per_step": [...]}}}`, or objects with a `step`, in a list or one to a line.
pub const FORMAT: Format = Format { name: "per-step log", sampling: None, recognise, read };

/// The keys and values of one step.
type Step = IndexMap<String, Scalar>;

/// The whole document, or one of its runs.
#[derive(Deserialize)]
struct WireRun<'a> {
    #[serde(borrow, default)]
    runs: IndexMap<String, &'a RawValue>,
    #[serde(borrow, default)]
    per_step: Option<Vec<&'a RawValue>>,
}

fn recognise(source: &Source) -> bool {
    json::has_keys(source.text, &["per_step"]) || is_list(source.text) || is_json_lines(source.text)
}

/// Whether it is a list of objects, one of the first of which has a numbered step.
fn is_list(text: &str) -> bool {
    // Room for an object or two of settings.
    const TOKENS: usize = 2000;
    let Some(body) = json::body(text).filter(|body| body.starts_with('[')) else { return false };
    let (tokens, mut depth) = (Vec::from_iter(json::tokens(body).take(TOKENS)), 0);
    tokens.windows(3).any(|next| {
        depth += i32::from(matches!(next[0], "[" | "{")) - i32::from(matches!(next[0], "]" | "}"));
        depth == 2 && next[..2] == ["\"step\"", ":"] && next[2].trim_matches('"').parse::<f64>().is_ok()
    })
}

fn is_json_lines(text: &str) -> bool {
    // Room for a line or two of settings, or for a launcher's output.
    const LINES: usize = 100;
    let mut objects =
        text.lines().take(LINES).filter(|line| line.starts_with('{') && json::has_keys(line, &["step"]));
    objects.any(|line| Document::new(line).parse::<Step>().is_ok_and(|step| number_of(&step).is_some()))
}

fn read(source: &Source) -> Result<Vec<Part>, Error> {
    let (mut log, mut faults) = (StepLog::new(source.options), Part::default());
    if json::has_keys(source.text, &["per_step"]) {
        read_document(source.text, &mut log, &mut faults)?;
    } else if is_list(source.text) {
        read_list(source.text, &mut log, &mut faults)?;
    } else {
        read_lines(source, &mut log, &mut faults)?;
    }
    Ok(log.finish(faults.warnings))
}

fn read_document(text: &str, log: &mut StepLog, faults: &mut Part) -> Result<(), Error> {
    let document = Document::new(text);
    let whole: WireRun = document.parse()?;
    let mut runs = vec![(None, whole.per_step)];
    for (name, run) in whole.runs.iter().filter(|(_, run)| run.get().starts_with('{')) {
        let run: WireRun = serde_json::from_str(run.get())
            .map_err(|_| Error::new(format!("the `per_step` of the run `{name}` is not a list")))?;
        runs.push((Some(&**name), run.per_step));
    }
    for (name, steps) in runs {
        let list = steps.unwrap_or_default();
        for (step, position) in document.elements(&list, &mut faults.warnings, Ok::<Step, _>).zip(0_u32..) {
            add(log, name, number_of(&step).unwrap_or(position.into()), step)?;
        }
    }
    Ok(())
}

fn read_list(text: &str, log: &mut StepLog, faults: &mut Part) -> Result<(), Error> {
    let document = Document::new(text);
    let list: Vec<&RawValue> = document.salvage(&mut faults.warnings)?;
    document.elements(&list, &mut faults.warnings, Ok).try_for_each(|step| add_entry(log, step))
}

fn read_lines(source: &Source, log: &mut StepLog, faults: &mut Part) -> Result<(), Error> {
    let open_line = source.open_line();
    for (line, number) in
        source.text.lines().map(str::trim).zip(1..).filter(|(line, _)| line.starts_with('{'))
    {
        match Document::new(line).parse::<Step>() {
            Ok(step) => add_entry(log, step).map_err(|error| error.line(number))?,
            Err(_) if open_line == Some(number) => faults.warn(warnings::cut_short().line(number)),
            Err(_) => faults.warn(warnings::bad_sample("its line is not a JSON object").line(number)),
        }
    }
    Ok(())
}

/// Adds an object that names its own run, if it is a step at all.
fn add_entry(log: &mut StepLog, mut step: Step) -> Result<(), Error> {
    let run = match step.shift_remove("run") {
        Some(Scalar::Text(name)) => Some(name),
        Some(Scalar::Number(number)) => Some(number.to_string()),
        _ => None,
    };
    number_of(&step).map_or(Ok(()), |at| add(log, run.as_deref(), at, step))
}

fn number_of(step: &Step) -> Option<f64> {
    match step.get("step")? {
        Scalar::Number(number) => Some(*number),
        Scalar::Text(text) => text.parse().ok().filter(|number: &f64| number.is_finite()),
        Scalar::Bool(_) | Scalar::Other => None,
    }
}

/// Whatever is not a finite number is a gap in its key's series. A key with a unit fails if it is always NaN.
fn add(log: &mut StepLog, run: Option<&str>, number: f64, step: Step) -> Result<(), Error> {
    limits::check(step.len(), limits::COLUMNS, "keys in a step")?;
    for (key, value) in step.into_iter().filter(|(key, _)| key != "step") {
        let is_undefined = matches!(&value, Scalar::Text(text) if text.parse::<f64>().is_ok());
        match Number::from(value).finite() {
            Some(value) => log.add(run, &key, number, value)?,
            None if is_undefined && Heading::new(&key).unit.is_some() => log.declare(run, &key)?,
            None => {}
        }
    }
    Ok(())
}
