//! XML as a tree of elements. Tiled's JSON is turned into the same tree, so that one reader serves both.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};

use super::loader::{invalid, invalid_at};
use crate::Result;

const MAX_DEPTH: usize = 64;
/// No UTF-8 text has this byte.
const END: u8 = 0xff;

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    pub tag: String,
    /// Names and values in turn, each followed by `END`. A string for each would take ten times the room.
    attributes: Vec<u8>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn from_xml(text: &str) -> Result<Self> {
        Self::from_xml_with(text, Self::push)
    }

    /// Has `adopt` give each finished element to its parent, which lets it keep a shorter form.
    pub fn from_xml_with(text: &str, adopt: impl Fn(&mut Self, Self)) -> Result<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        let mut open = vec![Self::default()];
        let at = |offset: u64, problem: &dyn std::fmt::Display| invalid_at(text, offset as usize, problem);
        loop {
            let start = reader.buffer_position();
            let event = reader.read_event().map_err(|error| at(reader.error_position(), &error))?;
            let raw = text.get(start as usize..reader.buffer_position() as usize).unwrap_or_default();
            if let Event::Start(tag) | Event::Empty(tag) = &event {
                open.push(Self::opened(tag).map_err(|problem| at(start, &problem))?);
            }
            match (event, &mut open[..]) {
                (_, open) if open.len() > MAX_DEPTH => {
                    return Err(at(start, &format!("elements go more than {MAX_DEPTH} deep")));
                }
                (Event::End(_) | Event::Empty(_), [.., parent, closed]) => {
                    adopt(parent, std::mem::take(closed));
                    open.pop();
                }
                (Event::Text(_) | Event::GeneralRef(_), [.., inner]) => {
                    let words = quick_xml::escape::unescape(raw).map_err(|error| at(start, &error))?;
                    inner.text.reserve(words.len());
                    for (index, line) in words.split("\r\n").enumerate() {
                        inner.text.extend([if index > 0 { "\n" } else { "" }, line]);
                    }
                }
                (Event::CData(data), [.., inner]) => inner.text += &String::from_utf8_lossy(&data),
                (Event::Eof, [top]) => {
                    return top.children.pop().ok_or_else(|| invalid("it has no elements"));
                }
                (Event::Eof, [.., inner]) => {
                    return Err(invalid(format!("it ends inside <{}>; is it cut short?", inner.tag)));
                }
                _ => {}
            }
        }
    }

    fn opened(tag: &BytesStart<'_>) -> Result<Self, Box<dyn std::error::Error>> {
        let mut element = Self::new(str::from_utf8(tag.name().as_ref())?);
        element.attributes.reserve(tag.attributes_raw().len());
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let raw = str::from_utf8(&attribute.value)?;
            // Some exporters leave an ampersand in a name as it is, and engines read it so.
            let value = quick_xml::escape::unescape(raw).unwrap_or(raw.into());
            element.set(str::from_utf8(attribute.key.as_ref())?, &value);
        }
        Ok(element)
    }

    /// Adds an attribute. Of two with one name, the first counts.
    pub fn set(&mut self, name: &str, value: &str) {
        for text in [name, value] {
            self.attributes.extend(text.as_bytes());
            self.attributes.push(END);
        }
    }

    /// Adds a child that is complete.
    pub fn push(&mut self, mut child: Self) {
        child.attributes.shrink_to_fit();
        child.children.shrink_to_fit();
        self.children.push(child);
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let mut parts = self.attributes.split(|&byte| byte == END);
        let mut pairs = std::iter::from_fn(|| parts.next().zip(parts.next()));
        str::from_utf8(pairs.find(|(key, _)| *key == name.as_bytes())?.1).ok()
    }

    /// An attribute's value, if it is there and not empty.
    pub fn find<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| invalid(format!("`{name}` of <{}> cannot be '{text}'", self.tag)))
        };
        self.attribute(name).filter(|text| !text.is_empty()).map(parse).transpose()
    }

    pub fn get<T: FromStr>(&self, name: &str) -> Result<T> {
        self.find(name)?.ok_or_else(|| invalid(format!("<{}> has no `{name}`", self.tag)))
    }

    /// A finite number.
    pub fn number(&self, name: &str, default: f32) -> Result<f32> {
        let number = self.find(name)?.unwrap_or(default);
        if number.is_finite() {
            Ok(number)
        } else {
            Err(invalid(format!("`{name}` of <{}> cannot be {number}", self.tag)))
        }
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.attribute(name).map_or(default, |text| matches!(text, "1" | "true"))
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }
}
