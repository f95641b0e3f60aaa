//! Effect files. This is a stored format: keys are added, and never change their meaning.

mod value;

use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{ArrayOfTables, Document, DocumentMut, Item, Table};

use super::loader::{beside, invalid, invalid_at};
use crate::atlas::built_in;
use crate::error::check_count;
use crate::particles::effects::Fault;
use crate::{Effect, Emitter, Error, Loader, Picture, Result, Shape};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

macro_rules! presets {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../assets/effects/", $name, ".toml")))),*]
    };
}

impl Loader<'_> {
    /// Loads an effect file, and any pictures that it names.
    ///
    /// # Errors
    /// [`Error::File`], with the line and the key at fault.
    pub fn effect(&mut self, path: impl AsRef<Path>) -> Result<Effect> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let text = loader.text(path)?;
            Effect::from_toml(&text, |name| loader.keyed_picture(&beside(path, name), None))
        })
    }
}

impl Effect {
    /// Each preset's name and file. Their position is a point on the ground, and they fit in about
    /// 320 pixels each way above it.
    pub const PRESETS: [(&str, &str); 8] =
        presets!["snow", "blizzard", "rain", "leaves", "fire", "smoke", "sparks", "fireworks"];

    /// One of the [`PRESETS`](Self::PRESETS).
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn preset(name: &str) -> Result<Self> {
        let names = Self::PRESETS.map(|(name, _)| name);
        let (_, text) = Self::PRESETS.into_iter().find(|preset| preset.0 == name).ok_or_else(|| {
            invalid(format!("no preset is called '{name}'; there are: {}", names.join(", ")))
        })?;
        Self::from_toml(text, |_| Ok(Picture::WHITE))
    }

    /// Reads the text of an effect file. `picture` is asked once for each name that is not built in.
    ///
    /// # Errors
    /// With the line and the key, if it is not TOML, has an unknown key or an impossible value, or `picture` fails.
    pub fn from_toml(text: &str, mut picture: impl FnMut(&str) -> Result<Picture>) -> Result<Self> {
        check_count("an effect file's length in bytes", text.len() as u64, 0, MAX_BYTES)?;
        let document =
            Document::parse(text).map_err(|error| at(text, error.span(), error.message().trim_end()))?;
        let tables = emitter_tables(text, &document)?;
        let in_table = |table: &Table, key: &str, problem: String| {
            at(text, table.key(key).map_or(table.span(), |key| key.span()), format!("`{key}`: {problem}"))
        };

        let mut effect = Self { emitters: Vec::new(), pictures: BTreeMap::new() };
        for table in tables {
            let mut emitter = Emitter::default();
            let mut fields = emitter.fields();
            for (key, item) in table {
                let names = fields.each_ref().map(|(name, _)| *name);
                let (_, field) = fields
                    .iter_mut()
                    .find(|(name, _)| *name == key)
                    .ok_or_else(|| in_table(table, key, unknown(key, &names)))?;
                value::read(field, item).map_err(|problem| in_table(table, key, problem))?;
            }
            let mask = (emitter.shape == Shape::Picture && !emitter.mask.is_empty())
                .then_some(("mask", &emitter.mask));
            for (key, name) in mask.into_iter().chain([("picture", &emitter.picture)]) {
                if built_in::particle(name).is_none() && !effect.pictures.contains_key(name) {
                    effect.pictures.insert(
                        name.clone(),
                        picture(name).map_err(|error| in_table(table, key, error.to_string()))?,
                    );
                }
            }
            effect.emitters.push(emitter);
        }
        effect.find_fault().map_err(|Fault { emitter, key, problem }| {
            in_table(tables.get(emitter).unwrap_or(&document), key, problem)
        })?;
        Ok(effect)
    }

    /// This effect as a file. It changes no more of `earlier`, the file's text until now, than it must,
    /// so comments and layout stay. For a new file, that is empty.
    ///
    /// # Errors
    /// If `earlier` is not TOML.
    pub fn to_toml(&self, earlier: &str) -> Result<String> {
        let mut document: DocumentMut = earlier
            .parse()
            .map_err(|error: toml_edit::TomlError| at(earlier, error.span(), error.message().trim_end()))?;
        document.entry("version").or_insert(toml_edit::value(VERSION));
        let old = document.remove("emitter").and_then(|item| item.into_array_of_tables().ok());
        let mut old = Vec::from_iter(old.into_iter().flatten().map(Some));
        let name_of = |table: &Table| table.get("name").and_then(Item::as_str).unwrap_or_default().to_owned();

        let mut tables = ArrayOfTables::new();
        for (index, emitter) in self.emitters.iter().enumerate() {
            // The table of its name; or else, if it was renamed, the one in its place.
            let by_name = old
                .iter()
                .position(|table| table.as_ref().is_some_and(|table| name_of(table) == emitter.name));
            let is_orphan =
                |table: &mut Table| self.emitters.iter().all(|other| other.name != name_of(table));
            let table = old
                .get_mut(by_name.unwrap_or(index))
                .and_then(|table| table.take_if(|table| by_name.is_some() || is_orphan(table)));
            let mut table = table.unwrap_or_default();
            table.set_position(None);
            update(&mut table, emitter.clone());
            tables.push(table);
        }
        document.insert("emitter", Item::ArrayOfTables(tables));

        let text = document.to_string().replace("\r\n", "\n");
        let text = if earlier.contains("\r\n") { text.replace('\n', "\r\n") } else { text };
        Ok(if earlier.starts_with('\u{feff}') {
            format!("\u{feff}{}", text.trim_start_matches('\u{feff}'))
        } else {
            text
        })
    }
}

fn emitter_tables<'a>(text: &str, document: &'a Document<&str>) -> Result<&'a ArrayOfTables> {
    let at_key = |key: &str, problem: String| {
        at(text, document.key(key).and_then(|key| key.span()), format!("`{key}`: {problem}"))
    };
    match document.get("version").map(Item::as_integer) {
        Some(Some(VERSION)) => {}
        Some(_) => return Err(at_key("version", format!("this release reads version {VERSION}"))),
        None => return Err(at_key("version", format!("an effect file begins with `version = {VERSION}`"))),
    }
    if let Some((key, _)) = document.iter().find(|(key, _)| !["version", "emitter"].contains(key)) {
        return Err(at_key(key, "only `version` comes before the first [[emitter]]".into()));
    }
    let tables = document.get("emitter").and_then(Item::as_array_of_tables);
    tables.ok_or_else(|| at_key("emitter", "each emitter begins with a line `[[emitter]]`".into()))
}

/// Writes each of the emitter's values that the table does not already give.
fn update(table: &mut Table, mut emitter: Emitter) {
    for ((key, field), (_, mut given)) in emitter.fields().into_iter().zip(Emitter::default().fields()) {
        let is_read = table.get(key).is_none_or(|item| value::read(&mut given, item).is_ok());
        let mut new = value::write(&field);
        if !is_read || new.to_string() != value::write(&given).to_string() {
            match table.get_mut(key).and_then(Item::as_value_mut) {
                Some(old) => {
                    *new.decor_mut() = old.decor().clone();
                    *old = new;
                }
                None => table[key] = Item::Value(new),
            }
        }
    }
}

fn unknown(key: &str, names: &[&str]) -> String {
    let nearest =
        names.iter().map(|name| (strsim::damerau_levenshtein(&key.to_lowercase(), name), name)).min();
    match nearest.filter(|(edits, _)| *edits <= 1 + key.len() / 3) {
        Some((_, name)) => format!("there is no such key; did you mean `{name}`?"),
        None => format!("there is no such key; there are: {}", names.join(", ")),
    }
}

fn at(text: &str, span: Option<std::ops::Range<usize>>, problem: impl std::fmt::Display) -> Error {
    invalid_at(text, span.map_or(0, |span| span.start), problem)
}
