//! `specs`: this machine in rocfft-perf's fixed layout.

use super::arguments::SpecsPart;
use crate::model::Specs;
use crate::system::machine::{self, Part};

const LAYOUT: [(&str, &[&str]); 2] = [
    (
        machine::HOST,
        &["hostname", "cpu info", "sbios info", "ram", "distro", "kernel version", "rocm version"],
    ),
    (
        machine::DEVICE,
        &["device", "vbios version", "vram", "performance level", "system clock", "memory clock"],
    ),
];

/// Every line of the layout, with `None` for what is not asked for or not known, then a blank one.
pub fn text(part: SpecsPart) -> String {
    let found = machine::specs(match part {
        SpecsPart::Default => Part::All,
        SpecsPart::Host => Part::Host,
        SpecsPart::Device => Part::Device,
    });
    let mut specs = Specs::new();
    for (section, keys) in LAYOUT {
        let value = |key: &str| found.get(section).and_then(|entries| entries.get(key)).map_or("None", |v| v);
        specs.insert(section.into(), keys.iter().map(|&key| (key.into(), value(key).into())).collect());
    }
    machine::text(&specs) + "\n"
}
