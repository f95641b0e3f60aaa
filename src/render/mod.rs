//! Draw items, and the passes that hold them. It knows of no feature.
//!
//! A feature prepares plain [`DrawItem`]s through a [`DrawContext`], and rendering is a loop over them. A
//! trait with a `render` method for each feature would keep every feature borrowed, and unchanged, until
//! the caller's render pass has begun.

mod context;
mod coverage;
mod pass;
mod scratch;
mod view;

pub(crate) use self::context::DrawContext;
pub(crate) use self::coverage::{CROWD_SIDE, Coverage};
pub(crate) use self::pass::{Draw, DrawItem, DrawList};
pub(crate) use self::scratch::ScratchTargets;
pub(crate) use self::view::{ResolvedCamera, Scissor, View, inverse};
