//! The little LaTeX that captions hold, as plain Unicode.
//!
//! By hand, because what is no mathematics, such as `$5` or `run_id`, must stay as it was written.

use std::iter::Peekable;
use std::str::Chars;

#[rustfmt::skip]
const SYMBOLS: &[(&str, &str)] = &[
    ("times", "×"), ("cdot", "·"), ("pm", "±"), ("div", "÷"), ("le", "≤"), ("leq", "≤"), ("ge", "≥"),
    ("geq", "≥"), ("ne", "≠"), ("neq", "≠"), ("approx", "≈"), ("sim", "~"), ("to", "→"),
    ("rightarrow", "→"), ("in", "∈"), ("infty", "∞"), ("sqrt", "√"), ("dots", "…"), ("ldots", "…"),
    ("cdots", "…"), ("alpha", "α"), ("beta", "β"), ("gamma", "γ"), ("delta", "δ"), ("Delta", "Δ"),
    ("epsilon", "ε"), ("lambda", "λ"), ("mu", "µ"), ("pi", "π"), ("sigma", "σ"), ("omega", "ω"),
    ("ell", "ℓ"), ("log", "log"), ("ln", "ln"), ("min", "min"), ("max", "max"), ("quad", " "),
    ("left", ""), ("right", ""), ("text", ""), ("textrm", ""), ("texttt", ""), ("textbf", ""),
    ("textit", ""), ("emph", ""), ("mathrm", ""), ("mathbf", ""), ("mathit", ""), ("mathcal", ""),
];
const SCRIPTABLE: &str = "0123456789+-=()n";
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎";
/// Braces nested deeper than this are left as they are.
const DEEPEST: usize = 16;

/// `$N \times 2^{10}$` becomes `N × 2¹⁰`. What is not understood stays as it was written.
pub fn plain(caption: &str) -> String {
    // A lone dollar sign is money.
    let has_maths = (caption.matches('$').count() - caption.matches("\\$").count()).is_multiple_of(2);
    let mut reader = Reader { rest: caption.chars().peekable(), has_maths, in_maths: false };
    reader.group(0).split_whitespace().collect::<Vec<_>>().join(" ")
}

struct Reader<'a> {
    rest: Peekable<Chars<'a>>,
    has_maths: bool,
    in_maths: bool,
}

impl Reader<'_> {
    /// Reads to the brace that closes a group, or to the end.
    fn group(&mut self, depth: usize) -> String {
        let mut text = String::new();
        while self.rest.peek().is_some() && (depth == 0 || self.rest.next_if_eq(&'}').is_none()) {
            text += &self.atom(depth);
        }
        text
    }

    fn atom(&mut self, depth: usize) -> String {
        match self.rest.next() {
            Some(other) if depth >= DEEPEST => other.into(),
            Some('$') if self.has_maths => {
                self.in_maths = !self.in_maths;
                String::new()
            }
            Some('{') if self.in_maths => self.group(depth + 1),
            Some('^') if self.in_maths => script(&self.atom(depth + 1), SUPERSCRIPTS, '^'),
            Some('_') if self.in_maths => script(&self.atom(depth + 1), SUBSCRIPTS, '_'),
            Some('\\') => self.command(depth + 1),
            other => other.map(String::from).unwrap_or_default(),
        }
    }

    fn command(&mut self, depth: usize) -> String {
        let name: String = std::iter::from_fn(|| self.rest.next_if(char::is_ascii_alphabetic)).collect();
        if name.is_empty() {
            return match self.rest.next() {
                Some(',' | ';' | ' ' | '\\') => " ".into(),
                Some(escaped @ ('_' | '%' | '&' | '#' | '$' | '{' | '}')) => escaped.into(),
                other => std::iter::once('\\').chain(other).collect(),
            };
        }
        if name == "frac" && self.in_maths {
            return format!("{}/{}", bracketed(&self.atom(depth)), bracketed(&self.atom(depth)));
        }
        match SYMBOLS.iter().find(|(known, _)| *known == name) {
            Some((_, "")) if self.rest.next_if_eq(&'{').is_some() => self.group(depth),
            Some((_, symbol)) if "×±÷≤≥≠≈→∈".contains(symbol) && !symbol.is_empty() => {
                format!(" {symbol} ")
            }
            Some((_, symbol)) => (*symbol).into(),
            None => format!("\\{name}"),
        }
    }
}

/// Raised or lowered characters where Unicode has them all, and otherwise `2^(k+1)`.
fn script(text: &str, alphabet: &str, mark: char) -> String {
    let convert = |c: char| alphabet.chars().nth(SCRIPTABLE.find(c)?);
    text.chars()
        .map(convert)
        .collect::<Option<String>>()
        .unwrap_or_else(|| format!("{mark}{}", bracketed(text)))
}

fn bracketed(text: &str) -> String {
    if text.chars().all(char::is_alphanumeric) { text.into() } else { format!("({text})") }
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn simple_mathematics_becomes_unicode() {
        assert_eq!(plain(r"Real 2D transforms, $N \times M$"), "Real 2D transforms, N × M");
        assert_eq!(plain(r"$N\le2^{10}$, $N \log_2 N$, $2^{k+1}$"), "N ≤ 2¹⁰, N log₂ N, 2^(k+1)");
        assert_eq!(plain(r"\textbf{half\_lds} at 50\%, $\frac{N}{2}$"), "half_lds at 50%, N/2");
    }

    #[test]
    fn plain_text_is_left_alone() {
        for caption in ["costs $5 per run_id ^ {x}", r"C:\runs\latest #1 <b>"] {
            assert_eq!(plain(caption), caption);
        }
    }

    #[test]
    fn deep_nesting_does_not_exhaust_the_stack() {
        assert!(plain(&format!("${}x$", "^{".repeat(20_000))).contains('x'));
    }
}
