//! How a sprite is sampled and blended.

/// How a sprite's colour meets what is beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Covers it, as far as the sprite is opaque.
    #[default]
    Alpha,
    /// Adds light to it. Such sprites share a draw call with `Alpha` ones.
    Add,
    /// Darkens it.
    Multiply,
}

/// How a picture is enlarged. No filter reads outside the picture, or from clear pixels' colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Square pixels. At a fractional zoom, some come out wider than others.
    #[default]
    Nearest,
    /// Smooth.
    Linear,
    /// Square pixels of even width at any zoom, blended over one pixel of the target where they meet.
    Sharp,
}

/// What sprites must have in common to share a draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub multiplies: bool,
    pub filter: Filter,
}

impl Style {
    pub const ALL: [Self; 6] = [
        Self { multiplies: false, filter: Filter::Nearest },
        Self { multiplies: false, filter: Filter::Linear },
        Self { multiplies: false, filter: Filter::Sharp },
        Self { multiplies: true, filter: Filter::Nearest },
        Self { multiplies: true, filter: Filter::Linear },
        Self { multiplies: true, filter: Filter::Sharp },
    ];
}
