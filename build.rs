//! Links the program at a fixed address, where that is what makes it start quickly.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Typst brings 200,000 addresses, and relocating them at each start takes longer than a small `check`.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("-linux-gnu")) {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}
