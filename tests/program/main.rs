//! The program as its users run it. One binary, since each links the whole of Typst.

mod architecture;
mod budgets;
mod commands;
mod dimensions;
mod explain;
mod figures;
mod following;
mod harnesses;
mod history;
mod inputs;
mod library;
mod packaging;
mod pdf;
mod released;
mod rocfft;
mod support;
mod verdicts;
