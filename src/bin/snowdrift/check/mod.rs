//! What `snowdrift check` tries on an adapter, and what it finds.

mod case;
mod findings;
mod race;

pub use self::case::{Case, LADDERS};
pub use self::findings::{Findings, Ladder};
pub use self::race::Track;
