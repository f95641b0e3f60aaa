//! Files, turned into the crate's own types. Nothing else in the library depends on them.

mod effect;
mod loader;

pub use self::loader::Loader;
