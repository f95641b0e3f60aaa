//! The choice between the plain way to draw and the fast ones.

/// How sprites and particles are drawn. Both give the same picture, but for rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawPath {
    /// Use compute passes when they are faster, judging by count, size and resolution.
    #[default]
    Auto,
    /// Always draw plain instanced quads: the reference for picture and speed.
    Quads,
}
