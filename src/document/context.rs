//! What every section is made from, and how much room its medium has.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::long_names::{self, LONGEST_NAME};
use super::{Block, Picture, Presentation};
use crate::display::{plain, printable};
use crate::figures::{Arrangement, Detail, Extent, Figure, MOST_GROUPS, Subject};
use crate::model::{Findings, Verdict};
use crate::report::Report;
use crate::words::CaseNames;

/// What a document is for, from the shortest to the fullest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medium {
    /// The terminal, beside a file that has the rest.
    Glance,
    Terminal,
    Markdown,
    Html,
    Pdf,
}

/// Where a section appears.
#[derive(Clone, Copy)]
pub enum Reach {
    Everywhere,
    OutsidePdf,
    OutsideTerminal,
    /// The same, and an output may fold it away.
    Documents,
    /// Nor in a brief PDF.
    FullDocuments,
}

pub struct Context<'a> {
    pub report: &'a Report,
    pub findings: &'a Findings,
    pub presentation: &'a Presentation,
    pub medium: Medium,
    pub names: CaseNames<'a>,
    /// The groups that the document has, those that fared worst first.
    pub groups: Vec<usize>,
    /// Those that it shows in full.
    pub in_full: FxHashSet<usize>,
    /// By group, whether it has a place to link to.
    has_anchor: Vec<bool>,
    /// As [`Findings::quiet_groups`] gives them.
    pub quiet: Vec<bool>,
    figures: FxHashMap<Subject, Vec<Picture>>,
    /// How many of a history's tracks have a chart.
    tracks_drawn: usize,
    short_forms: OnceCell<FxHashMap<String, String>>,
}

impl<'a> Context<'a> {
    pub fn new(report: &'a Report, all: &[Figure], presentation: &'a Presentation, medium: Medium) -> Self {
        let findings = &report.findings;
        let mut figures: FxHashMap<Subject, Vec<Picture>> = FxHashMap::default();
        all.iter()
            .enumerate()
            .for_each(|(at, it)| figures.entry(it.subject).or_default().push(Picture::of(it, at)));
        let mut groups =
            if matches!(medium, Medium::Html | Medium::Pdf) { findings.worst_groups() } else { Vec::new() };
        groups.truncate(if presentation.all_cases { usize::MAX } else { MOST_GROUPS });
        if medium == Medium::Html && !presentation.all_cases {
            // The bytes of figures that a browser opens without a wait.
            let mut room: usize = 3_000_000;
            let size = |group| {
                figures.get(&Subject::Group { group }).into_iter().flatten().map(|it| all[it.at].svg().len())
            };
            groups.retain(|&group| room.checked_sub(size(group).sum()).map(|rest| room = rest).is_some());
        }
        let extent = if medium == Medium::Pdf { presentation.extent() } else { Extent::Groups };
        let in_full = FxHashSet::from_iter(match extent {
            Extent::Brief => Vec::new(),
            Extent::Short | Extent::Both => Arrangement::of(report).full,
            Extent::Groups => groups.clone(),
        });
        let (mut has_anchor, quiet) = (vec![false; findings.groups.len()], findings.quiet_groups());
        for &at in &groups {
            // A team's own templates may show more groups, though not a lesser metric that stayed put.
            has_anchor[at] = (extent == Extent::Both && !quiet[at]) || in_full.contains(&at);
        }
        let hotspots = all.iter().filter(|it| it.subject == Subject::Tracks).flat_map(|it| &it.hotspots);
        Self {
            tracks_drawn: hotspots.filter(|(_, detail)| matches!(detail, Detail::Track(_))).count(),
            report,
            findings,
            presentation,
            medium,
            names: CaseNames::of(findings),
            groups,
            in_full,
            has_anchor,
            quiet,
            figures,
            short_forms: OnceCell::new(),
        }
    }

    pub fn includes(&self, reach: Reach) -> bool {
        match reach {
            Reach::Everywhere => true,
            Reach::OutsidePdf => self.medium != Medium::Pdf,
            Reach::OutsideTerminal | Reach::Documents => {
                !matches!(self.medium, Medium::Glance | Medium::Terminal)
            }
            Reach::FullDocuments => self.includes(Reach::Documents) && !self.is_brief(),
        }
    }

    pub fn is_brief(&self) -> bool {
        self.medium == Medium::Pdf && self.presentation.brief
    }

    /// The figures of a subject, in order.
    pub fn pictures(&self, subject: Subject) -> Vec<Picture> {
        self.figures.get(&subject).cloned().unwrap_or_default()
    }

    pub fn figures(&self, subject: Subject) -> impl Iterator<Item = Block> + use<> {
        self.pictures(subject).into_iter().map(Block::Figure)
    }

    /// The label of a group's place in the document, if it has one.
    pub fn anchor(&self, group: usize) -> Option<String> {
        // A link to a web page should lead to the same group in the next night's.
        let figure = self.figures.get(&Subject::Group { group }).filter(|_| self.medium == Medium::Html);
        self.has_anchor[group]
            .then(|| figure.map_or_else(|| format!("group-{group}"), |it| it[0].slug.clone()))
    }

    /// The same for a case's chart in a history.
    pub fn track_anchor(&self, group: usize, label: &str) -> Option<String> {
        let mut drawn = self.findings.history.as_ref()?.tracks.iter().take(self.tracks_drawn);
        let at = drawn.position(|track| track.group_at == group && *track.label == *label)?;
        (self.medium == Medium::Html).then(|| Detail::track_anchor(at))
    }

    /// On one line, every name that a case goes by anywhere in the report. Only a web page has a filter that needs them.
    pub fn aliases(&self, name: &str, label: &str, group_at: usize) -> Option<String> {
        if self.medium != Medium::Html {
            return None;
        }
        let group = &self.findings.groups[group_at];
        let shown = self.findings.settings.names.get(name).map_or("", String::as_str);
        let mut line = String::new();
        for alias in [name, shown, &group.title, &group.name, label, &group.metric] {
            if !line.contains(alias) {
                line.extend([alias, " "]);
            }
        }
        Some(printable(line.trim_end()).into())
    }

    /// A case's name or label, or a group's title, cut to what a table holds.
    pub fn short(&self, name: &str) -> String {
        let forms = || self.short_forms.get_or_init(|| long_names::short_forms(self.findings, &self.names));
        (name.len() > LONGEST_NAME).then(|| forms().get(name)).flatten().map_or(name, String::as_str).into()
    }

    /// The level of the intervals, such as `95%`.
    pub fn level(&self) -> String {
        format!("{}%", plain(100.0 - 100.0 * self.findings.settings.alpha))
    }

    /// How many of `wanted` rows a list shows.
    ///
    /// A list that anyone might read to its end is whole. Beyond that the worst are enough, and the
    /// pages saved keep the largest reports quick and small.
    pub fn rows(&self, wanted: usize) -> usize {
        wanted.min(match (self.medium, self.presentation.all_cases) {
            (Medium::Glance, _) => 5,
            // No more would fit in a comment.
            (Medium::Markdown, true) => 2_000,
            (_, true) => usize::MAX,
            (Medium::Terminal, _) => 20,
            (Medium::Markdown, _) => 100,
            (Medium::Pdf, _) if self.presentation.brief => 80,
            (Medium::Pdf, _) if wanted > 2_000 => 500,
            (Medium::Html | Medium::Pdf, _) => 2_000,
        })
    }

    /// The same for one comparison's cases of a verdict. In a file, the comparisons share the room.
    pub fn rows_of(&self, verdict: Verdict, wanted: usize, suite: usize) -> usize {
        /// A suite of up to this many cases fits on a screen.
        const SMALL_SUITE: usize = 30;
        let comparisons = self.findings.comparisons.len();
        match (self.medium, verdict) {
            (Medium::Glance, _) if !verdict.is_grave() => 0,
            (Medium::Html | Medium::Pdf, _) => self.rows(wanted * comparisons).div_ceil(comparisons).max(10),
            _ if self.presentation.all_cases => self.rows(wanted),
            (Medium::Terminal, _) if suite <= SMALL_SUITE => wanted,
            (_, Verdict::Unchanged) => 0,
            (Medium::Terminal, Verdict::Improved) => 10,
            (Medium::Terminal, _) if !verdict.is_grave() => 5,
            _ => self.rows(wanted),
        }
    }
}
