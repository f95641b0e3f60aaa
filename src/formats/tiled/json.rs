//! Tiled's JSON, reshaped as its XML.

use std::fmt::Write;

use serde_json::Value;

use crate::formats::tree::Element;

/// Keys whose arrays are children, and each child's tag.
const LISTS: [(&str, &str); 4] =
    [("tilesets", "tileset"), ("tiles", "tile"), ("objects", "object"), ("chunks", "chunk")];

pub(super) fn element(tag: &str, json: &Value) -> Element {
    let mut new = Element { tag: tag.into(), ..Element::default() };
    let wrapped = |tag: &str, children| Element { tag: tag.into(), children, ..Element::default() };
    for (key, value) in json.as_object().into_iter().flatten() {
        let items = || value.as_array().into_iter().flatten();
        match (&**key, value) {
            ("layers", _) => new.children.extend(items().map(layer)),
            ("properties", _) => new.children.push(properties(value)),
            ("animation", _) => {
                new.children.push(wrapped(key, items().map(|frame| element("frame", frame)).collect()))
            }
            ("data", Value::Array(ids)) => ids.iter().for_each(|id| _ = write!(new.text, "{id},")),
            ("data", _) => new.text = text_of(value),
            ("image", _) => {
                let attributes = [("source", value), ("trans", &json["transparentcolor"])];
                let attributes = attributes
                    .into_iter()
                    .filter(|(_, value)| !value.is_null())
                    .map(|(key, value)| (key.into(), text_of(value)));
                new.children.push(Element { attributes: attributes.collect(), ..wrapped(key, Vec::new()) });
            }
            ("polygon" | "polyline", _) => {
                let points = items().map(|point| format!("{},{} ", point["x"], point["y"])).collect();
                new.children.push(Element {
                    attributes: vec![("points".into(), points)],
                    ..wrapped(key, Vec::new())
                });
            }
            ("ellipse" | "point" | "capsule", Value::Bool(true)) => {
                new.children.push(wrapped(key, Vec::new()))
            }
            ("text", Value::Object(_)) => {
                new.children.push(Element { text: text_of(&value["text"]), ..wrapped(key, Vec::new()) })
            }
            // Before Tiled 1.2, tiles were keyed by their ids.
            ("tiles", Value::Object(tiles)) => new.children.extend(tiles.iter().map(|(id, tile)| {
                let mut tile = element("tile", tile);
                tile.attributes.push(("id".into(), id.clone()));
                tile
            })),
            (_, Value::Array(_)) => {
                let tag = LISTS.iter().find(|list| list.0 == key);
                new.children
                    .extend(tag.into_iter().flat_map(|(_, tag)| items().map(|item| element(tag, item))));
            }
            (_, Value::Object(_)) => new.children.push(element(key, value)),
            (_, Value::Null) => {}
            _ => new.attributes.push((key.clone(), text_of(value))),
        }
    }
    new
}

fn layer(json: &Value) -> Element {
    let kind = json["type"].as_str().unwrap_or_default();
    let mut layer = element(if kind == "tilelayer" { "layer" } else { kind }, json);
    layer.attributes.retain(|(key, _)| key != "type");
    if kind == "tilelayer" {
        let mut attributes = layer.attributes.clone();
        attributes.push(("encoding".into(), "csv".into()));
        let children = layer.children.extract_if(.., |child| child.tag == "chunk").collect();
        layer.children.push(Element {
            tag: "data".into(),
            attributes,
            children,
            text: std::mem::take(&mut layer.text),
        });
    }
    layer
}

/// A list of names, types and values; or, in a class and before Tiled 1.2, an object.
fn properties(json: &Value) -> Element {
    let property = |name: &str, kind: Option<&str>, value: &Value| {
        let guess = match value {
            Value::Bool(_) => "bool",
            Value::Number(number) if number.is_i64() => "int",
            Value::Number(_) => "float",
            Value::Object(_) => "class",
            _ => "string",
        };
        let attributes =
            [("name", name.into()), ("type", kind.unwrap_or(guess).into()), ("value", text_of(value))];
        let children = Vec::from_iter(value.is_object().then(|| properties(value)));
        Element {
            tag: "property".into(),
            attributes: attributes.map(|(key, value)| (key.into(), value)).into(),
            children,
            text: String::new(),
        }
    };
    let listed = json.as_array().into_iter().flatten().map(|item| {
        property(item["name"].as_str().unwrap_or_default(), item["type"].as_str(), &item["value"])
    });
    let keyed = json.as_object().into_iter().flatten().map(|(name, value)| property(name, None, value));
    Element { tag: "properties".into(), children: listed.chain(keyed).collect(), ..Element::default() }
}

fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
