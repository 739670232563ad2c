//! The built-in Typst templates.

macro_rules! templates {
    ($($name:literal)*) => {
        &[$((concat!($name, ".typ"), include_str!(concat!("../../templates/", $name, ".typ")))),*]
    };
}

/// Each file's name and text.
pub static TEMPLATES: &[(&str, &str)] = templates![
    "report" "theme" "common" "links" "tables" "blocks" "grid" "summary" "contents" "regressions" "history" "causes" "specs" "sign-off"
    "groups" "quality" "models" "method" "appendix" "prose" "commentary"
];
