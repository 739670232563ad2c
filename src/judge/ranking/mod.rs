//! Ranks the runs by the geometric mean of their ratios to the best of them in each case.

mod error;

use indexmap::IndexSet;

use self::error::{Noise, Sum};
use super::plan::NumberedRun;
use super::selection::threshold_of;
use super::values::Column;
use super::verdict;
use crate::display::{listed, share_of};
use crate::model::{
    Better, Contest, Duel, Error, Group, Name, Place, RankedEntry, Ranking, Row, Settings, Warning,
};
use crate::order::Sort;
use crate::parallel;
use crate::stats::location::geometric_mean;

/// A case of the leading metric, with each run's noise in it.
struct Case<'a> {
    best: usize,
    ratios: &'a [Option<f64>],
    noise: Vec<Noise>,
}

/// Keeps the cases that every run has measured.
pub fn keep_shared(runs: &mut [NumberedRun]) -> Result<(), Error> {
    let measured = |it: &NumberedRun| {
        let cases = it.run.cases.iter().zip(&it.numbers);
        IndexSet::<usize>::from_iter(cases.filter(|(case, _)| case.is_measured()).map(|(_, &number)| number))
    };
    let shared = runs.iter().map(measured).reduce(|all, more| &all & &more).unwrap_or_default();
    for NumberedRun { run, numbers } in runs {
        let cases = std::mem::take(&mut run.cases).into_iter().zip(std::mem::take(numbers));
        (run.cases, *numbers) = cases.filter(|(_, number)| shared.contains(number)).unzip();
    }
    if shared.is_empty() {
        return Err(Error::new("no benchmark was run by every entry")
            .hint("Leave out --shared, or pick fewer with --run."));
    }
    Ok(())
}

/// The ranking in one metric, with the warnings about what it rests on.
pub fn rank(
    columns: &[Column],
    groups: &[Group],
    metric: &Name,
    settings: &Settings,
    warnings: &mut Vec<Warning>,
) -> Result<Ranking, Error> {
    let of_group =
        |group: &Group| group.rows.iter().map(|row| contest(row, group, columns, settings)).collect();
    let contests: Vec<Vec<Contest>> = parallel::map(groups.iter(), of_group);
    let leading = groups.iter().zip(&contests).filter(|(group, _)| group.metric == *metric);
    let leading = Vec::from_iter(leading.flat_map(|(group, contests)| group.rows.iter().zip(contests)));
    let contested = leading.iter().filter(|(_, contest)| contest.leaders().next().is_some()).count();
    if contested == 0 {
        return Err(nothing_to_rank(groups, metric));
    }
    let cases = leading.iter().filter_map(|(row, contest)| {
        let best = contest.best.filter(|&best| contest.ratios[best].is_some())?;
        Some(Case { best, ratios: &contest.ratios, noise: noise(row, columns, settings) })
    });
    let cases = Vec::from_iter(cases);

    let sums = Vec::from_iter((0..columns.len()).map(|run| mean_ratio(run, &cases)));
    let entry = |(run, sum): (usize, &Option<Sum>)| {
        let interval = sum.as_ref().and_then(|sum| Some(sum.estimate()?.interval(settings.alpha)));
        let interval =
            interval.map(|it| it.map(|bound| bound.max(0.0).exp())).filter(|it| it.high.is_finite());
        RankedEntry {
            run,
            rank: None,
            geomean: sum.as_ref().map(|sum| sum.value.exp()),
            low: interval.map(|it| it.low),
            high: interval.map(|it| it.high),
            cases: cases.iter().filter(|case| case.ratios[run].is_some()).count(),
            wins: leading.iter().filter(|(_, contest)| contest.places[run] == Some(Place::Best)).count(),
            against_first: None,
        }
    };
    let mut entries = Vec::from_iter(sums.iter().enumerate().map(entry));
    entries
        .order_by(|a, b| a.geomean.unwrap_or(f64::INFINITY).total_cmp(&b.geomean.unwrap_or(f64::INFINITY)));
    let leader = entries[0].run;
    entries[1..].iter_mut().for_each(|entry| entry.against_first = duel([entry.run, leader], &cases));
    // Each is held against the first of its rank, so that small steps cannot chain far entries together.
    let mut first: Option<(usize, &Sum)> = None;
    for (at, entry) in entries.iter_mut().enumerate() {
        let Some(sum) = &sums[entry.run] else { break };
        first = first.filter(|(_, first)| !sum.minus(first).exceeds(settings.threshold, settings));
        entry.rank = Some(first.get_or_insert((at + 1, sum)).0);
    }

    let shared = Vec::from_iter(cases.iter().filter(|case| case.ratios.iter().all(Option::is_some)));
    let total = |run: usize| shared.iter().filter_map(|case| case.ratios[run]).map(f64::ln).sum::<f64>();
    let shared_leader =
        (0..columns.len()).filter(|_| !shared.is_empty()).min_by(|&a, &b| total(a).total_cmp(&total(b)));
    let by = settings.compare.clone().unwrap_or_else(|| "run".into());
    warnings.extend(cautions(&entries, &cases, leading.len(), columns));
    let (metric, shared_cases, cases) = (metric.clone(), shared.len(), cases.len());
    Ok(Ranking { by, metric, entries, contested, cases, shared_cases, shared_leader, contests })
}

fn duel([one, other]: [usize; 2], cases: &[Case]) -> Option<Duel> {
    let speedups =
        Vec::from_iter(cases.iter().filter_map(|case| Some(case.ratios[other]? / case.ratios[one]?)));
    (!speedups.is_empty()).then(|| Duel { speedup: geometric_mean(&speedups), cases: speedups.len() })
}

fn noise(row: &Row, columns: &[Column], settings: &Settings) -> Vec<Noise> {
    let of_run = |(column, at): (&Column, &Option<usize>)| {
        Some(Noise::of(&column.run.cases[(*at)?], column.values[(*at)?].as_ref()?, settings))
    };
    columns.iter().zip(&row.in_run).map(|it| of_run(it).unwrap_or(Noise::Unknown)).collect()
}

fn contest(row: &Row, group: &Group, columns: &[Column], settings: &Settings) -> Contest {
    let center = |run: usize| Some(columns[run].values[row.in_run[run]?].as_ref()?.center);
    let measured = Vec::from_iter((0..columns.len()).filter_map(|run| Some((run, center(run)?))));
    let mut contest =
        Contest { best: None, ratios: vec![None; columns.len()], places: vec![None; columns.len()] };
    let Some(better) = group.better else { return contest };
    let cost = |value: f64| if better == Better::Lower { value } else { -value };
    let Some(&(best, best_value)) = measured.iter().min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))) else {
        return contest;
    };
    let noise = noise(row, columns, settings);
    let threshold = columns[best].case(row.in_run[best]).map_or(0.0, |case| threshold_of(case, settings));
    for &(run, value) in &measured {
        let behind = -verdict::gain(best_value, value, None, better).estimate;
        let mut sum = Sum::of(behind);
        sum.add([(run, &noise[run], 1.0), (best, &noise[best], -1.0)]);
        contest.ratios[run] = Some(behind.exp()).filter(|ratio| ratio.is_finite() && value > 0.0);
        contest.places[run] = (measured.len() > 1).then(|| match value == best_value {
            true => Place::Best,
            false if behind.is_infinite() || sum.exceeds(threshold, settings) => Place::Behind,
            false => Place::Tied,
        });
    }
    Contest { best: Some(best), ..contest }
}

/// The mean of the logarithms of a run's ratios.
fn mean_ratio<'a>(run: usize, cases: &'a [Case]) -> Option<Sum<'a>> {
    let own = Vec::from_iter(cases.iter().filter_map(|case| Some((case, case.ratios[run]?))));
    let weight = (!own.is_empty()).then(|| (own.len() as f64).recip())?;
    let mut sum = Sum::of(weight * own.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>());
    for (case, _) in own {
        sum.add([(run, &case.noise[run], weight), (case.best, &case.noise[case.best], -weight)]);
    }
    Some(sum)
}

fn cautions(entries: &[RankedEntry], cases: &[Case], all: usize, columns: &[Column]) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut short = Vec::from_iter(entries.iter().filter(|entry| entry.cases < cases.len()));
    short.order_by_key(|entry| entry.cases);
    if !short.is_empty() {
        let has = |entry: &&RankedEntry| format!("{} has {}", columns[entry.run].run.info.label, entry.cases);
        let message = format!(
            "The entries did not run the same benchmarks, so their geomeans are not strictly comparable: of {}, {}.",
            cases.len(),
            listed(short.iter().map(has), 3)
        );
        warnings
            .push(Warning::caution("uneven-entries", message).hint("`--shared` keeps those that all ran."));
    }
    if cases.len() < all {
        let left_out = share_of(all - cases.len(), all, "benchmark");
        let message = format!("The geomeans leave out {left_out}, for want of a positive best value.");
        warnings.push(Warning::note("no-ratio", message));
    }
    let with = |is_kind: fn(&Noise) -> bool| {
        let has = |case: &&Case| {
            case.noise.iter().zip(case.ratios).any(|(it, ratio)| ratio.is_some() && is_kind(it))
        };
        Some(cases.iter().filter(has).count())
            .filter(|&count| count > 0)
            .map(|count| share_of(count, cases.len(), "benchmark"))
    };
    let hint = "Run the benchmarks several times, into run-1/, run-2/ and so on.";
    if let Some(share) = with(|noise| matches!(noise, Noise::Unknown)) {
        let message = format!("There is only one value to go by in {share}, so a small lead may be noise.");
        warnings.push(Warning::caution("single-value", message).hint(hint));
    } else if let Some(share) = with(|noise| matches!(noise, Noise::Own(..))) {
        let message =
            format!("Each entry ran once in {share}, so the intervals miss how much two runs differ.");
        warnings.push(Warning::note("single-process", message).hint(hint));
    }
    warnings
}

fn nothing_to_rank(groups: &[Group], metric: &Name) -> Error {
    if groups.iter().filter(|group| group.metric == *metric).all(|group| group.better.is_none()) {
        return Error::new(format!("it is not known which way `{metric}` is better"))
            .hint(format!("Give `--better {metric}=higher` or `--better {metric}=lower`."));
    }
    Error::new("the entries have no benchmark in common").hint(
        "Check that the ranked dimension is all that differs in their names, and that they share a unit.",
    )
}
