//! One file for each syntax, from text to tables.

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
mod title;
mod transposed;
mod unread;
pub mod workbook;
