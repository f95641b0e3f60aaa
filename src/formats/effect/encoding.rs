//! Saves into a file's own bytes, which need not be UTF-8.

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::compare::Spelling;
use super::splice::Piece;
use super::{emitter_tables, parse, read_emitter, save};
use crate::formats::loader::invalid;
use crate::{Effect, Emitter, Result};

impl Effect {
    /// `file` with this effect's emitters. `origins` has the one of `loaded` that each was, if any.
    /// It is refused unless the file still holds `loaded`.
    pub(crate) fn save_into(
        &self,
        file: &[u8],
        loaded: &[Emitter],
        origins: &[Option<usize>],
    ) -> Result<Vec<u8>> {
        let encoding = Encoding::for_bom(file).map_or(UTF_8, |(encoding, _)| encoding);
        let (text, is_lossy) = encoding.decode_without_bom_handling(file);
        let document = parse(&text)?;
        let found = emitter_tables(&text, &document)?.iter().map(|table| read_emitter(&text, table));
        if !found.collect::<Result<Vec<_>>>()?.iter().map(Spelling::of).eq(loaded.iter().map(Spelling::of)) {
            return Err(invalid("the file has changed since it was loaded"));
        }

        let offset = |at: usize| {
            let bytes = if encoding == UTF_8 {
                offset_in_utf8(file, at)
            } else {
                2 * text[..at].encode_utf16().count()
            };
            bytes.min(file.len())
        };
        let unit = if encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        let mut saved = Vec::new();
        for piece in save::rewrite(&text, &self.emitters, origins)? {
            match piece {
                Piece::Kept(range) => saved.extend(&file[offset(range.start)..offset(range.end)]),
                Piece::New(new) if is_lossy && new.contains(char::REPLACEMENT_CHARACTER) => {
                    return Err(invalid(
                        "an edited text has letters that are not UTF-8 in the file; type them again",
                    ));
                }
                Piece::New(new) if encoding == UTF_8 => saved.extend(new.bytes()),
                Piece::New(new) => saved.extend(new.encode_utf16().flat_map(unit)),
            }
        }
        Ok(saved)
    }
}

/// Where byte `at` of the decoded text lies in `file`. The text has U+FFFD for whatever is not UTF-8.
fn offset_in_utf8(file: &[u8], mut at: usize) -> usize {
    let mut passed = 0;
    for chunk in file.utf8_chunks() {
        if at <= chunk.valid().len() {
            break;
        }
        at -= chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
        passed += chunk.valid().len() + chunk.invalid().len();
    }
    passed + at
}
