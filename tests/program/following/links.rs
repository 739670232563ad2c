//! `--repo-url`.

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{commit, history_with_a_step, mail};
use crate::commands::{assert_has, assert_refused, pair, run};
use crate::pdf::reader::Pdf;

#[test]
fn every_document_links_the_range_in_which_a_regression_began() {
    let scratch = history_with_a_step();
    scratch.write("perfpress.toml", "repo-url = 'https://job:hunter2@gitlab.com/team/app.git'");
    run(&scratch, "report --history history -o r.md -o r.html -o r.pdf -o r.eml", 0);
    let range =
        format!("https://gitlab.com/team/app/-/compare/{}...{}", &commit(12)[..10], &commit(13)[..10]);
    let newest = format!("https://gitlab.com/team/app/-/commit/{}", commit(16));

    let markdown = scratch.text("r.md");
    let targets =
        Vec::from_iter(Parser::new_ext(&markdown, Options::ENABLE_TABLES).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. }) => Some(dest_url.into_string()),
            _ => None,
        }));
    assert!(targets.contains(&range) && targets.contains(&newest), "{targets:?}");
    let (html, pdf) = (scratch.text("r.html"), Pdf::read(scratch.bytes("r.pdf")));
    for url in [&range, &newest] {
        assert!(html.contains(&format!("<a href=\"{url}\">")), "{url}");
        assert!(pdf.links.contains(url), "{url}");
    }
    let bytes = String::from_utf8_lossy(&scratch.bytes("r.pdf")).into_owned();
    assert!(
        [markdown, html, bytes, pdf.text()].iter().chain(&pdf.links).all(|text| !text.contains("hunter2"))
    );
    if let Some(mail) = mail::parsed(&scratch, "r.eml") {
        assert_has(mail["text"].as_str().unwrap(), &[&range]);
        assert_has(mail["html"].as_str().unwrap(), &[&format!("<a href=\"{range}\">")]);
    }
}

#[test]
fn an_address_that_is_no_repository_is_refused() {
    assert_refused(&pair(), "check old new --repo-url team/app", &["https://github.com/OWNER/NAME"]);
}
