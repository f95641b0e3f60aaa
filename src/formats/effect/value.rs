//! An emitter's fields as TOML values.

use glam::{UVec2, Vec2};
use toml_edit::{Item, Value};

use crate::particles::effects::fields::Field;
use crate::{Between, Color, Curve};

/// Sets `field` from `item`, or says what was expected.
pub(super) fn read(field: &mut Field<'_>, item: &Item) -> Result<(), String> {
    let expected = match field {
        Field::Text(_) => "text in quotes".into(),
        Field::Flag(_) => "true or false".into(),
        Field::Choice(choice) => format!("one of \"{}\"", choice.names().join("\", \"")),
        Field::Count(..) => "a whole number, not below 0".into(),
        Field::Grid(..) => "[columns, rows]".into(),
        Field::Number(..) => "a number".into(),
        Field::Vector(..) => "[x, y], or one number for both".into(),
        Field::Range(..) => "a number, or [least, most]".into(),
        Field::Curve(..) => "a number, a list such as [0, 1, 0], or keys such as [[0, 1], [0.2, 0]]".into(),
        Field::Gradient(_) => {
            "a colour such as \"#ff8000\", a list of them, or keys such as [[0, \"#fff\"], [0.2, \"#f80\"]]"
                .into()
        }
        Field::Colors(_) => "a list of colours such as [\"#f80\", \"#08f\"]".into(),
    };
    item.as_value().and_then(|value| set(field, value)).ok_or_else(|| format!("expected {expected}"))
}

fn set(field: &mut Field<'_>, value: &Value) -> Option<()> {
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

/// The shortest way to write it.
pub(super) fn write(field: &Field<'_>) -> Value {
    match field {
        Field::Text(text) => text.as_str().into(),
        Field::Flag(flag) => (**flag).into(),
        Field::Choice(choice) => choice.names()[choice.chosen()].into(),
        Field::Count(count, _) => i64::from(**count).into(),
        Field::Grid(grid, _) => Value::from_iter(grid.to_array().map(i64::from)),
        Field::Number(number, _) => write_number(**number),
        Field::Vector(vector, _) => Value::from_iter(vector.to_array().map(write_number)),
        Field::Range(Between(least, most), _) if least == most => write_number(*least),
        Field::Range(Between(least, most), _) => Value::from_iter([*least, *most].map(write_number)),
        Field::Curve(curve, _) => write_curve(curve, write_number),
        Field::Gradient(curve) => write_curve(curve, write_color),
        Field::Colors(colors) => colors.iter().copied().map(write_color).collect(),
    }
}

fn write_number(number: f32) -> Value {
    // Through text, so that 0.1 is written as 0.1 and not as its nearest f32.
    number.to_string().parse().unwrap_or(f64::from(number).into())
}

fn write_color(Color { r, g, b, a }: Color) -> Value {
    format!("#{r:02x}{g:02x}{b:02x}{}", if a == 255 { String::new() } else { format!("{a:02x}") }).into()
}

fn write_curve<T: Copy + PartialEq>(curve: &Curve<T>, write: fn(T) -> Value) -> Value {
    let values = || curve.0.iter().map(|key| key.1);
    match curve.0[..] {
        [(_, only)] => write(only),
        _ if *curve == Curve::even(values()) => values().map(write).collect(),
        _ => curve
            .0
            .iter()
            .map(|&(time, value)| Value::from_iter([write_number(time), write(value)]))
            .collect(),
    }
}
