//! Moves a PDF's small objects into compressed object streams (ISO 32000-1, 7.5.7 and 7.5.8).
//!
//! Typst writes them plain, and the tags for screen readers, an object for each table cell, are then half the file.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use memchr::memmem;

use crate::order::Sort;

/// A viewer inflates a whole stream to read one object.
const OBJECTS_PER_STREAM: usize = 500;

/// Where an object is, as a cross-reference stream says it.
#[derive(Clone, Copy)]
enum Place {
    Free,
    Offset(usize),
    Packed { stream: usize, index: usize },
}

/// The same document in fewer bytes. A file that is not laid out as Typst's are is returned as it is.
pub fn packed(pdf: Vec<u8>) -> Vec<u8> {
    Parts::of(&pdf).and_then(|parts| parts.write()).unwrap_or(pdf)
}

struct Parts<'a> {
    header: &'a [u8],
    /// Each one's number, and what stands between `obj` and `endobj`.
    objects: Vec<(usize, &'a [u8])>,
    /// One more than the highest number.
    size: usize,
    /// The trailer's entries, but for its size.
    trailer: &'a str,
}

impl<'a> Parts<'a> {
    fn of(pdf: &'a [u8]) -> Option<Self> {
        let start = memmem::rfind(pdf, b"\nxref\n")?;
        let (table, trailer) = str::from_utf8(&pdf[start..]).ok()?.split_once("trailer")?;
        let entries = Vec::from_iter(table.trim().lines().skip(2));
        let in_use = entries.iter().enumerate().filter(|(_, entry)| entry.trim_end().ends_with('n'));
        let mut offsets: Vec<(usize, usize)> = in_use
            .map(|(number, entry)| Some((entry.get(..10)?.parse().ok()?, number)))
            .collect::<Option<_>>()?;
        offsets.order_by(Ord::cmp);

        let ends = offsets.iter().skip(1).map(|next| next.0).chain([start]);
        let object = |(&(offset, number), end): (&(usize, usize), usize)| {
            let whole = pdf.get(offset..end)?.trim_ascii_end();
            let body = whole.strip_prefix(format!("{number} 0 obj").as_bytes())?.strip_suffix(b"endobj")?;
            Some((number, body.trim_ascii()))
        };
        let size = entries.len();
        Some(Self {
            header: pdf.get(..offsets.first()?.0)?,
            objects: offsets.iter().zip(ends).map(object).collect::<Option<_>>()?,
            size,
            trailer: trailer.trim().strip_prefix(&format!("<</Size {size}"))?.rsplit_once(">>")?.0,
        })
    }

    fn write(&self) -> Option<Vec<u8>> {
        let (mut pdf, mut places) = (self.header.to_vec(), vec![Place::Free; self.size]);
        let (streams, others): (Vec<_>, Vec<_>) =
            self.objects.iter().copied().partition(|(_, body)| body.ends_with(b"endstream"));
        for (number, body) in streams {
            places[number] = push_object(&mut pdf, number, body);
        }
        for chunk in others.chunks(OBJECTS_PER_STREAM) {
            let (stream, mut contents, mut bodies) = (places.len(), String::new(), Vec::new());
            for (index, &(number, body)) in chunk.iter().enumerate() {
                places[number] = Place::Packed { stream, index };
                contents += &format!("{number} {} ", bodies.len());
                bodies.extend_from_slice(body);
                bodies.push(b'\n');
            }
            let entries = format!("/Type/ObjStm/N {}/First {}", chunk.len(), contents.len());
            let body = compressed(&entries, &[contents.as_bytes(), &bodies].concat())?;
            places.push(push_object(&mut pdf, stream, &body));
        }

        let (number, start) = (places.len(), pdf.len());
        places.push(Place::Offset(start));
        let table = places.into_iter().map(Place::bytes).collect::<Option<Vec<_>>>()?.concat();
        let entries = format!("/Type/XRef/W[1 4 2]/Size {}{}", number + 1, self.trailer);
        push_object(&mut pdf, number, &compressed(&entries, &table)?);
        pdf.extend(format!("startxref\n{start}\n%%EOF").bytes());
        Some(pdf)
    }
}

impl Place {
    fn bytes(self) -> Option<[u8; 7]> {
        let (kind, first, second) = match self {
            Self::Free => (0, 0, u16::MAX),
            Self::Offset(offset) => (1, offset, 0),
            Self::Packed { stream, index } => (2, stream, index.try_into().ok()?),
        };
        let ([a, b, c, d], [e, f]) = (u32::try_from(first).ok()?.to_be_bytes(), second.to_be_bytes());
        Some([kind, a, b, c, d, e, f])
    }
}

fn push_object(pdf: &mut Vec<u8>, number: usize, body: &[u8]) -> Place {
    let place = Place::Offset(pdf.len());
    [format!("{number} 0 obj\n").as_bytes(), body, b"\nendobj\n"]
        .iter()
        .for_each(|it| pdf.extend_from_slice(it));
    place
}

/// A stream, whose dictionary also has these entries.
fn compressed(entries: &str, data: &[u8]) -> Option<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    encoder.write_all(data).ok()?;
    let data = encoder.finish().ok()?;
    let head = format!("<<{entries}/Filter/FlateDecode/Length {}>>\nstream\n", data.len());
    Some([head.as_bytes(), &data, b"\nendstream"].concat())
}
