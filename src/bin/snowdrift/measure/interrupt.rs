//! Ctrl-C, as something to ask about between frames.

use std::sync::atomic::{AtomicBool, Ordering};

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// From now on, the first Ctrl-C is only noted. A second ends the program, in case a frame never does.
pub fn defer() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        if HAS_COME.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    })?)
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
