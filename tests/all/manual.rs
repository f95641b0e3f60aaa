//! The manual's links lead somewhere, and its code is compiled.

use std::path::PathBuf;

fn pages() -> Vec<(PathBuf, String)> {
    let files = [".", "docs", "docs/guide"].into_iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let pages = files.map(|file| file.unwrap().path()).filter(|path| path.extension() == Some("md".as_ref()));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_link_names_a_file_and_a_heading_that_are_there() {
    for (page, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let found = String::from_utf8_lossy(
                &std::fs::read(&target).unwrap_or_else(|_| panic!("{page:?}: {link}")),
            )
            .to_lowercase();
            assert!(
                heading.is_empty()
                    || found
                        .replace(' ', "-")
                        .replace(['`', ',', '.'], "")
                        .contains(&format!("#-{heading}\n")),
                "{page:?}: {link}"
            );
        }
    }
}

#[test]
fn every_page_with_rust_in_it_is_a_doctest() {
    for (page, _) in pages()
        .iter()
        .filter(|(_, text)| text.lines().any(|line| line == "```rust" || line == "```rust,no_run"))
    {
        let name = page.strip_prefix(".").unwrap_or(page).to_string_lossy().replace('\\', "/");
        assert!(include_str!("../../src/lib.rs").contains(&format!("include_str!(\"../{name}\")")), "{name}");
    }
}

#[test]
fn every_listing_is_in_the_file_that_it_is_from() {
    let unindented = |text: &str| Vec::from_iter(text.lines().map(str::trim)).join("\n");
    let mut listings = 0;
    for (page, text) in pages() {
        for listing in unindented(&text).split("\nFrom [`").skip(1) {
            let (file, rest) = listing.split_once('`').unwrap();
            let (_, code) = rest.split("```").nth(1).unwrap().split_once('\n').unwrap();
            let source = unindented(&std::fs::read_to_string(file).unwrap()) + "\n";
            assert!(source.contains(code), "{page:?} has, and {file} has not:\n{code}");
            listings += 1;
        }
    }
    assert!(listings > 0);
}
