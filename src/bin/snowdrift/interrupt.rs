//! Ctrl-C, SIGTERM and SIGHUP: as something to ask about between frames, and never in the middle of a save.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;
use signal_hook::consts::SIGINT;

/// `timeout` and a closing terminal each send their signal twice, which is still one request.
const ECHO: Duration = Duration::from_secs(1);

static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static DEFERS: AtomicBool = AtomicBool::new(false);
static CAME: Mutex<Option<Instant>> = Mutex::new(None);
static SAVING: Mutex<()> = Mutex::new(());

/// While `defers`, the first signal is only noted. A later one ends the program, in case a frame never does.
pub fn defer(defers: bool) -> Result<()> {
    DEFERS.store(defers, Ordering::Relaxed);
    if defers { listen() } else { Ok(()) }
}

pub fn has_come() -> bool {
    lock(&CAME).is_some()
}

pub fn forget() {
    *lock(&CAME) = None;
}

/// No signal ends the program until the result is dropped.
pub fn hold_off() -> Result<MutexGuard<'static, ()>> {
    listen()?;
    Ok(lock(&SAVING))
}

fn listen() -> Result<()> {
    if IS_LISTENING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    ctrlc::set_handler(|| answer(SIGINT))?;
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGTERM};
        let wanted = [SIGTERM].into_iter().chain((!is_ignored(SIGHUP)).then_some(SIGHUP));
        let mut signals = signal_hook::iterator::Signals::new(wanted)?;
        std::thread::spawn(move || signals.forever().for_each(answer));
    }
    Ok(())
}

/// Whether the program was started with `signal` ignored, as `nohup` does. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask & (1 << (signal - 1)) != 0)
}

fn answer(signal: c_int) {
    if DEFERS.load(Ordering::Relaxed) && lock(&CAME).get_or_insert_with(Instant::now).elapsed() < ECHO {
        return;
    }
    let _saving = lock(&SAVING);
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
