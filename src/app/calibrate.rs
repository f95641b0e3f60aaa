//! Calibrates a device while the caller waits, and keeps the result in the user's cache folder.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Gpu;
use crate::{Calibration, Costs, Result};

/// For another program's calibration. It may have been stopped.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

impl Gpu {
    /// Runs `calibration` to its end, and keeps the result for [`Self::costs`].
    ///
    /// # Errors
    /// If the GPU fails. A cache that cannot be written is no error.
    pub fn calibrate(&self, calibration: &mut Calibration) -> Result<Costs> {
        // A GPU that is waited for after each frame slows its clock. A software rasteriser needs the CPU to itself.
        let in_flight = if Costs::assumed(&self.device).is_software() { 1 } else { 4 };
        let mut frames = 0;
        let costs = loop {
            let mut encoder = self.encoder();
            let costs = calibration.record(&mut encoder)?;
            self.queue.submit([encoder.finish()]);
            frames += 1;
            if frames % in_flight == 0 {
                self.wait()?;
            }
            if let Some(costs) = costs {
                break costs;
            }
        };
        self.wait()?;
        if is_whole(&costs) || self.kept().is_none() {
            self.keep_costs(&costs);
        }
        Ok(costs)
    }

    /// Makes `costs` those that [`Self::costs`] returns in later runs, if the cache can be written.
    pub fn keep_costs(&self, costs: &Costs) {
        // A reader that sees half of it takes it for damaged.
        let _ = self.cache_file().map(|file| fs::write(file, costs.to_string()));
    }

    /// This device's costs: those that were kept for it, or else those of a new calibration.
    ///
    /// They are kept in `$SNOWDRIFT_CACHE`, or else in `snowdrift` in the user's cache folder.
    ///
    /// # Errors
    /// If the GPU fails.
    pub fn costs(&self) -> Result<Costs> {
        self.kept_or_new(true)
    }

    /// Unless they must be `measured`, a new calibration only compares pictures.
    pub(super) fn kept_or_new(&self, measured: bool) -> Result<Costs> {
        let kept = || self.kept().filter(|costs| !measured || is_whole(costs));
        if let Some(costs) = kept() {
            return Ok(costs);
        }
        let _lock = self.wait_for_others();
        let calibration = if measured { Calibration::new } else { Calibration::of_pictures };
        let new = || self.calibrate(&mut calibration(&self.device, &self.queue)?);
        // While the device lives, the game may well need less of it than the calibration does.
        kept().map_or_else(new, Ok).or_else(|_| self.check().map(|()| Costs::assumed(&self.device)))
    }

    fn kept(&self) -> Option<Costs> {
        fs::read_to_string(self.cache_file()?)
            .ok()?
            .parse()
            .ok()
            .filter(|costs: &Costs| costs.is_for(&self.device))
    }

    /// Programs that start together would spoil each other's times, so all but one wait for its result.
    fn wait_for_others(&self) -> Option<File> {
        let (lock, start) = (File::create(self.cache_file()?.with_extension("lock")).ok()?, Instant::now());
        while matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && start.elapsed() < LONGEST_WAIT {
            std::thread::sleep(Duration::from_millis(50));
        }
        Some(lock)
    }

    fn cache_file(&self) -> Option<PathBuf> {
        let chosen =
            std::env::var_os("SNOWDRIFT_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("snowdrift")))?;
        fs::create_dir_all(&folder).ok()?;
        let key =
            BuildHasherDefault::<DefaultHasher>::default().hash_one(Costs::assumed(&self.device).device());
        Some(folder.join(format!("costs-{key:016x}.txt")))
    }
}

/// Whether calibrating again would add nothing to them.
fn is_whole(costs: &Costs) -> bool {
    costs.is_measured() || costs.has_no_clock
}
