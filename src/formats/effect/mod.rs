//! Effect files. This is a stored format: every file that has ever opened must go on opening.

mod compare;
#[cfg(feature = "tools")]
mod encoding;
#[cfg(feature = "tools")]
mod merge;
mod save;
mod splice;
mod value;

use std::collections::BTreeMap;
use std::path::Path;

use toml_edit::{ArrayOfTables, Document, Item, Table};

use super::loader::{beside, invalid, invalid_at};
use crate::atlas::built_in;
use crate::effects::Fault;
use crate::error::check_count;
use crate::{Effect, Emitter, Error, Loader, Picture, Result, Shape, WarningKind};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

macro_rules! presets {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../assets/effects/", $name, ".toml")))),*]
    };
}

impl Loader<'_> {
    /// Loads an effect file, and any pictures that it names. A value that could mean two things is
    /// one of its [warnings](Self::warnings).
    ///
    /// # Errors
    /// [`Error::File`], with the line and the key at fault.
    pub fn effect(&mut self, path: impl AsRef<Path>) -> Result<Effect> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let text = loader.text(path)?;
            let effect = Effect::from_toml(&text, |name| loader.picture(beside(path, name)))?;
            for doubt in doubts(&text, &effect)? {
                loader.warn(path, WarningKind::BadValue, doubt.to_string());
            }
            Ok(effect)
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
        let document = parse(text)?;
        let tables = emitter_tables(text, &document)?;
        let mut effect = Self { emitters: Vec::new(), pictures: BTreeMap::new() };
        for table in tables {
            let emitter = read_emitter(text, table)?;
            let mask = (emitter.shape == Shape::Picture).then_some(("mask", &emitter.mask));
            for (key, name) in mask.into_iter().chain([("picture", &emitter.picture)]) {
                if !name.is_empty()
                    && built_in::particle(name).is_none()
                    && !effect.pictures.contains_key(name)
                {
                    effect.pictures.insert(
                        name.clone(),
                        picture(name).map_err(|error| at_key(text, table, key, with_hint(name, &error)))?,
                    );
                }
            }
            effect.emitters.push(emitter);
        }
        effect.find_fault().map_err(|Fault { emitter, key, problem }| {
            at_key(text, tables.get(emitter).unwrap_or(&document), key, problem)
        })?;
        Ok(effect)
    }
}

fn parse(text: &str) -> Result<Document<&str>> {
    check_count("an effect file's length in bytes", text.len() as u64, 0, MAX_BYTES)?;
    Document::parse(text).map_err(|error| at(text, error.span(), error.message().trim_end()))
}

fn emitter_tables<'a>(text: &str, document: &'a Document<&str>) -> Result<&'a ArrayOfTables> {
    let refuse = |key: &str, problem: &str| Err(at_key(text, document, key, problem));
    match document.get("version").map(Item::as_integer) {
        Some(Some(VERSION)) => {}
        Some(_) => return refuse("version", &format!("this release reads version {VERSION}")),
        None => return refuse("version", &format!("an effect file begins with `version = {VERSION}`")),
    }
    if let Some((key, _)) = document.iter().find(|(key, _)| !["version", "emitter"].contains(key)) {
        return refuse(key, "only `version` comes before the first [[emitter]]");
    }
    let tables = document.get("emitter").and_then(Item::as_array_of_tables);
    tables.map_or_else(|| refuse("emitter", "each emitter begins with a line `[[emitter]]`"), Ok)
}

fn read_emitter(text: &str, table: &Table) -> Result<Emitter> {
    let mut emitter = Emitter::default();
    let mut fields = emitter.fields();
    let names = fields.each_ref().map(|(name, _)| *name);
    for (key, item) in table {
        let (_, field) = fields
            .iter_mut()
            .find(|(name, _)| *name == key)
            .ok_or_else(|| at_key(text, table, key, unknown(key, &names)))?;
        value::read(key, field, item).map_err(|problem| at_key(text, table, key, problem))?;
    }
    Ok(emitter)
}

/// Where the file that `effect` was read from gives one number for a pair, and may have meant one axis.
fn doubts(text: &str, effect: &Effect) -> Result<Vec<Error>> {
    let (document, mut doubts) = (parse(text)?, Vec::new());
    for (table, emitter) in emitter_tables(text, &document)?.iter().zip(&effect.emitters) {
        // Each key, its number, and what an unused axis has.
        let mut pairs = vec![
            ("offset", emitter.offset.x, 0.0),
            ("attractor", emitter.attractor.x, 0.0),
            ("frames", emitter.frames.x as f32, 1.0),
        ];
        pairs.extend((emitter.shape == Shape::Line).then_some(("extent", emitter.extent.x, 0.0)));
        for (key, one, unused) in pairs {
            if one != unused && table.get(key).is_some_and(|item| !item.is_array()) {
                let doubt = format!(
                    "{one} is read as [{one}, {one}]; write that, or [{one}, {unused}] or [{unused}, {one}]"
                );
                doubts.push(at_key(text, table, key, doubt));
            }
        }
    }
    Ok(doubts)
}

fn unknown(key: &str, names: &[&str]) -> String {
    let nearest =
        names.iter().map(|name| (strsim::damerau_levenshtein(&key.to_lowercase(), name), name)).min();
    match nearest.filter(|(edits, _)| *edits <= 1 + key.len() / 3) {
        Some((_, name)) => format!("there is no such key; did you mean `{name}`?"),
        None => format!("there is no such key; there are: {}", names.join(", ")),
    }
}

/// A name with no extension was more likely meant to be built in.
fn with_hint(name: &str, error: &Error) -> String {
    if name.contains('.') {
        return error.to_string();
    }
    format!("{error}; a built-in picture is {}", built_in::PARTICLE_NAMES)
}

fn at_key(text: &str, table: &Table, key: &str, problem: impl std::fmt::Display) -> Error {
    at(text, table.key(key).map_or(table.span(), |key| key.span()), format!("`{key}`: {problem}"))
}

fn at(text: &str, span: Option<std::ops::Range<usize>>, problem: impl std::fmt::Display) -> Error {
    invalid_at(text, span.map_or(0, |span| span.start), problem)
}
