//! Text that stays text on GitHub and GitLab: no markup, HTML, link, mention or emoji.

use crate::display::{printable, shortened};

/// Forges find mentions and addresses after backslashes are gone, so those are broken up instead.
const ZERO_WIDTH_SPACE: &str = "&#8203;";

/// At most `limit` characters of text, for anywhere in a line.
pub fn prose(text: &str, limit: usize) -> String {
    let text = printable(&shortened(text.trim(), limit)).into_owned();
    let mut escaped = String::with_capacity(text.len() + 8);
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '|' => escaped += "&#124;",
            _ if is_markup(before, c, after) => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
        if starts_reference(before, c, after) {
            escaped += ZERO_WIDTH_SPACE;
        }
    }
    escaped
}

fn is_markup(before: &str, c: char, after: &str) -> bool {
    match c {
        '\\' | '`' | '*' | '[' | ']' | '~' | '$' | '#' => true,
        // Inside a word it cannot start emphasis.
        '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
        // At the start of a line, these would make a list, a rule or a quick action.
        '-' | '+' | '=' | '/' => before.is_empty(),
        '.' | ')' => {
            !after.starts_with(|next| next != ' ') && before.bytes().all(|byte| byte.is_ascii_digit())
        }
        _ => false,
    }
}

fn starts_reference(before: &str, c: char, after: &str) -> bool {
    let follows = |word: &str| {
        let start = before.len().saturating_sub(word.len());
        before.as_bytes()[start..].eq_ignore_ascii_case(word.as_bytes())
    };
    match c {
        '@' => true,
        '#' | '!' | '&' => after.starts_with(|next: char| next.is_ascii_digit()),
        ':' => after.starts_with("//") || is_emoji_name(after),
        'w' | 'W' => follows("ww") && after.starts_with('.'),
        '-' => follows("gh") && after.starts_with(|next: char| next.is_ascii_digit()),
        _ => false,
    }
}

fn is_emoji_name(after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_+-".contains(c));
    rest.len() < after.len() && rest.starts_with(':')
}

/// A name as code, in which forges look for no references.
pub fn code(name: &str, limit: usize) -> String {
    let text = printable(&shortened(name.trim(), limit)).into_owned();
    // Renderers disagree about these inside a code span of a table.
    if text.is_empty() || text.contains(['`', '|', '\\', '<', '@']) || text.contains("](") {
        format!("<code>{}</code>", prose(name, limit))
    } else {
        format!("`{text}`")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_text_is_left_alone() {
        for text in ["BM_sort/8 is 5.5× slower (1.26.4 → 2.4.6).", "time: speedup 1.004×", "3e-7"] {
            assert_eq!(prose(text, 100), text);
        }
        assert_eq!(code("test_sum[100]", 100), "`test_sum[100]`");
    }

    #[test]
    fn markup_is_escaped() {
        assert_eq!(
            prose("*a* _b_ [c](d) <e> `f` a|b", 100),
            r"\*a\* \_b\_ \[c\](d) &lt;e&gt; \`f\` a&#124;b"
        );
        assert_eq!(prose("1. first", 100), r"1\. first");
        assert_eq!(prose("    - item\n", 100), r"\- item");
        assert_eq!(code("a|`b`", 100), r"<code>a&#124;\`b\`</code>");
    }

    #[test]
    fn references_are_broken_up() {
        let escaped = prose("@team #12 GH-3 https://a.example WWW.a.example :tada:", 100);
        assert_eq!(
            escaped.replace(ZERO_WIDTH_SPACE, "^"),
            r"@^team \#^12 GH-^3 https:^//a.example WWW^.a.example :^tada:"
        );
    }
}
