//! A mail for `sendmail -t`: the decision as its subject, the summary as text and as HTML, and the PDF attached.

mod html;
mod text;

use mail_builder::headers::address::Address;
use mail_builder::headers::content_type::ContentType;
use mail_builder::headers::date::Date;
use mail_builder::headers::message_id::MessageId;
use mail_builder::headers::raw::Raw;
use mail_builder::headers::text::Text;
use mail_builder::mime::MimePart;
use sha2::{Digest, Sha256};

use crate::display::{capitalised, printable, shortened};
use crate::document::{Block, Document, Mailbox, Presentation};

/// The most warnings above the tables. The PDF has them all.
const MOST_CAUTIONS: usize = 10;

/// The whole message. The same arguments give the same bytes.
pub fn render(document: &Document, look: &Presentation, pdf: Option<Vec<u8>>) -> Vec<u8> {
    let footer = footer(document, pdf.is_some());
    let (subject, text, html) =
        (subject(document), text::render(document, &footer), html::render(document, &footer));
    // It stands in for the random parts of a message. No text can hold its own digest, so the boundaries are safe.
    let digest = Sha256::new()
        .chain_update(format!("{subject}{text}{html}{:?}{:?}", look.date, look.mail_to))
        .chain_update(pdf.as_deref().unwrap_or_default());
    let id = hex::encode(&digest.finalize()[..16]);
    let multipart = |kind: &str, parts: Vec<MimePart<'static>>| {
        let boundary = format!("{kind}-{id}");
        MimePart::new(ContentType::new(format!("multipart/{kind}")).attribute("boundary", boundary), parts)
    };

    let mut message =
        multipart("alternative", vec![MimePart::new("text/plain", text), MimePart::new("text/html", html)]);
    if let Some(pdf) = pdf {
        message =
            multipart("mixed", vec![message, MimePart::new("application/pdf", pdf).attachment("report.pdf")]);
    }
    // Not through `MessageBuilder`, which reads the clock where there is no date.
    let headers = [
        ("From", look.mail_from.as_ref().map(|sender| address(sender).into())),
        (
            "To",
            (!look.mail_to.is_empty())
                .then(|| Address::new_list(look.mail_to.iter().map(address).collect()).into()),
        ),
        ("Subject", Some(Text::new(subject).into())),
        ("Date", look.date.map(|date| Date::new(date).into())),
        ("Message-ID", Some(MessageId::new(format!("{id}@perfpress.invalid")).into())),
        // So that nobody's absence is answered.
        ("Auto-Submitted", Some(Raw::new("auto-generated").into())),
        ("MIME-Version", Some(Raw::new("1.0").into())),
    ];
    message.headers.splice(..0, headers.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
    let mut bytes = Vec::new();
    message.write_part(&mut bytes);
    // Without `-i`, sendmail ends the message at a line of one dot. The footer is not ASCII, so both texts are
    // in base64, which has no dots, or quoted-printable, which can spell one out.
    String::from_utf8_lossy(&bytes).replace("\n.\r", "\n=2E\r").into()
}

fn address(mailbox: &Mailbox) -> Address<'static> {
    Address::new_address(mailbox.name.clone(), mailbox.address.clone())
}

/// `Fail: 3 benchmarks regressed (Nightly performance)`. A mail filter can rely on the first word.
fn subject(document: &Document) -> String {
    let summary = &document.summary;
    let what = shortened(document.title.as_ref().unwrap_or(&summary.subject), 80);
    let subject = match &summary.gate {
        // Only a ranking has blocks and no gate.
        None if !summary.blocks.is_empty() => {
            format!("Report: {} ({what})", shortened(&summary.banner.headline, 120))
        }
        None => format!("Report: {what}"),
        Some(gate) => {
            let decision = capitalised(gate.decision.into());
            match gate.reasons.first() {
                Some(reason) => format!("{decision}: {} ({what})", shortened(reason, 120)),
                // Regressions that are not yet fixed pass the check, but must not go unread.
                None if summary.banner.tone.is_worse() => {
                    format!("{decision}: but {} ({what})", summary.banner.headline.to_lowercase())
                }
                None => format!("{decision}: {what}"),
            }
        }
    };
    // A mail program would decode what looks like an encoded word.
    printable(&subject).replace("=?", "= ?")
}

fn footer(document: &Document, has_pdf: bool) -> String {
    let rest = if has_pdf { "The whole report is attached." } else { "This build writes no PDF." };
    format!("perfpress {} · {rest}", document.version)
}

/// The summary's blocks, and those of each section that is not mere evidence.
fn leading(document: &Document) -> impl Iterator<Item = &[Block]> {
    let sections = document.sections.iter().filter(|section| !section.is_detail);
    [&document.summary.blocks[..]].into_iter().chain(sections.map(|section| &section.blocks[..]))
}
