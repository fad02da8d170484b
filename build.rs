//! Embedding macros notice a changed file but not a new one.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    // A debug build reads this folder when it runs.
    if std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        println!("cargo::rerun-if-changed=static");
    }
}
