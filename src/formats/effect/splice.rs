//! A new text that is made of parts of an old one, so that whatever is not replaced stays as it was.

use std::ops::Range;

use toml_edit::{Array, Value};

use super::value;

#[derive(Clone)]
pub(super) enum Piece {
    Kept(Range<usize>),
    New(String),
}

/// Goes through `text` from front to back, keeping all that it is not told to replace.
pub(super) struct Splicer<'a> {
    pub text: &'a str,
    at: usize,
    pieces: Vec<Piece>,
}

impl<'a> Splicer<'a> {
    pub fn new(text: &'a str, start: usize) -> Self {
        Self { text, at: start, pieces: Vec::new() }
    }

    pub fn replace_with(&mut self, range: Range<usize>, pieces: impl IntoIterator<Item = Piece>) {
        self.pieces.push(Piece::Kept(self.at..range.start));
        self.pieces.extend(pieces);
        self.at = range.end;
    }

    pub fn replace(&mut self, range: Range<usize>, new: String) {
        self.replace_with(range, [Piece::New(new)]);
    }

    pub fn finish(mut self, end: usize) -> Vec<Piece> {
        self.replace_with(end..end, []);
        self.pieces
    }

    /// Turns `old` into the one of `forms` that is nested as deeply, or else the first.
    pub fn set_value(&mut self, old: &Value, forms: &[Value]) {
        let new = forms.iter().find(|form| depth(form) == depth(old)).unwrap_or(&forms[0]);
        match (old, new) {
            (Value::Array(old), Value::Array(new)) if !old.is_empty() && !new.is_empty() => {
                self.set_items(old, new);
            }
            _ => self.replace(span(old), self.spell(new, old)),
        }
    }

    /// Leaves the spelling, the layout and the comments of the items that stay.
    fn set_items(&mut self, old: &Array, new: &Array) {
        for (old, new) in old.iter().zip(new) {
            match (old, new) {
                (Value::Array(old), Value::Array(new)) if !old.is_empty() => self.set_items(old, new),
                _ if value::is_same(old, new) => {}
                _ => self.replace(span(old), self.spell(new, old)),
            }
        }
        let spans = Vec::from_iter(old.iter().map(span));
        let (shared_end, end) = (spans[old.len().min(new.len()) - 1].end, spans[old.len() - 1].end);
        match spans.get(new.len()) {
            None => {
                let added = new.iter().skip(old.len()).map(|item| format!(", {}", bare(item)));
                self.replace(end..end, added.collect());
            }
            // The comment is about the last item that stays, whose comma may stay too.
            Some(surplus) if self.text[shared_end..surplus.start].contains('#') => {
                let rest = self.text[end..].trim_start().strip_prefix(',').unwrap_or(&self.text[end..]);
                self.replace_with(surplus.start..self.text.len() - rest.len(), []);
            }
            Some(_) => self.replace_with(shared_end..end, []),
        }
    }

    /// Where `old` lives on as an item of `new`, it keeps its spelling.
    fn spell(&self, new: &Value, old: &Value) -> String {
        let Value::Array(items) = new else { return bare(new) };
        let items = items.iter().map(|item| {
            if value::is_same(item, old) { self.text[span(old)].into() } else { self.spell(item, old) }
        });
        format!("[{}]", Vec::from_iter(items).join(", "))
    }
}

/// The text that `pieces` of `text` make.
pub(super) fn join(text: &str, pieces: &[Piece]) -> String {
    let parts = pieces.iter().map(|piece| match piece {
        Piece::Kept(range) => &text[range.clone()],
        Piece::New(new) => new.as_str(),
    });
    parts.collect()
}

pub(super) fn span(value: &Value) -> Range<usize> {
    value.span().expect("a parsed value has a place")
}

fn bare(value: &Value) -> String {
    value.to_string().trim().into()
}

fn depth(value: &Value) -> usize {
    value.as_array().map_or(0, |items| 1 + items.get(0).map_or(0, depth))
}
