//! Change points in other people's series, against the points that their makers give.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::program::{children, items, report};
use crate::score::Score;
use crate::{Result, shared};

/// A point this many values from a label matches it, as in the TCPD benchmark.
const MARGIN: usize = 5;

/// The points that Apache Otava's tests expect in TigerBeetle's `load_accepted`.
const TIGERBEETLE_POINTS: [usize; 2] = [15, 71];

/// A series with the change points that each of its labellers gave it.
struct Labelled {
    values: Vec<f64>,
    labels: Vec<Vec<usize>>,
}

/// Prints the table.
pub fn evaluate(folder: &Path) -> Result<()> {
    let Some(corpus) = shared("corpus/change-points") else { return Ok(()) };
    let sets = [
        ("Firefox", "what Mozilla's Perfherder is expected to flag", perfherder(&corpus)?),
        ("TigerBeetle", "what Apache Otava's tests expect", vec![tigerbeetle(&corpus)?]),
        ("TCPD", "the Alan Turing Institute's annotators", tcpd(&corpus)?),
    ];
    println!("| Series | Labels | Points found | Precision | Recall |\n|---|---|--:|--:|--:|");
    for (name, credit, set) in sets {
        let mut score = Score::default();
        for Labelled { values, labels } in &set {
            let points = change_points(folder, values)?;
            // A finding is right if anyone labelled it, and everyone's labels are to be found.
            score.findings += points.len();
            score.right += matched(&labels.concat(), &points);
            score.truths += labels.iter().map(Vec::len).sum::<usize>();
            score.found += labels.iter().map(|labels| matched(labels, &points)).sum::<usize>();
        }
        let (precision, recall) = (score.precision(), score.recall());
        println!("| {name} ({}) | {credit} | {} | {precision} | {recall} |", set.len(), score.findings);
    }
    Ok(())
}

/// How many distinct labels have a point of their own nearby.
fn matched(labels: &[usize], points: &[usize]) -> usize {
    let (mut labels, mut free) = (labels.to_vec(), points.to_vec());
    labels.sort_unstable();
    labels.dedup();
    free.sort_unstable();
    let claim = |&&label: &&usize| {
        free.iter().position(|point| point.abs_diff(label) <= MARGIN).map(|at| free.remove(at)).is_some()
    };
    labels.iter().filter(claim).count()
}

fn change_points(folder: &Path, values: &[f64]) -> Result<Vec<usize>> {
    let rows = values.iter().enumerate().map(|(at, value)| format!("c{at:06},{value}\n"));
    fs::write(folder.join("series.csv"), format!("commit,series\n{}", rows.collect::<String>()))?;
    let report = report(folder, &["--history", "series.csv", "--last", &values.len().to_string()])?;
    let runs = items(&report["history"]["runs"]);
    let position = |change: &Value| runs.iter().position(|run| run["label"] == change["run"]);
    Ok(items(&report["changes"]).iter().filter_map(position).collect())
}

fn json(path: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

/// The times and values of some records, by rising time.
fn by_time(records: &Value, read: impl Fn(&Value) -> Option<(u64, f64)>) -> (Vec<u64>, Vec<f64>) {
    let mut records: Vec<(u64, f64)> = items(records).iter().filter_map(read).collect();
    records.sort_by_key(|&(time, _)| time);
    records.into_iter().unzip()
}

/// The corpus's list of sources gives each file's expected timestamps.
fn perfherder(corpus: &Path) -> Result<Vec<Labelled>> {
    let sources = fs::read_to_string(corpus.join("../SOURCES.tsv"))?;
    let labelled = |line: &str| {
        let file = corpus.join("..").join(line.split('\t').next().unwrap_or_default());
        let (times, values) = by_time(&json(&file)?["test_runs"], |row| row[2].as_u64().zip(row[3].as_f64()));
        let (_, expected) = line.split_once("timestamps:").ok_or("a source gives no timestamps")?;
        let expected = expected.split([',', ' ']).filter_map(|word| word.parse::<u64>().ok());
        let labels = expected.map(|expected| times.partition_point(|&time| time < expected)).collect();
        Ok(Labelled { values, labels: vec![labels] })
    };
    sources
        .lines()
        .filter(|line| line.starts_with("change-points/mozilla-perfherder/"))
        .map(labelled)
        .collect()
}

fn tigerbeetle(corpus: &Path) -> Result<Labelled> {
    let (_, values) = by_time(&json(&corpus.join("tigerbeetle/tigerbeetle.json"))?, |commit| {
        let metric = items(&commit["metrics"]).iter().find(|metric| metric["name"] == "load_accepted")?;
        commit["timestamp"].as_u64().zip(metric["value"].as_f64())
    });
    Ok(Labelled { values, labels: vec![TIGERBEETLE_POINTS.into()] })
}

fn tcpd(corpus: &Path) -> Result<Vec<Labelled>> {
    let annotations = json(&corpus.join("tcpd/annotations.json"))?;
    let mut set = Vec::new();
    for path in children(&corpus.join("tcpd"))? {
        let series = json(&path)?;
        let Some(labels) = series["name"].as_str().and_then(|name| annotations[name].as_object()) else {
            continue;
        };
        let positions =
            |labels| items(labels).iter().filter_map(Value::as_u64).map(|at| at as usize).collect();
        let values = items(&series["series"][0]["raw"]).iter().filter_map(Value::as_f64).collect();
        set.push(Labelled { values, labels: labels.values().map(positions).collect() });
    }
    Ok(set)
}
