//! The body of the page as it is written. All text goes in through [`Text`], and so stays text.

use std::fmt::{self, Write};

use quick_xml::escape::escape;

use crate::model::display::{counted, printable};

/// Shows a string as HTML text or as a quoted attribute's value.
pub struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&escape(printable(self.0)))
    }
}

/// Markup in the making, with the sections that it has.
#[derive(Default)]
pub struct Page {
    html: String,
    /// Each one's anchor and heading.
    sections: Vec<(&'static str, &'static str)>,
}

impl Page {
    /// Adds markup, in which any of the user's text is already a [`Text`].
    pub fn markup(&mut self, markup: impl fmt::Display) {
        // Writing to a string cannot fail.
        let _ = write!(self.html, "{markup}");
    }

    /// Adds an element that holds only text. Its class may be empty.
    pub fn element(&mut self, tag: &str, class: &str, text: &str) {
        match class {
            "" => self.markup(format_args!("<{tag}>{}</{tag}>", Text(text))),
            _ => self.markup(format_args!("<{tag} class=\"{class}\">{}</{tag}>", Text(text))),
        }
    }

    /// Adds a message, with what stands between backticks as code.
    pub fn message(&mut self, text: &str) {
        if !text.matches('`').count().is_multiple_of(2) {
            return self.markup(Text(text));
        }
        for (at, part) in text.split('`').enumerate() {
            if at % 2 == 0 { self.markup(Text(part)) } else { self.element("code", "", part) }
        }
    }

    /// Says how many things a limit kept off the page, if any.
    pub fn left_out(&mut self, number: usize, noun: &str) {
        if number > 0 {
            let more = counted(number, &format!("more {noun}"));
            self.element(
                "p",
                "aside",
                &format!("Left out: {more}. --all-cases shows them, and the JSON has them."),
            );
        }
    }

    /// Adds a section, unless `write` finds nothing to put in it.
    pub fn section(&mut self, anchor: &'static str, heading: &'static str, write: impl FnOnce(&mut Self)) {
        let start = self.html.len();
        self.markup(format_args!("<section id=\"{anchor}\">\n<h2>{heading}</h2>\n"));
        let empty = self.html.len();
        write(self);
        if self.html.len() == empty {
            self.html.truncate(start);
        } else {
            self.markup("</section>\n");
            self.sections.push((anchor, heading));
        }
    }

    /// The body, under a bar with links to the sections and the filter, which the script reveals.
    pub fn finish(self) -> String {
        let link = |(anchor, heading): &(&str, &str)| format!("<a href=\"#{anchor}\">{heading}</a>");
        format!(
            "<nav><div class=\"links\"><a href=\"#summary\">Summary</a>{}</div>\
             <input id=\"filter\" type=\"search\" placeholder=\"Filter cases\" aria-label=\"Filter cases\" hidden>\
             </nav>\n<main>\n{}</main>\n",
            self.sections.iter().map(link).collect::<String>(),
            self.html
        )
    }
}
