//! Page one of a ranking: who wins, by how much, and where that does not hold.

use super::{Banner, Summary};
use crate::display::{count, counted, listed, shortened};
use crate::document::context::{Context, Medium};
use crate::document::table::sentence;
use crate::document::{Block, Fact, ranking};
use crate::explain::telling_group;
use crate::figures::Subject;
use crate::model::{Findings, Ranking, SpecLine, Verdict};
use crate::words::{self, ranking as phrases};

/// The longest title that still names every entry.
const LONGEST_TITLE: usize = 60;

impl Summary {
    /// Turns the summary of a run that is compared with nothing into that of a ranking.
    pub(super) fn with_ranking(mut self, context: &Context, ranking: &Ranking) -> Self {
        let findings = context.findings;
        let names = listed((0..findings.runs.len()).map(|run| findings.label(run)), usize::MAX);
        let entries = format!("{} entries", count(findings.runs.len()));
        let by = |lead: &str| {
            if ranking.by == "run" { String::new() } else { format!("{lead} {}", shortened(&ranking.by, 30)) }
        };
        (self.subject, self.scope) = match names.len() <= LONGEST_TITLE {
            true => (format!("Ranking of {names}"), format!("{entries}{} · ", by(", one for each"))),
            false => (format!("Ranking of {entries}{}", by(" by")), String::new()),
        };
        self.candidate.clone_from(&self.subject);
        let repeats = findings.runs.iter().map(|run| run.replicates()).min().filter(|&least| least > 1);
        let groups = findings.groups.iter().filter(|group| group.metric == ranking.metric);
        let benchmarks = counted(groups.clone().map(|group| group.rows.len()).sum(), "benchmark");
        self.scope += &benchmarks;
        self.scope.extend(repeats.map(|repeats| format!(" · {repeats} runs of each")));
        self.banner = banner(context, ranking);
        self.numbers.clear();
        // The banner says it.
        self.cautions.retain(|caution| caution.code != "uneven-entries");
        self.circumstances =
            vec![Fact::new("Machine", words::machine(findings).unwrap_or("Not recorded".into()))];
        self.circumstances.extend(differences(findings).map(|text| Fact::new("What differs", text)));
        self.blocks = match context.medium {
            Medium::Html | Medium::Pdf => context.figures(Subject::Ranking).collect(),
            _ => vec![Block::Table(ranking::entries(context, ranking))],
        };
        if let Some(group) = telling_group(ranking, findings) {
            self.figures = Vec::from_iter(context.pictures(Subject::Group { group }).into_iter().take(1));
            let has_others = groups.count() > 1;
            for figure in self.figures.iter_mut().filter(|_| has_others) {
                figure.title = format!("{}: {}", shortened(&findings.groups[group].title, 70), figure.title);
            }
        }
        // About what the fixed parts of a page leave to the ranking and a figure.
        const ROOM: f64 = 430.0;
        let heights =
            context.pictures(Subject::Ranking).into_iter().chain(self.figures.clone()).map(|it| it.height);
        if context.medium == Medium::Pdf && (self.figures.is_empty() || heights.sum::<f64>() > ROOM) {
            self.highlights.extend(ranking::tables(context, ranking).next());
        }
        self
    }
}

fn banner(context: &Context, ranking: &Ranking) -> Banner {
    let findings = context.findings;
    let is_log = findings.runs.iter().flat_map(|run| &run.cases).any(|it| !it.measurement.steps.is_empty());
    let logs = is_log.then(|| &context.report.explanation().steps).into_iter().flatten();
    let phases =
        logs.filter(|it| findings.groups[it.group_at].metric == ranking.metric).map(|it| &it.sentence).next();
    let facts = [
        ("Wins", (ranking.contested > 1).then(|| phrases::wins(ranking, findings))),
        ("Phases", phases.cloned()),
        ("The lead", phrases::lead_changes(ranking, findings)),
        ("Last", phrases::last(ranking, findings)),
        ("Uneven", phrases::unevenness(ranking, findings)),
        ("Next step", Some(phrases::next_step(ranking, findings))),
    ];
    Banner {
        tone: Verdict::Unchanged,
        headline: sentence(&phrases::headline(ranking, findings)),
        facts: facts.into_iter().filter_map(|(key, value)| Some(Fact::new(key, value?))).collect(),
    }
}

/// What the entries' specifications disagree on, with the values where they are few.
fn differences(findings: &Findings) -> Option<String> {
    const FEW: usize = 5;
    let line = |line: &SpecLine| {
        let value = |(run, value): (usize, &Option<String>)| {
            Some(format!("{} for {}", shortened(value.as_ref()?, 40), words::leads::entries([run], findings)))
        };
        match findings.runs.len() <= FEW {
            true => {
                format!("{} ({})", line.key, listed(line.values.iter().enumerate().filter_map(value), FEW))
            }
            false => line.key.clone(),
        }
    };
    let lines = listed(findings.spec_lines.iter().filter(|line| line.differs).map(line), 3);
    (!lines.is_empty()).then_some(lines)
}
