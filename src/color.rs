//! Colours as artists write them.

/// An sRGB colour with straight alpha, one byte a channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity; 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// A colour from its four channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// A colour from `#RGB`, `#RRGGBB` or `#RRGGBBAA`, with or without the `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#').chars().map(|digit| Some(digit.to_digit(16)? as u8));
        match digits.collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => Some(Self::rgba(r * 17, g * 17, b * 17, 255)),
            ref digits if matches!(digits.len(), 6 | 8) => {
                let [r, g, b, a] =
                    [0, 2, 4, 6].map(|at| digits.get(at..at + 2).map_or(255, |pair| pair[0] * 16 + pair[1]));
                Some(Self { r, g, b, a })
            }
            _ => None,
        }
    }

    /// This colour with another opacity, from 0 to 1.
    #[must_use]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The channels as the GPU blends them: each colour scaled by the opacity.
    #[inline]
    pub(crate) fn premultiplied(self) -> [u8; 4] {
        let scale = |channel: u8| ((u16::from(channel) * u16::from(self.a) + 127) / 255) as u8;
        [scale(self.r), scale(self.g), scale(self.b), self.a]
    }

    /// [`Self::premultiplied`], from 0 to 1.
    pub(crate) fn premultiplied_f32(self) -> [f32; 4] {
        self.premultiplied().map(|channel| f32::from(channel) / 255.0)
    }
}

/// Turns a pixel's premultiplied alpha into straight alpha.
#[cfg(any(feature = "app", feature = "formats"))]
pub(crate) fn unpremultiply([r, g, b, alpha]: &mut [u8; 4]) {
    if let alpha @ 1..255 = u16::from(*alpha) {
        for channel in [r, g, b] {
            *channel = ((u16::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
}
