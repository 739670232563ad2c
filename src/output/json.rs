//! `report.json`.

use crate::model::Report;

/// The report as one line of JSON. A number that is not finite becomes null.
pub fn render(report: &Report) -> Vec<u8> {
    let mut json = serde_json::to_vec(report).expect("a report has only string keys");
    json.push(b'\n');
    json
}
