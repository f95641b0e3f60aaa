//! Telling Tiled's files from others, and parsing them.

use std::path::Path;

use quick_xml::events::Event;

use super::json;
use crate::Result;
use crate::formats::loader::{invalid, text_of};
use crate::formats::tree::Element;

const EXTENSIONS: [&str; 6] = ["tmx", "tmj", "tsx", "tsj", "tx", "tj"];
const ROOTS: [&str; 3] = ["map", "tileset", "template"];

/// Whether the extension says so, or the content does. That is read only as far as it takes.
pub fn is_from_tiled(path: &Path, bytes: &[u8]) -> bool {
    let extension = path.extension().unwrap_or_default();
    if EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        return true;
    }
    let text = text_of(bytes);
    if !text.trim_start().starts_with('<') {
        return json::is_from_tiled(&text);
    }
    let mut reader = quick_xml::Reader::from_str(&text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return ROOTS.iter().any(|root| root.as_bytes() == tag.name().as_ref());
            }
            Ok(Event::Eof) | Err(_) => return false,
            Ok(_) => {}
        }
    }
}

/// A file's top element, which must be a `tag`.
pub(super) fn parse(bytes: &[u8], tag: &str) -> Result<Element> {
    let text = text_of(bytes);
    let root = match text.trim_start().chars().next() {
        Some('<') => Element::from_xml_with(&text, adopt)?,
        Some('{') => json::parse(&text, tag)?,
        Some(_) => return Err(invalid(format!("it is not a Tiled {tag}, which is XML or a JSON object"))),
        None => return Err(invalid("it is empty")),
    };
    match &*root.tag {
        found if found == tag => Ok(root),
        found if ROOTS.contains(&found) => Err(invalid(format!("it is a {found}, not a {tag}"))),
        "" => Err(invalid(format!("it is JSON, but not a Tiled {tag}"))),
        found => Err(invalid(format!("it is a <{found:.40}>, not a Tiled {tag}"))),
    }
}

/// Keeps cells that are elements as a list with commas, in a fiftieth of the room.
fn adopt(parent: &mut Element, child: Element) {
    if child.tag == "tile" && matches!(&*parent.tag, "data" | "chunk") {
        parent.text.truncate(parent.text.trim_end().len());
        parent.text.extend([child.attribute("gid").filter(|id| !id.trim().is_empty()).unwrap_or("0"), ","]);
    } else {
        parent.push(child);
    }
}
