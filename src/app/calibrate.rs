//! Calibrates a device while the caller waits, and keeps the result in the user's cache folder.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use super::Gpu;
use crate::{Calibration, Costs, Error, Result};

impl Gpu {
    /// Runs `calibration` to its end, and keeps the result for [`Self::costs`].
    ///
    /// # Errors
    /// If the GPU fails. A cache that cannot be written is no error.
    pub fn calibrate(&self, calibration: &mut Calibration) -> Result<Costs> {
        let costs = loop {
            let mut encoder = self.encoder();
            let costs = calibration.record(&mut encoder)?;
            self.queue.submit([encoder.finish()]);
            self.wait()?;
            if let Some(costs) = costs {
                break costs;
            }
        };
        self.keep_costs(&costs);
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
        let has_clock = self.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let kept = || {
            let costs: Costs = fs::read_to_string(self.cache_file()?).ok()?.parse().ok()?;
            (costs.is_for(&self.device) && (costs.is_measured() || !(measured && has_clock))).then_some(costs)
        };
        if let Some(costs) = kept() {
            return Ok(costs);
        }
        // Programs that start together would spoil each other's times, so all but one wait for its result.
        let lock = self.cache_file().and_then(|file| File::create(file.with_extension("lock")).ok());
        let _ = lock.as_ref().map(File::lock);
        let calibration = if measured { Calibration::new } else { Calibration::of_pictures };
        match kept().map_or_else(|| self.calibrate(&mut calibration(&self.device, &self.queue)?), Ok) {
            // The game may well need less than the calibration does.
            Err(Error::OutOfMemory { .. }) if self.check().is_ok() => Ok(Costs::assumed(&self.device)),
            outcome => outcome,
        }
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
