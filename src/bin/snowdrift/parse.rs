//! Flag values, as people type them. clap puts the flag and the value ahead of each message.

use std::ops::{Range, RangeInclusive};

use snowdrift::app::Key;
use snowdrift::glam::{UVec2, uvec2};
use snowdrift::{Color, MAX_FLAKE_SIZE, MAX_FLAKES, MAX_SPEED};

use crate::grouped::Grouped;

type Parsed<T> = Result<T, String>;

/// Nearly two days of play at 60 ticks a second.
const MAX_TICKS: u32 = 10_000_000;
pub const MAX_SIDE: u32 = 16_384;
/// As many as a device with the default limits has room for.
pub const MAX_SPRITES: u32 = 8_000_000;

pub fn flakes(text: &str) -> Parsed<u32> {
    count(text, 0..=MAX_FLAKES)
}

pub fn sprites(text: &str) -> Parsed<u32> {
    count(text, 0..=MAX_SPRITES)
}

/// A list of counts.
#[derive(Clone, Debug, PartialEq)]
pub struct Counts(pub Vec<u32>);

/// `10k,100k,1M`. A comma parts two counts here, and never the thousands of one.
pub fn counts(text: &str) -> Parsed<Counts> {
    let items = || text.split([',', ' ']).filter(|item| !item.is_empty());
    if items().next().is_none()
        || items().any(|item| item.len() == 3 && item.starts_with('0') && !item.contains('.'))
    {
        return Err("expected counts with commas between them and none inside, such as 10k,100k,1M".into());
    }
    items().map(flakes).collect::<Parsed<_>>().map(Counts)
}

pub fn fps(text: &str) -> Parsed<f64> {
    number(text, 0.01..=100_000.0)
}

/// `5` or `5%`.
pub fn percent(text: &str) -> Parsed<f64> {
    number(text.trim().trim_end_matches('%'), 0.0..=10_000.0)
}

pub fn gigabytes(text: &str) -> Parsed<f64> {
    number(text, 0.0001..=10_000.0)
}

pub fn particles(text: &str) -> Parsed<u32> {
    count(text, 0..=snowdrift::MAX_EFFECT_PARTICLES)
}

pub fn fraction(text: &str) -> Parsed<f32> {
    number(text, 0.0..=1.0)
}

pub fn ticks(text: &str) -> Parsed<u32> {
    count(text, 0..=MAX_TICKS)
}

pub fn frames(text: &str) -> Parsed<u32> {
    count(text, 1..=MAX_TICKS)
}

pub fn recorded_frames(text: &str) -> Parsed<u32> {
    count(text, 1..=10_000)
}

pub fn milliseconds(text: &str) -> Parsed<f64> {
    number(text, 0.0..=100_000_000.0)
}

pub fn flake_size(text: &str) -> Parsed<f32> {
    number(text, 0.01..=MAX_FLAKE_SIZE)
}

pub fn wind(text: &str) -> Parsed<f32> {
    number(text, -MAX_SPEED..=MAX_SPEED)
}

fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    range: RangeInclusive<T>,
) -> Parsed<T> {
    let value = text.trim().parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}

/// `100000`, `100_000`, `100,000`, `100k` or `0.1M`.
fn count(text: &str, range: RangeInclusive<u32>) -> Parsed<u32> {
    let text = text.trim().to_lowercase();
    let (digits, exponent) = match text.strip_suffix(['k', 'm']) {
        Some(digits) => (digits, if text.ends_with('k') { 3 } else { 6 }),
        None => (&*text, 0),
    };
    // "1,5k" may mean 1500, so a comma must stand before exactly three digits.
    let whole_part = digits.split('.').next().unwrap_or_default();
    let grouped = whole_part.split(',').skip(1).all(|group| group.len() == 3);
    let value = format!("{}e{exponent}", digits.replace([',', '_'], "")).parse::<f64>().ok();
    match value.filter(|value| grouped && value.fract() == 0.0) {
        Some(value) if value >= f64::from(*range.start()) && value <= f64::from(*range.end()) => {
            Ok(value as u32)
        }
        Some(_) => Err(format!("must be from {} to {}", range.start(), Grouped((*range.end()).into()))),
        None if text.contains("k,") || text.contains("m,") => {
            Err("expected one number; `bench --counts` takes a list".into())
        }
        None => Err("expected a whole number such as 100000, 100,000, 100k or 1.5M".into()),
    }
}

pub fn size(text: &str) -> Parsed<UVec2> {
    let side = |text| number(text, 1..=MAX_SIDE).ok();
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT such as 1920x1080, each from 1 to {MAX_SIDE}"))
}

pub fn color(text: &str) -> Parsed<Color> {
    match &*text.trim().to_lowercase() {
        "transparent" => Ok(Color::TRANSPARENT),
        "black" => Ok(Color::BLACK),
        "white" => Ok(Color::WHITE),
        _ => {
            Color::parse(text).ok_or("expected #RGB, #RRGGBB, #RRGGBBAA, black, white or transparent".into())
        }
    }
}

/// `right@0..30`.
pub fn hold(text: &str) -> Parsed<(Key, Range<u64>)> {
    let shape = "expected KEY@FROM..TO such as right@0..30, with FROM below TO";
    let (name, span) = text.rsplit_once('@').ok_or(shape)?;
    let (from, to) = span.split_once("..").ok_or(shape)?;
    let span = u64::from(ticks(from)?)..u64::from(ticks(to)?);
    if span.is_empty() {
        return Err(shape.into());
    }
    Ok((key(name)?, span))
}

fn key(name: &str) -> Parsed<Key> {
    let name = name.trim().to_lowercase();
    // winit's own names for the keys, such as "ArrowLeft", "KeyA", "Digit1" and "Space".
    let winit_name = match name.as_bytes() {
        b"left" | b"right" | b"up" | b"down" => format!("Arrow{}{}", name[..1].to_uppercase(), &name[1..]),
        b"+" | b"=" | b"plus" => "Equal".into(),
        b"-" => "Minus".into(),
        b"[" => "BracketLeft".into(),
        b"]" => "BracketRight".into(),
        [b'a'..=b'z'] => format!("Key{}", name.to_uppercase()),
        [b'0'..=b'9'] => format!("Digit{name}"),
        [b'a'..=b'z', ..] => format!("{}{}", name[..1].to_uppercase(), &name[1..]),
        _ => String::new(),
    };
    serde_json::from_value(winit_name.into()).map_err(|_| {
        format!("no key is called '{name}'; use a letter, a digit, left, right, up, down, space, tab, enter, plus, minus, [ or ]")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_however_they_are_written() {
        for text in ["100000", "100_000", "100,000", "100k", "100K", "0.1M", " 0.1m "] {
            assert_eq!(flakes(text), Ok(100_000), "{text}");
        }
        assert_eq!(flakes("1.001k"), Ok(1001));
        assert_eq!(flakes("4.35m"), Ok(4_350_000));
    }

    #[test]
    fn doubtful_counts_are_refused() {
        for text in ["", "k", "-5", "1.5", "1,5k", "1,00", "NaN", "inf", "1e3", "501M", "12kk", "½"] {
            assert!(flakes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_grouped_count_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let count = random.u32(..=MAX_FLAKES) >> random.u32(..28);
            assert_eq!(flakes(&Grouped(count.into()).to_string()), Ok(count));
        }
    }

    #[test]
    fn colours_and_keys() {
        assert_eq!(color("#55A09E"), Ok(Color::hex(0x55a09e)));
        assert_eq!(color("f80"), Ok(Color::hex(0xff8800)));
        assert_eq!(color("#01020380"), Ok(Color::rgba(1, 2, 3, 128)));
        assert!(color("#12345").is_err());
        assert_eq!(hold("Right@0..30"), Ok((Key::ArrowRight, 0..30)));
        assert_eq!(hold("c@5..6"), Ok((Key::KeyC, 5..6)));
        assert_eq!(hold("space@1k..2k"), Ok((Key::Space, 1000..2000)));
        for text in ["right", "right@3..3", "nokey@0..1", "é@0..1", "@0..1"] {
            assert!(hold(text).is_err(), "{text}");
        }
    }
}
