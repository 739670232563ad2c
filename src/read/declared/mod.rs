//! Readers that are declared and not programmed: the user's `[[readers]]`, and the built-in tools.
//!
//! A `reader` takes a file's records from `patterns`, from JSON `documents` or from its own tables, and may pass them
//! through a `jq` program. Their fields then get roles as any table's do, unless they are `measurements` already.

mod configured;
mod declaration;
mod documents;
mod jq;
mod measurements;
mod patterns;
mod reader;
mod tools;
mod values;

pub use configured::{CONFIGURED, Readers};
pub use declaration::KEYS;
pub use jq::{WORKER_ARGUMENT, serve};
pub use tools::{TOOLS, is_tool, may_be_of_tool};
