//! Tiled's JSON, reshaped as its XML while it is parsed. A `Value` of the whole would take 72 bytes a cell.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::Result;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;

/// The tag of the top element and of layers, until their `type` gives another.
const UNTYPED: &str = "";

/// The top element. Files from before Tiled 1.0 do not say what they are, and are taken for the `tag` wanted.
pub(super) fn parse(text: &str, tag: &str) -> Result<Element> {
    let mut json = serde_json::Deserializer::from_str(text);
    let root = Node(UNTYPED).deserialize(&mut json).and_then(|root| json.end().map(|()| root));
    let mut root = root
        .map_err(|error| {
            invalid(format!("{error}{}", if error.is_eof() { "; is it cut short?" } else { "" }))
        })?
        .unwrap_or_default();
    if root.tag == UNTYPED {
        root.tag = match ["tilewidth", "width"].map(|name| root.attribute(name).is_some()) {
            [false, _] if tag == "map" => UNTYPED,
            [true, false] if tag == "map" && root.child("tileset").is_none() => "tileset",
            _ => tag,
        }
        .into();
    }
    Ok(root)
}

/// Whether the top object has a key that only Tiled's have. Damage after that key makes no difference.
pub(super) fn is_from_tiled(text: &str) -> bool {
    struct Keys<'a>(&'a mut bool);

    impl<'de> Visitor<'de> for Keys<'_> {
        type Value = ();

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            while let Some(key) = map.next_key::<String>()? {
                if ["compressionlevel", "infinite", "tilewidth"].contains(&&*key) {
                    *self.0 = true;
                    break;
                }
                map.next_value::<IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut found = false;
    let _ = serde_json::Deserializer::from_str(text).deserialize_map(Keys(&mut found));
    found
}

/// Reads an object as an element of this tag, and null as none.
struct Node(&'static str);

impl<'de> DeserializeSeed<'de> for Node {
    type Value = Option<Element>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Self::Value, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Node {
    type Value = Option<Element>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "an object for the {}", if self.0 == UNTYPED { "layer" } else { self.0 })
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut new, mut extras) = (Element::new(self.0), Extras::default());
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "layers" => map.next_value_seed(List(UNTYPED, &mut new))?,
                "tilesets" => map.next_value_seed(List("tileset", &mut new))?,
                "tiles" => map.next_value_seed(List("tile", &mut new))?,
                "objects" => map.next_value_seed(List("object", &mut new))?,
                "chunks" => map.next_value_seed(List("chunk", &mut extras.data))?,
                "animation" => {
                    let mut animation = Element::new("animation");
                    map.next_value_seed(List("frame", &mut animation))?;
                    new.push(animation);
                }
                "properties" => extras.properties = map.next_value()?,
                "propertytypes" => extras.property_types = map.next_value()?,
                "tileproperties" => extras.tile_properties = map.next_value()?,
                "tilepropertytypes" => extras.tile_property_types = map.next_value()?,
                _ => match ["tileoffset", "objectgroup", "object", "tileset"]
                    .into_iter()
                    .find(|tag| *tag == key)
                {
                    Some(tag) => new.children.extend(map.next_value_seed(Node(tag))?),
                    None => add(&mut new, &key, map.next_value::<&RawValue>()?.get())
                        .map_err(de::Error::custom)?,
                },
            }
        }
        extras.add_to(&mut new);
        Ok(Some(new))
    }
}

/// Reads an array into children of this tag.
struct List<'a>(&'static str, &'a mut Element);

impl<'de> DeserializeSeed<'de> for List<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for List<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "an array of {}s", if self.0 == UNTYPED { "layer" } else { self.0 })
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element_seed(Node(self.0))? {
            item.into_iter().for_each(|item| self.1.push(item));
        }
        Ok(())
    }

    /// Before Tiled 1.2, tiles were keyed by their ids.
    fn visit_map<A: MapAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(id) = items.next_key::<String>()? {
            if let Some(mut item) = items.next_value_seed(Node(self.0))? {
                item.set("id", &id);
                self.1.push(item);
            }
        }
        Ok(())
    }
}

/// Gives `element` what a key with the JSON text `raw` stands for.
fn add(element: &mut Element, key: &str, raw: &str) -> serde_json::Result<()> {
    let parsed = || serde_json::from_str::<Value>(raw);
    match (key, raw.as_bytes().first()) {
        (_, Some(b'n')) => {}
        ("data", Some(b'[')) => element.text = raw[1..raw.len() - 1].into(),
        ("data", _) => element.text = scalar(raw)?.into(),
        ("polygon" | "polyline", Some(b'[')) => {
            let (points, mut shape) = (serde_json::from_str::<Vec<Value>>(raw)?, Element::new(key));
            shape.set(
                "points",
                &String::from_iter(points.iter().map(|point| format!("{},{} ", point["x"], point["y"]))),
            );
            element.push(shape);
        }
        ("ellipse" | "point" | "capsule", Some(b't')) => element.push(Element::new(key)),
        ("text", Some(b'{')) => {
            let mut shape = Element::new(key);
            shape.text = text_of(&parsed()?["text"]);
            element.push(shape);
        }
        (_, Some(b'[' | b'{')) => {}
        ("type", _) if element.tag == UNTYPED => element.tag = scalar(raw)?.replace("tilelayer", "layer"),
        _ => element.set(key, &scalar(raw)?),
    }
    Ok(())
}

/// A string, number or bool as an attribute has it. Some programs write whole numbers as `16.0`.
fn scalar(raw: &str) -> serde_json::Result<Cow<'_, str>> {
    if raw.starts_with('"') {
        serde_json::from_str::<String>(raw).map(Cow::from)
    } else {
        Ok(raw.strip_suffix(".0").unwrap_or(raw).into())
    }
}

/// What can be added to an element only when all of its keys have been read.
#[derive(Default)]
struct Extras {
    /// Holds the chunks.
    data: Element,
    properties: Value,
    /// These three are from before Tiled 1.2.
    property_types: Value,
    tile_properties: Value,
    tile_property_types: Value,
}

impl Extras {
    fn add_to(mut self, element: &mut Element) {
        if !self.properties.is_null() {
            element.push(properties(&self.properties, &self.property_types));
        }
        for (id, values) in self.tile_properties.as_object().into_iter().flatten() {
            let mut tile = Element::new("tile");
            tile.set("id", id);
            tile.push(properties(values, &self.tile_property_types[id]));
            element.push(tile);
        }
        if element.attribute("image").is_some() {
            let names = [
                ("image", "source"),
                ("transparentcolor", "trans"),
                ("imagewidth", "width"),
                ("imageheight", "height"),
            ];
            let mut image = Element::new("image");
            copy(element, &mut image, &names);
            element.push(image);
        }
        match &*element.tag {
            "layer" => {
                copy(
                    element,
                    &mut self.data,
                    &["encoding", "compression", "startx", "starty"].map(|name| (name, name)),
                );
                self.data.set("encoding", "csv");
                (self.data.tag, self.data.text) = ("data".into(), std::mem::take(&mut element.text));
                element.push(self.data);
            }
            // Only in XML do `x` and `y` stand in for the offset.
            "imagelayer" => element.set("offsetx", "0"),
            _ => {}
        }
    }
}

/// Copies the attributes that are not empty, each from one name to another.
fn copy(from: &Element, to: &mut Element, names: &[(&str, &str)]) {
    for (old, new) in names {
        if let Some(value) = from.attribute(old).filter(|value| !value.is_empty()) {
            to.set(new, value);
        }
    }
}

/// A list of names, types and values; or, in a class and before Tiled 1.2, an object with its `types` apart.
fn properties(json: &Value, types: &Value) -> Element {
    let listed = json.as_array().into_iter().flatten();
    let listed =
        listed.map(|item| (item["name"].as_str().unwrap_or_default(), &item["type"], &item["value"]));
    let keyed = json.as_object().into_iter().flatten().map(|(name, value)| (&**name, &types[name], value));
    let mut all = Element::new("properties");
    for (name, kind, value) in listed.chain(keyed) {
        let mut property = typed("property", kind, value);
        property.set("name", name);
        all.push(property);
    }
    all
}

/// A property or a list's item, of the type that `kind` names or else that `value` has.
fn typed(tag: &str, kind: &Value, value: &Value) -> Element {
    let kind = kind.as_str().unwrap_or(match value {
        Value::Bool(_) => "bool",
        Value::Number(number) if number.is_i64() => "int",
        Value::Number(_) => "float",
        Value::Object(_) => "class",
        Value::Array(_) => "list",
        _ => "string",
    });
    let mut new = Element::new(tag);
    new.set("type", kind);
    match (kind, value) {
        ("class", Value::Object(_)) => new.push(properties(value, &Value::Null)),
        ("list", Value::Array(items)) => {
            for item in items {
                new.push(match item.get("type").zip(item.get("value")) {
                    Some((kind, value)) => typed("item", kind, value),
                    None => typed("item", &Value::Null, item),
                });
            }
        }
        _ => new.set("value", &text_of(value)),
    }
    new
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}
