//! Synthetic runs of an FFT suite, with known changes planted in them.
//!
//! The same [`Suite`] always gives the same timings. The file needs nothing else of the speed
//! benchmark, so that other benchmarks can include it.

use std::f64::consts::TAU;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use fastrand::Rng;
use time::macros::date;

/// The share of samples that an interruption makes 1.2 to 2 times slower.
const INTERRUPTED: f64 = 0.02;

/// The deviation of the logarithm of the cases' drifts: some cases are far noisier than others.
const DRIFT_SPREAD: f64 = 0.6;

/// The size of a suite, its noise and how much of it changes.
#[derive(Clone, Copy, Debug)]
pub struct Suite {
    pub groups: usize,
    /// In each group.
    pub cases: usize,
    /// Of each case in each run.
    pub samples: usize,
    /// How many runs there are.
    pub nights: usize,
    /// The percentage of cases that step by 10% to 50%, up or down. Half do so in the last run.
    pub changed: f64,
    /// The deviation inside a run, in percent.
    pub noise: f64,
    /// A typical case's deviation from run to run, in percent.
    pub drift: f64,
    pub seed: u64,
}

/// A change that is really there.
#[derive(Clone, Debug)]
pub struct Planted {
    /// The first run at the new level, from 0.
    pub night: usize,
    /// The case's name, which is unique in the suite.
    pub token: String,
    /// The old time over the new.
    pub speedup: f64,
}

/// One case through all the runs.
pub struct Series {
    pub token: String,
    /// The samples of each run, in milliseconds.
    pub times: Vec<Vec<f64>>,
    pub planted: Option<Planted>,
}

impl Suite {
    /// Two runs of a typical nightly suite.
    pub const NIGHTLY: Self = Self {
        groups: 100,
        cases: 20,
        samples: 20,
        nights: 2,
        changed: 5.0,
        noise: 1.0,
        drift: 0.0,
        seed: 1,
    };

    /// A run's folder: `baseline` and `candidate` for two runs, otherwise its date.
    pub fn run_name(&self, night: usize) -> String {
        match self.nights {
            2 => ["baseline", "candidate"][night].into(),
            _ => (date!(2026 - 11 - 01) + time::Duration::days(night as i64)).to_string(),
        }
    }

    /// The cases of one group, by rising length.
    pub fn series(&self, group: usize) -> impl Iterator<Item = Series> {
        let transform = Transform::of_group(group);
        let mut rng = Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ group as u64).fork();
        lengths(self.cases).into_iter().map(move |length| self.measure(&transform, length, &mut rng))
    }

    /// Writes each run as a folder of `.dat` files, and returns the changes planted in them.
    pub fn write(&self, root: &Path) -> io::Result<Vec<Planted>> {
        let runs: Vec<_> = (0..self.nights).map(|night| root.join(self.run_name(night))).collect();
        for (night, run) in runs.iter().enumerate() {
            fs::create_dir_all(run)?;
            fs::write(
                run.join("specs.txt"),
                specs(if night + 1 == self.nights { "6.3.0" } else { "6.2.4" }),
            )?;
        }
        let mut planted = Vec::new();
        for group in 0..self.groups {
            let title = Transform::of_group(group).title();
            let series: Vec<Series> = self.series(group).collect();
            for (night, run) in runs.iter().enumerate() {
                write_dat(&run.join(format!("{title}.dat")), &title, &series, night)?;
            }
            planted.extend(series.into_iter().filter_map(|series| series.planted));
        }
        Ok(planted)
    }

    fn measure(&self, transform: &Transform, length: u64, rng: &mut Rng) -> Series {
        let token = transform.token(length);
        let drift = self.drift / 100.0 * log_normal(rng, DRIFT_SPREAD);
        let planted = self.plant(&token, rng);
        let times = (0..self.nights)
            .map(|night| {
                let step = planted.as_ref().filter(|step| night >= step.night);
                let level = transform.milliseconds(length) / step.map_or(1.0, |step| step.speedup);
                let level = level * log_normal(rng, drift);
                (0..self.samples).map(|_| level * self.jitter(rng)).collect()
            })
            .collect();
        Series { token, times, planted }
    }

    fn plant(&self, token: &str, rng: &mut Rng) -> Option<Planted> {
        (self.nights > 1 && rng.f64() < self.changed / 100.0).then(|| {
            let night = if rng.bool() { self.nights - 1 } else { rng.usize(1..self.nights) };
            let size = 1.1 + 0.4 * rng.f64();
            Planted { night, token: token.into(), speedup: if rng.bool() { size } else { size.recip() } }
        })
    }

    fn jitter(&self, rng: &mut Rng) -> f64 {
        let interruption = if rng.f64() < INTERRUPTED { 1.2 + 0.8 * rng.f64() } else { 1.0 };
        interruption * log_normal(rng, self.noise / 100.0)
    }
}

/// What the cases of a group have in common.
struct Transform {
    suite: usize,
    double: bool,
    inverse: bool,
    domain: &'static str,
    in_place: bool,
}

impl Transform {
    /// The four low bits of the number choose the kind of transform, and the rest the suite.
    fn of_group(group: usize) -> Self {
        Self {
            suite: group >> 4,
            double: group & 8 != 0,
            inverse: group & 4 != 0,
            domain: if group & 2 != 0 { "real" } else { "complex" },
            in_place: group & 1 == 0,
        }
    }

    fn precision(&self) -> &'static str {
        if self.double { "double" } else { "single" }
    }

    /// Differs between suites, which keeps their tokens apart.
    fn batch(&self) -> usize {
        1000 + self.suite
    }

    fn title(&self) -> String {
        let direction = if self.inverse { "backward" } else { "forward" };
        let placement = if self.in_place { "in-place" } else { "out-of-place" };
        format!("suite{}_1D_{}_{direction}_{}_{placement}", self.suite, self.precision(), self.domain)
    }

    fn token(&self, length: u64) -> String {
        let direction = if self.inverse { "inverse" } else { "forward" };
        let placement = if self.in_place { "ip" } else { "op" };
        let (domain, precision, batch) = (self.domain, self.precision(), self.batch());
        format!(
            "{domain}_{direction}_len_{length}_{precision}_{placement}_batch_{batch}_istride_1_CI_ostride_1_CI\
             _idist_{length}_odist_{length}_ioffset_0_0_ooffset_0_0"
        )
    }

    /// A launch overhead, then n log n.
    fn milliseconds(&self, length: u64) -> f64 {
        let operations = self.batch() as f64 * length as f64 * (length as f64).log2();
        0.006 + operations * if self.double { 4e-9 } else { 2e-9 }
    }
}

/// Products of 2, 3 and 5 from 15 to about a million, or an even ladder where those are too few.
fn lengths(count: usize) -> Vec<u64> {
    const POOL: usize = 600;
    if count > POOL {
        return (0..count as u64).map(|step| 64 + 7 * step).collect();
    }
    let mut smooth = vec![1_u64];
    for prime in [2, 3, 5] {
        let multiples = |&start: &u64| std::iter::successors(Some(start), move |n| Some(n * prime));
        smooth = smooth.iter().flat_map(|start| multiples(start).take_while(|&n| n < 1 << 23)).collect();
    }
    smooth.retain(|&length| length >= 15);
    smooth.sort_unstable();
    (0..count).map(|at| smooth[at * POOL / count]).collect()
}

/// A factor whose logarithm is normal with this deviation (Box-Muller).
fn log_normal(rng: &mut Rng, deviation: f64) -> f64 {
    let radius = (-2.0 * (1.0 - rng.f64()).ln()).sqrt();
    (deviation * radius * (TAU * rng.f64()).cos()).exp()
}

fn write_dat(path: &Path, title: &str, series: &[Series], night: usize) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, "# title: {title}")?;
    for Series { token, times, .. } in series {
        write!(out, "{token}\t{}", times[night].len())?;
        for time in &times[night] {
            // Six significant digits, as rocfft-bench prints.
            let decimals = (5.0 - time.log10().floor()).max(0.0) as usize;
            write!(out, "\t{time:.decimals$}")?;
        }
        writeln!(out)?;
    }
    out.flush()
}

fn specs(rocm: &str) -> String {
    format!(
        "Host info:
    hostname:       synthetic
    cpu info:       Synthetic 64-core CPU
    ram:            512.00 GiB
    distro:         Synthetic Linux
    kernel version: 6.8.0
    rocm version:   {rocm}
Device info:
    device:            Synthetic GPU
    vram:              64.00 GiB
    performance level: auto
    system clock:      1700Mhz
    memory clock:      1600Mhz
"
    )
}
