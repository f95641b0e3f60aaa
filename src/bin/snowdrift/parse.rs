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

/// `10k,100k,1M`. A comma parts two counts here, so one that could also part thousands is refused.
pub fn counts(text: &str) -> Parsed<Counts> {
    let items = || text.split([',', ' ']).filter(|item| !item.is_empty());
    let is_padded =
        |item: &str| item.starts_with('0') && item[1..].starts_with(|next: char| next.is_ascii_digit());
    let is_one = |word: &str| word.contains(',') && flakes(word).is_ok();
    if items().any(is_padded) || text.split(' ').any(|word| is_one(word.trim_matches(','))) {
        return Err(
            "it is ambiguous, since a comma may part counts or thousands; put commas between counts and \
                    none inside, as in 1500,2k, or write 0.1k,200 or \"100, 200\""
                .into(),
        );
    }
    // Nobody compares one flake with millions, but much of the world writes 1.5M as "1,5M".
    let is_decimal = |word: &str| {
        word.split_once(',').is_some_and(|(whole, rest)| {
            let decimals = rest.strip_suffix(['k', 'K', 'm', 'M']).unwrap_or_default();
            whole != "0"
                && whole.len() <= 2
                && decimals.len() <= 2
                && flakes(&format!("{whole}.{decimals}k")).is_ok()
                && !decimals.is_empty()
        })
    };
    if text.split(' ').any(is_decimal) {
        return Err(
            "it is ambiguous, since a comma may part counts or mark decimals; write 1.5M, or \"1, 5M\""
                .into(),
        );
    }
    if items().next().is_none() {
        return Err("expected counts with commas between them, such as 10k,100k,1M".into());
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
    let (whole_part, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let grouped = !decimals.contains(',')
        && whole_part.split_once(',').is_none_or(|(first, rest)| {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.split(',').all(|group| group.len() == 3)
        });
    // Much of the world writes a thousand as "1.000".
    let may_be_thousands = decimals.split('.').all(|group| group.len() == 3) && !whole_part.starts_with('0');
    if may_be_thousands && (exponent == 0 || decimals == "000" || decimals.contains('.')) {
        return Err(
            "it is ambiguous, since a point may mark decimals or thousands; write 1000, 1,000 or 1k".into()
        );
    }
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
        for text in [
            "", "k", "-5", "1.5", "1,5k", "1,00", "NaN", "inf", "1e3", "1001M", "12kk", "½", "0,100", ",100",
            "1234,567", "1.0,0",
        ] {
            assert!(flakes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn counts_that_could_be_read_two_ways_are_refused_as_ambiguous() {
        for text in ["1.000", "100.000", "1.500", "1.000.000", "1.000k", "2.500.000k"] {
            assert!(flakes(text).unwrap_err().contains("ambiguous"), "{text}");
        }
        for text in [
            "1,000k",
            "1,500k",
            "1,500",
            "100,200",
            "1k,10,000",
            "1,500 2,500",
            "1,500, 3k",
            "1k,1.000",
            "1,5M",
            "2,25k",
        ] {
            assert!(counts(text).unwrap_err().contains("ambiguous"), "{text}");
        }
        for (text, list) in [
            ("10,100,1000", vec![10, 100, 1000]),
            ("100, 200", vec![100, 200]),
            ("0.1k,200", vec![100, 200]),
            ("0,100k,1M", vec![0, 100_000, 1_000_000]),
            ("0,100", vec![0, 100]),
            ("1000,500", vec![1000, 500]),
        ] {
            assert_eq!(counts(text), Ok(Counts(list)));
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
