//! Writes an effect into the text of its file, changing only what differs.

use std::ops::Range;

use toml_edit::{Document, Item, Table};

use super::compare::{self, Spelling};
use super::splice::{self, Piece, Splicer};
use super::{VERSION, at_key, parse, value};
use crate::formats::loader::invalid;
use crate::{Effect, Emitter, Result};

impl Effect {
    /// This effect as a file. Of `earlier`, the file's text until now, it changes only the values and
    /// emitters that differ, so comments, spellings and line ends stay. For a new file, that is empty.
    ///
    /// # Errors
    /// If `earlier` is not TOML, or its emitters are not `[[emitter]]` tables.
    pub fn to_toml(&self, earlier: &str) -> Result<String> {
        let origins = compare::origins(&known_values(earlier)?, &self.emitters);
        Ok(splice::join(earlier, &rewrite(earlier, &self.emitters, &origins)?))
    }
}

/// `text` with `emitters` for its own. `origins` has the table that each was read from, if any.
pub(super) fn rewrite(text: &str, emitters: &[Emitter], origins: &[Option<usize>]) -> Result<Vec<Piece>> {
    let document = parse(text)?;
    let tables = tables(text, &document)?;
    let body = text.len() - text.trim_start_matches('\u{feff}').len();
    let mut file = Splicer::new(text, 0);
    if !document.contains_key("version") {
        file.replace(body..body, format!("version = {VERSION}{}", newline_near(text, body)));
    }

    // The tables that stay trade places if their emitters have. New ones come before the next of those.
    let mut waiting = emitters.iter().zip(origins);
    for (index, table) in tables.iter().enumerate() {
        let span = extent(text, table);
        if !origins.contains(&Some(index)) {
            // It takes the blank lines above it, and leaves the line above those whole.
            let above = text[..span.start].trim_end().len();
            let start = above + text[above..span.start].find(['\r', '\n']).unwrap_or(0);
            file.replace_with(start..span.end, []);
            continue;
        }
        let (mut pieces, newline) = (Vec::new(), newline_near(text, span.start));
        for (emitter, origin) in waiting.by_ref() {
            if let Some(origin) = origin {
                pieces.extend(rewrite_table(text, tables[*origin], emitter));
                break;
            }
            pieces.push(Piece::New(new_table(emitter, newline) + newline + newline));
        }
        file.replace_with(span, pieces);
    }
    let (end, newline) = (text.len(), newline_near(text, text.len()));
    for (emitter, _) in waiting {
        let table = new_table(emitter, newline);
        let is_ended = text.ends_with('\n') || end == body;
        file.replace(
            end..end,
            if is_ended { [newline, &table, newline] } else { [newline, newline, &table] }.concat(),
        );
    }

    let pieces = file.finish(end);
    let reads_back = known_values(&splice::join(text, &pieces))
        .is_ok_and(|written| written.iter().map(Spelling::of).eq(emitters.iter().map(Spelling::of)));
    reads_back
        .then_some(pieces)
        .ok_or_else(|| invalid("the file's layout cannot take these edits; make them by hand"))
}

fn tables<'a>(text: &str, document: &'a Document<&str>) -> Result<Vec<&'a Table>> {
    match document.get("emitter") {
        None => Ok(Vec::new()),
        Some(Item::ArrayOfTables(tables)) => Ok(tables.iter().collect()),
        Some(_) => Err(at_key(text, document, "emitter", "each emitter begins with a line `[[emitter]]`")),
    }
}

/// The emitters of `text`, without the keys that are unknown or wrong.
fn known_values(text: &str) -> Result<Vec<Emitter>> {
    let read = |table: &Table| {
        let mut emitter = Emitter::default();
        for (key, mut field) in emitter.fields() {
            table.get(key).and_then(Item::as_value).and_then(|given| value::set(key, &mut field, given));
        }
        emitter
    };
    Ok(tables(text, &parse(text)?)?.into_iter().map(read).collect())
}

fn rewrite_table(text: &str, table: &Table, emitter: &Emitter) -> Vec<Piece> {
    let span = extent(text, table);
    let last_key = table.iter().last().and_then(|(key, _)| table.key(key)?.span());
    let indent = last_key.map_or("", |key| &text[line_start(text, key.start)..key.start]);
    let (mut changes, mut additions) = (Vec::new(), String::new());
    for ((key, field), (_, mut given)) in
        emitter.clone().fields().into_iter().zip(Emitter::default().fields())
    {
        let (old, forms) = (table.get(key).and_then(Item::as_value), value::forms(key, &field));
        let is_read = old.is_none_or(|old| value::set(key, &mut given, old).is_some());
        if !is_read || forms[0].to_string() != value::forms(key, &given)[0].to_string() {
            match old {
                Some(old) => changes.push((old, forms)),
                None => additions += &format!("{}{indent}{key} = {}", newline_near(text, span.end), forms[0]),
            }
        }
    }
    changes.sort_by_key(|(old, _)| splice::span(old).start);
    let mut splicer = Splicer::new(text, span.start);
    changes.iter().for_each(|(old, forms)| splicer.set_value(old, forms));
    splicer.replace(span.end..span.end, additions);
    splicer.finish(span.end)
}

fn new_table(emitter: &Emitter, newline: &str) -> String {
    let (Spelling(values), Spelling(defaults)) = (Spelling::of(emitter), Spelling::of(&Emitter::default()));
    let keys = Emitter::default().fields().map(|(key, _)| key);
    let lines = keys.iter().zip(values).zip(defaults).filter(|((_, value), default)| value != default);
    lines.fold("[[emitter]]".into(), |table, ((key, value), _)| format!("{table}{newline}{key} = {value}"))
}

/// From the comments that head a table to the end of its last value's line, without the line break.
fn extent(text: &str, table: &Table) -> Range<usize> {
    let header = table.span().expect("a parsed table has a span");
    let last =
        table.get_values().iter().map(|(_, value)| splice::span(value).end).max().unwrap_or(header.end);
    let end = text[last..].find(['\r', '\n']).map_or(text.len(), |length| last + length);

    // Comments that also touch the line above them may be about that one.
    let mut start = line_start(text, header.start);
    for line in text[..start].split_inclusive('\n').rev() {
        match line.trim_start().chars().next() {
            Some('#') => start -= line.len(),
            Some(_) => break,
            None => return start..end,
        }
    }
    line_start(text, header.start)..end
}

/// Where the blanks that lead up to `at` begin.
fn line_start(text: &str, at: usize) -> usize {
    text[..at].trim_end_matches([' ', '\t']).len()
}

/// The line break of the line that `at` is on, or else of the one before.
fn newline_near(text: &str, at: usize) -> &'static str {
    let found = text[at..].find('\n').map(|length| at + length).or_else(|| text.rfind('\n'));
    if found.is_some_and(|found| text[..found].ends_with('\r')) { "\r\n" } else { "\n" }
}
