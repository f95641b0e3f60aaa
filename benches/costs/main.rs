//! Measures the tables in `docs/guide/`.
//!
//! `cargo bench --bench costs [-- TEXT…]` runs the tables whose names contain any `TEXT`.

mod library;
mod plain;
mod table;

use anyhow::Result;

type Table = fn() -> Result<()>;

fn main() -> Result<()> {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let tables: [(_, Table); _] = [
        ("a frame", library::frame),
        ("instancing", plain::instancing),
        ("instancing, retained", library::retained),
        ("atlas", plain::atlas),
        ("atlas, uploads", library::uploads),
        ("simulation", library::simulation),
        ("splatting", library::splatting),
        ("settling", library::settling),
    ];
    for (name, print) in tables {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            println!("\n## {name}\n");
            print()?;
        }
    }
    Ok(())
}
