//! The document as the templates receive it.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};
use serde_json::{Map, Value, json};

use crate::display::{counted, plain, printable};
use crate::document::{Block, Document, Paper, Presentation, appendix};
use crate::model::{Findings, Verdict};
use crate::report::Report;

/// Where templates find the document.
pub const PATH: &str = "/data/document.json";
/// Where they find the logo. It has no extension, so Typst goes by the content.
pub const LOGO_PATH: &str = "/data/logo";

#[derive(Serialize)]
struct Data<'a> {
    #[serde(flatten)]
    document: &'a Document,
    logo: Option<&'static str>,
    paper: Paper,
    brief: bool,
    sign_off: &'a [String],
    customised: bool,
    #[serde(flatten)]
    named: Option<Value>,
}

/// The contents of [`PATH`].
pub fn json(document: &Document, report: &Report, presentation: &Presentation) -> String {
    let (print, logo) = (&presentation.print, presentation.logo.as_ref().map(|_| LOGO_PATH));
    let customised = print.template.is_some();
    let named = customised.then(|| named_sections(document, report));
    let data = Data {
        document,
        logo,
        paper: print.paper,
        brief: presentation.brief,
        sign_off: &print.sign_off,
        customised,
        named,
    };
    let mut json = Vec::new();
    data.serialize(&mut serde_json::Serializer::with_formatter(&mut json, Printable))
        .expect("all keys are text");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Writes control characters out in every string.
struct Printable;

impl Formatter for Printable {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        writer.write_all(printable(text).replace('\\', r"\\").as_bytes())
    }

    fn write_char_escape<W: ?Sized + Write>(&mut self, writer: &mut W, escape: CharEscape) -> io::Result<()> {
        // An escaped backslash turns the escape of a control character into text.
        if !matches!(escape, CharEscape::Quote | CharEscape::ReverseSolidus) {
            writer.write_all(b"\\")?;
        }
        CompactFormatter.write_char_escape(writer, escape)
    }
}

/// The same sections once more, under the names that the templates of 0.1 read. The built-in ones need none of it.
fn named_sections(document: &Document, report: &Report) -> Value {
    let findings = &report.findings;
    let blocks = |id: &str| document.sections.iter().find(|it| it.id == id).map_or(&[][..], |it| &it.blocks);
    let of_kind = |id: &str, kind: &str| {
        Vec::from_iter(blocks(id).iter().map(|block| json!(block)).filter(|block| block["kind"] == kind))
    };
    let field = |id, kind, key: &str, absent: Value| {
        of_kind(id, kind).pop().map_or(absent, |mut block| block[key].take())
    };
    let figures = |id, stem: &str| {
        let is_wanted = |figure: &Value| {
            figure["path"].as_str().is_some_and(|path| path.starts_with(&format!("/data/figures/{stem}")))
        };
        Vec::from_iter(of_kind(id, "figure").into_iter().filter(is_wanted))
    };
    let optional = |id, fields: Value| if blocks(id).is_empty() { Value::Null } else { fields };
    let history = findings.history.as_ref().map(|it| {
        json!({
            "runs": counted(it.runs.len(), "run"),
            "first": it.runs.first().map_or("", |run| &run.label),
            "last": it.runs.last().map_or("", |run| &run.label),
            "disturbed": Vec::from_iter(it.runs.iter().filter(|run| run.disturbed).map(|run| &run.label)),
            "sentence": crate::words::history_sentence(it),
            "tables": of_kind("history", "table"),
            "heat_map": figures("history", "heat-map"),
            "tracks": figures("history", "tracks"),
            "noise": figures("history", "noise"),
        })
    });
    let labels = Vec::from_iter(findings.runs.iter().map(|run| &run.info.label));
    let inputs = findings
        .runs
        .iter()
        .map(|it| json!({ "label": it.info.label, "facts": appendix::input(it), "digest": it.info.digest }));
    let sentences =
        Vec::from_iter(of_kind("quality", "paragraph").into_iter().map(|mut block| block["text"].take()));
    json!({
        "regressions": {
            "count": findings.comparisons.iter().map(|it| it.counts.matching(Verdict::is_worse)).sum::<usize>(),
            "tables": titled_tables(blocks("regressions")),
            "samples": figures("regressions", "samples").pop(),
        },
        "history": history,
        "causes": causes(blocks("causes"), report),
        "specs": { "runs": labels, "lines": field("specs", "specs", "lines", json!([])) },
        "groups": field("groups", "groups", "groups", json!([])),
        "more_groups": field("groups", "groups", "more", json!(0)),
        "models": optional("models", json!({ "tables": of_kind("models", "table") })),
        "quality": optional("quality", json!({ "sentences": sentences, "tables": of_kind("quality", "table") })),
        "appendix": {
            "method": method(findings, report),
            "settings": appendix::settings(&findings.settings),
            "inputs": Vec::from_iter(inputs),
            "warnings": field("appendix", "warnings", "warnings", json!([])),
            "more_warnings": field("appendix", "warnings", "more", json!(0)),
            "names": of_kind("appendix", "names"),
        },
    })
}

/// The tables, each with the heading above it in its title.
fn titled_tables(blocks: &[Block]) -> Vec<Value> {
    let (mut prefix, mut tables) = (String::new(), Vec::new());
    for block in blocks {
        match block {
            Block::Heading { text } => prefix = format!("{text}: "),
            Block::Table(table) => {
                tables.push(json!(table));
                tables
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it["title"] = format!("{prefix}{}", table.title).into());
            }
            _ => {}
        }
    }
    tables
}

fn causes(blocks: &[Block], report: &Report) -> Vec<Map<String, Value>> {
    let cause = |blocks: &[Block]| {
        let rollup = match &blocks[0] {
            Block::Heading { text } => report.rollups().iter().find(|rollup| rollup.candidate == *text),
            _ => report.rollups().first(),
        }?;
        let figures = Vec::from_iter(blocks.iter().filter(|block| matches!(block, Block::Figure(_))));
        json!({ "candidate": rollup.candidate, "shared": rollup.shared, "figures": figures })
            .as_object()
            .cloned()
    };
    blocks.chunk_by(|_, next| matches!(next, Block::Figure(_))).filter_map(cause).collect()
}

fn method(findings: &Findings, report: &Report) -> Value {
    let settings = &findings.settings;
    let evidence = appendix::evidence_counts(findings).into_iter();
    json!({
        "center": settings.center,
        "test": settings.test,
        "correction": settings.correction,
        "alpha": plain(settings.alpha),
        "threshold": format!("{}%", plain(settings.threshold)),
        "evidence": Vec::from_iter(evidence.map(|(kind, cases)| json!({ "kind": kind, "cases": counted(cases, "case") }))),
        "conventions": report.explanation().conventions,
    })
}
