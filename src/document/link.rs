//! Links to the commits of the repository that was measured.

use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::context::Context;

/// Some words of a fact or of a row, and where they lead.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    pub text: String,
    /// It has no space, quote, bracket or backslash, so no output needs to escape it.
    pub url: String,
}

impl Link {
    /// What stands before and after its words in a text, if they are there.
    pub fn split<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        text.split_once(&self.text)
    }
}

impl Context<'_> {
    /// The link for a commit, or for a range such as `1a2b3c4..5d6e7f8`, if `--repo-url` was given.
    pub fn commit_link(&self, commits: &str) -> Option<Link> {
        self.presentation.repository.as_ref()?.link(commits)
    }
}

/// The address below which a repository has its pages `commit/` and `compare/`.
#[derive(Clone, Debug)]
pub struct Repository(String);

impl Repository {
    fn link(&self, commits: &str) -> Option<Link> {
        // Results can call anything a commit, and a link must not lead out of the repository.
        let is_revision = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphanumeric())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || "._-+/".contains(c))
                && !name.contains("..")
        };
        let page = match commits.split_once("..") {
            Some((from, to)) if is_revision(from) && is_revision(to) => format!("compare/{from}...{to}"),
            None if is_revision(commits) => format!("commit/{commits}"),
            _ => return None,
        };
        Some(Link { text: commits.into(), url: format!("{}/{page}", self.0) })
    }
}

/// Takes a web address or one that `git remote get-url` prints. Credentials are dropped, since reports are passed on.
impl FromStr for Repository {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
            let web = r"(?<scheme>https?)://(?:[^/]*@)?(?<site>[\w.-]+(?::\d+)?)/";
            let ssh = r"(?:ssh|git)://(?:[^/]*@)?(?<ssh>[\w.-]+)(?::\d+)?/|[\w.-]+@(?<scp>[\w.-]+):/?";
            Regex::new(&format!(r"^(?:{web}|{ssh})(?<path>[\w.%+/-]+?)(?:\.git)?/*$"))
                .expect("the pattern is valid")
        });
        let parts = (ADDRESS.captures(text.trim()))
            .ok_or("expected a repository's address, such as https://github.com/OWNER/NAME")?;
        let part = |name| parts.name(name).map(|found| found.as_str());
        let host = ["site", "ssh", "scp"].into_iter().find_map(part).unwrap_or_default();
        let (scheme, path) = (part("scheme").unwrap_or("https"), &parts["path"]);
        // GitLab's pages are below `/-`.
        let below = if host.contains("gitlab") && !path.ends_with("/-") { "/-" } else { "" };
        Ok(Self(format!("{scheme}://{host}/{path}{below}")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn url(repository: &str, commits: &str) -> Option<String> {
        Some(repository.parse::<Repository>().unwrap().link(commits)?.url)
    }

    #[test]
    fn every_form_of_a_remote_leads_to_the_same_page() {
        for remote in [
            "https://github.com/o/r",
            "https://github.com/o/r.git/",
            "https://job:secret@github.com/o/r.git",
            "git@github.com:o/r.git",
            "ssh://git@github.com:22/o/r",
        ] {
            assert_eq!(url(remote, "a1..b2").unwrap(), "https://github.com/o/r/compare/a1...b2", "{remote}");
        }
    }

    #[test]
    fn gitlab_is_known_by_its_name_or_by_a_closing_dash() {
        assert_eq!(
            url("https://gitlab.com/a/b/c", "v1.2").unwrap(),
            "https://gitlab.com/a/b/c/-/commit/v1.2"
        );
        assert_eq!(
            url("http://git.example:81/a/-/", "a..b").unwrap(),
            "http://git.example:81/a/-/compare/a...b"
        );
    }

    #[test]
    fn what_is_no_address_or_no_revision_gives_no_link() {
        for text in
            ["", "o/r", "javascript:alert(1)", "https://github.com", "https://h/a)b", "https://h/a\"b"]
        {
            assert!(text.parse::<Repository>().is_err(), "{text}");
        }
        for commits in ["", "a b", "a/../../b", "a..", "a1 (dirty)", "a..b..c"] {
            assert_eq!(url("https://github.com/o/r", commits), None, "{commits}");
        }
    }
}
