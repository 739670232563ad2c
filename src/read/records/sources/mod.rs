//! One file for each syntax, from text to tables.

pub mod beside_harness;
mod blocks;
pub mod delimited;
pub mod drawn;
mod grouped_rows;
pub mod headed_runs;
mod header;
mod joined_columns;
pub mod json;
pub mod labelled;
mod lined_up;
mod nested;
mod outline;
mod printed;
mod printed_line;
mod printed_records;
pub mod settings;
mod spaced;
mod subjects;
mod summary_rows;
mod tidy;
mod title;
mod transposed;
mod unitless;
mod unread;
mod winners;
pub mod workbook;
