//! Not written yet.

use super::context::Context;
use crate::model::Error;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: Arguments, _context: &Context) -> Result<(), Error> {
    Err(Error::new("not written yet"))
}
