//! An emitter's fields as TOML values.

use glam::{UVec2, Vec2};
use toml_edit::{Item, Value};

use crate::effects::fields::Field;
use crate::{Between, Color, Curve};

/// The one pair for which a lone number is not both parts: it pulls straight down.
const GRAVITY: &str = "gravity";

/// Sets the `field` of `key` from `item`, or says what was expected.
pub(super) fn read(key: &str, field: &mut Field<'_>, item: &Item) -> Result<(), String> {
    let expected = match field {
        Field::Text(_) => "text in quotes".into(),
        Field::Flag(_) => "true or false".into(),
        Field::Choice(choice) => format!("one of \"{}\"", choice.names().join("\", \"")),
        Field::Count(..) => "a whole number, not below 0".into(),
        Field::Grid(..) => "[columns, rows]".into(),
        Field::Number(..) => "a number".into(),
        Field::Vector(..) if key == GRAVITY => "[x, y], or one number to pull down".into(),
        Field::Vector(..) => "[x, y], or one number for both".into(),
        Field::Range(..) => "a number, or [least, most]".into(),
        Field::Curve(..) => "a number, a list such as [0, 1, 0], or keys such as [[0, 1], [0.2, 0]]".into(),
        Field::Gradient(_) => {
            "a colour such as \"#ff8000\", a list of them, or keys such as [[0, \"#fff\"], [0.2, \"#f80\"]]"
                .into()
        }
        Field::Colors(_) => "a list of colours such as [\"#f80\", \"#08f\"]".into(),
    };
    item.as_value().and_then(|value| set(key, field, value)).ok_or_else(|| format!("expected {expected}"))
}

pub(super) fn set(key: &str, field: &mut Field<'_>, value: &Value) -> Option<()> {
    match field {
        Field::Text(text) => **text = value.as_str()?.into(),
        Field::Flag(flag) => **flag = value.as_bool()?,
        Field::Choice(choice) => choice.choose(
            choice
                .names()
                .iter()
                .position(|name| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(name)))?,
        ),
        Field::Count(count, _) => **count = whole(value)?,
        Field::Grid(grid, _) => **grid = UVec2::from(pair(value, whole)?),
        Field::Number(own, _) => **own = number(value)?,
        Field::Vector(vector, _) if key == GRAVITY && !value.is_array() => {
            **vector = Vec2::new(0.0, number(value)?)
        }
        Field::Vector(vector, _) => **vector = Vec2::from(pair(value, number)?),
        Field::Range(range, _) => **range = pair(value, number).map(|[least, most]| Between(least, most))?,
        Field::Curve(own, _) => **own = curve(value, number)?,
        Field::Gradient(own) => **own = curve(value, color)?,
        Field::Colors(colors) => **colors = list(value, color)?,
    }
    Some(())
}

fn number(value: &Value) -> Option<f32> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).map(|number| number as f32)
}

fn whole(value: &Value) -> Option<u32> {
    number(value).filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as u32)
}

fn color(value: &Value) -> Option<Color> {
    Color::parse(value.as_str()?)
}

/// One value stands for a list of it alone.
fn list<T>(value: &Value, read: fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array().map_or_else(|| Some(vec![read(value)?]), |values| values.iter().map(read).collect())
}

fn pair<T: Copy>(value: &Value, read: fn(&Value) -> Option<T>) -> Option<[T; 2]> {
    read(value).map(|both| [both; 2]).or_else(|| list(value, read)?.try_into().ok())
}

fn curve<T: Copy>(value: &Value, read: fn(&Value) -> Option<T>) -> Option<Curve<T>> {
    let key = |key: &Value| {
        let key = key.as_array().filter(|key| key.len() == 2)?;
        Some((number(key.get(0)?)?, read(key.get(1)?)?))
    };
    list(value, read)
        .map(Curve::even)
        .or_else(|| value.as_array()?.iter().map(key).collect::<Option<_>>().map(Curve))
}

/// The ways to write the `field` of `key`, the most usual first: as one value, as a list, or as a list of keys.
pub(super) fn forms(key: &str, field: &Field<'_>) -> Vec<Value> {
    let pair = |parts: [f32; 2]| Value::from_iter(parts.map(write_number));
    let lone = |number: f32, is_enough: bool| is_enough.then(|| write_number(number));
    let forms = match field {
        Field::Text(text) => return vec![text.as_str().into()],
        Field::Flag(flag) => return vec![(**flag).into()],
        Field::Choice(choice) => return vec![choice.names()[choice.chosen()].into()],
        Field::Count(count, _) => return vec![i64::from(**count).into()],
        Field::Number(number, _) => return vec![write_number(**number)],
        Field::Curve(curve, _) => return curve_forms(curve, write_number),
        Field::Gradient(curve) => return curve_forms(curve, write_color),
        Field::Grid(grid, _) => [Some(pair(grid.as_vec2().into())), lone(grid.x as f32, grid.x == grid.y)],
        Field::Vector(vector, _) => {
            let implied_x = if key == GRAVITY { 0.0 } else { vector.y };
            [Some(pair(vector.to_array())), lone(vector.y, vector.x == implied_x)]
        }
        Field::Range(Between(least, most), _) => [lone(*least, least == most), Some(pair([*least, *most]))],
        Field::Colors(colors) => [
            Some(colors.iter().copied().map(write_color).collect()),
            (colors.len() == 1).then(|| write_color(colors[0])),
        ],
    };
    forms.into_iter().flatten().collect()
}

/// Whether both are the same number or colour, however each is spelt.
pub(super) fn is_same(one: &Value, other: &Value) -> bool {
    number(one).is_some_and(|one| Some(one) == number(other))
        || color(one).is_some_and(|one| Some(one) == color(other))
}

fn write_number(number: f32) -> Value {
    // Through text, so that 0.1 is written as 0.1 and not as its nearest f32. Adding 0 turns -0 into 0.
    (number + 0.0).to_string().parse().unwrap_or(f64::from(number).into())
}

fn write_color(Color { r, g, b, a }: Color) -> Value {
    format!("#{r:02x}{g:02x}{b:02x}{}", if a == 255 { String::new() } else { format!("{a:02x}") }).into()
}

fn curve_forms<T: Copy + PartialEq>(curve: &Curve<T>, write: fn(T) -> Value) -> Vec<Value> {
    let values = || curve.0.iter().map(|key| key.1);
    let is_even = *curve == Curve::even(values());
    let keys = curve.0.iter().map(|&(time, value)| Value::from_iter([write_number(time), write(value)]));
    let forms = [
        (is_even && curve.0.len() == 1).then(|| write(curve.0[0].1)),
        is_even.then(|| values().map(write).collect()),
        Some(keys.collect()),
    ];
    forms.into_iter().flatten().collect()
}
