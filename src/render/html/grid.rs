//! The cells of a matrix, as a table of links.

use maud::{Markup, html};

use crate::document::{Grid, Tile};

pub fn grid(grid: &Grid) -> Markup {
    html! {
        figure {
            figcaption { (grid.title) " " span.aside { (grid.legend) } }
            .scroll tabindex="0" { table.matrix {
                @if !grid.columns.is_empty() {
                    thead { tr { td {} @for head in &grid.columns { th scope="col" { (head) } } } }
                }
                tbody { @for row in &grid.rows { tr {
                    @if let Some(head) = &row.head { th scope="row" { (head) } }
                    @for it in &row.tiles { @if let Some(it) = it { (tile(it)) } @else { td.aside { "not run" } } }
                } } }
            } }
        }
    }
}

fn tile(tile: &Tile) -> Markup {
    html! {
        td.tile.(tile.tone.word()) { a href={ "#" (tile.anchor) } {
            @if let Some(name) = &tile.name { span.platform { (name) } }
            span { b { (tile.word) } " " (tile.geomean.as_deref().unwrap_or_default()) }
            span { (tile.counts) }
            @if let Some(note) = &tile.note { span.aside { (note) } }
        } }
    }
}
