//! One file for each syntax, from text to tables.

pub mod beside_harness;
mod blocks;
pub mod delimited;
pub mod drawn;
mod header;
pub mod json;
pub mod labelled;
mod lined_up;
mod nested;
mod outline;
mod printed;
mod printed_line;
mod printed_records;
mod spaced;
mod subjects;
mod summary_rows;
mod title;
mod transposed;
mod unitless;
mod unread;
pub mod workbook;
