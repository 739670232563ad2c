//! The order in which people expect names: `run-2` before `run-10`.

use std::cmp::Ordering;

/// Compares runs of digits by their value and the rest by character. Only equal names tie.
pub fn order(left: &str, right: &str) -> Ordering {
    // Paths share long starts. Those are skipped, but not into the middle of a number.
    let (left, right) = (left.as_bytes(), right.as_bytes());
    let shared = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let from = left[..shared].iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1);
    pieces(&left[from..]).cmp(pieces(&right[from..])).then_with(|| left.cmp(right))
}

/// A number sorts where `0` does, then by its length and digits; any other byte stands alone.
fn pieces(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
    name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|piece| {
        if !piece[0].is_ascii_digit() {
            return (piece[0], 0, piece);
        }
        let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
        (b'0', digits.len(), digits)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_sort_by_value() {
        let expected =
            ["6.2", "6.2.4", "6.10", "run-02", "run-2", "run-10", "run-99999999999999999999999", "run-a"];
        let mut names = expected;
        names.reverse();
        names.sort_by(|a, b| super::order(a, b));
        assert_eq!(names, expected);
    }
}
