//! The kerning of a font's pairs of glyphs.

use rustc_hash::FxHashMap;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

pub struct Kerning<'a> {
    /// The subtables of each lookup of the `kern` feature.
    lookups: Vec<Vec<PairAdjustment<'a>>>,
    known: FxHashMap<(GlyphId, GlyphId), i16>,
}

impl<'a> Kerning<'a> {
    pub fn of(face: &Face<'a>) -> Self {
        let lookups = face.tables().gpos.and_then(|table| {
            let feature = table.features.into_iter().find(|it| it.tag == Tag::from_bytes(b"kern"))?;
            let lookups = feature.lookup_indices.into_iter().filter_map(|at| table.lookups.get(at));
            let pairs = |subtable| if let PositioningSubtable::Pair(it) = subtable { Some(it) } else { None };
            Some(lookups.map(|lookup| lookup.subtables.into_iter().filter_map(pairs).collect()).collect())
        });
        Self { lookups: lookups.unwrap_or_default(), known: FxHashMap::default() }
    }

    /// What is added to the first glyph's advance, in the font's units.
    pub fn between(&mut self, first: GlyphId, second: GlyphId) -> i16 {
        let in_subtable = |subtable: &PairAdjustment| {
            let at = subtable.coverage().get(first)?;
            let (values, _) = match subtable {
                PairAdjustment::Format1 { sets, .. } => sets.get(at)?.get(second)?,
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(first), classes.1.get(second)))?
                }
            };
            Some(values.x_advance)
        };
        let look_up = || self.lookups.iter().filter_map(|lookup| lookup.iter().find_map(in_subtable)).sum();
        *self.known.entry((first, second)).or_insert_with(look_up)
    }
}
