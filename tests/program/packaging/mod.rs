//! The GitHub Action, the release's archive and the workflows.
#![cfg(unix)]

mod action;
mod workflows;
