//! Not written yet.
use crate::model::{Error, Settings};
pub const FILE_NAME: &str = "perfpress.toml";
pub const STARTER: &str = "";
#[derive(Default)]
pub struct Config {
    pub settings: Settings,
}
impl Config {
    pub fn find(_: &clap::ArgMatches) -> Result<Self, Error> {
        Ok(Self::default())
    }
    pub fn as_defaults(&self, _: &clap::ArgMatches) -> Option<clap::Command> {
        None
    }
}
