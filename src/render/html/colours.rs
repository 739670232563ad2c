//! The page's colours, and those of dark mode, which follow from them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use plotters::style::RGBColor;
use regex::Regex;

use crate::figures::Palette;
use crate::figures::image::{Rgb, hex};

/// How light a colour is on white paper, and how light it becomes on black. A plain inversion would leave the pale
/// marks too faint to see.
const LIGHTNESS: [(f64, f64); 7] =
    [(0.0, 0.93), (0.14, 0.88), (0.4, 0.67), (0.71, 0.5), (0.9, 0.2), (0.96, 0.12), (1.0, 0.08)];

/// The style sheet's variables, and a dark counterpart for each colour of the figures in `markup`.
pub fn style(mut palette: Palette, markup: &str) -> String {
    static PAINT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r##" (fill|stroke)="#([0-9A-F]{6})""##).expect("the pattern is valid"));
    let fixed = [("paper", (0xff, 0xff, 0xff)), ("wash", (0xf3, 0xf5, 0xf8))];
    let named = palette.named().map(|(name, &mut RGBColor(red, green, blue))| (name, (red, green, blue)));
    let variables = |adapt: fn(Rgb) -> Rgb| {
        String::from_iter(
            named.iter().chain(&fixed).map(|&(name, colour)| format!("--{name}:{};", hex(adapt(colour)))),
        )
    };
    let paints = BTreeSet::from_iter(PAINT.captures_iter(markup).map(|found| found.extract::<2>().1));
    let rules = paints.into_iter().filter_map(|[property, digits]| {
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        Some(format!("[{property}=\"#{digits}\"]{{{property}:{}}}", hex(dark((red, green, blue)))))
    });
    let (light, dark, rules) = (variables(|colour| colour), variables(dark), String::from_iter(rules));
    format!(":root{{{light}}}\n@media screen and (prefers-color-scheme:dark){{:root{{{dark}}}{rules}}}\n")
}

/// The same hue for a dark page.
fn dark((red, green, blue): Rgb) -> Rgb {
    let lightness = (0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)) / 255.0;
    let above = LIGHTNESS.partition_point(|step| step.0 < lightness).clamp(1, LIGHTNESS.len() - 1);
    let (from, to) = (LIGHTNESS[above - 1], LIGHTNESS[above]);
    let wanted = from.1 + (to.1 - from.1) * (lightness - from.0) / (to.0 - from.0);
    let shifted = |part: u8| (f64::from(part) + (wanted - lightness) * 255.0).round() as u8;
    (shifted(red), shifted(green), shifted(blue))
}
