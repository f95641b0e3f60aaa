//! The one error type of the crate.

use glam::{IVec2, UVec2};

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, and what would work.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its range.
    #[error("{what} is {value}; it must be from {min} to {max}")]
    OutOfRange {
        /// The setting at fault.
        what: &'static str,
        /// What it was given.
        value: f64,
        /// The least it accepts.
        min: f64,
        /// The most it accepts.
        max: f64,
    },

    /// A picture or a target has no pixels, or more than the device allows.
    #[error("{what} is {}x{} pixels; each side must be from 1 to {max}", size.x, size.y)]
    BadSize {
        /// The thing at fault.
        what: &'static str,
        /// Its size.
        size: UVec2,
        /// The longest side that works.
        max: u32,
    },

    /// The atlas's pictures would pass 2 GiB.
    #[error("the atlas has {} MiB of pictures and holds at most 2048; remove some, or add smaller ones", bytes >> 20)]
    AtlasFull {
        /// What its pictures take now.
        bytes: u64,
    },

    /// The margin of a trimmed frame was to be given pixels.
    #[error(
        "this frame is trimmed, so its margin cannot be painted or filled; load it with `Loader::untrimmed`"
    )]
    Trimmed,

    /// New pixels are not of the size of the picture that they were to replace.
    #[error(
        "the picture is {}x{} pixels and its replacement {}x{}; to change its size, remove it and add another",
        has.x, has.y, given.x, given.y
    )]
    SizeDiffers {
        /// The picture's size.
        has: UVec2,
        /// The replacement's.
        given: UVec2,
    },

    /// A picture that every atlas has was to be changed.
    #[error("a built-in picture cannot be replaced, painted on or removed; add one of your own")]
    BuiltInPicture,

    /// A picture could not be read or written.
    #[error(transparent)]
    Image(#[from] image::ImageError),

    /// A clip was made from no frames.
    #[error("a clip needs at least one frame")]
    EmptyClip,

    /// No frame has the name that a clip was to be made from.
    #[error("no frame is named '{0}', with or without a number after it")]
    UnknownClip(String),

    /// A tile was to be put outside its layer.
    #[error("there is no cell ({}, {}) in a layer of {}x{}; cells count from 0", cell.x, cell.y, size.x, size.y)]
    NoSuchCell {
        /// The cell asked for.
        cell: IVec2,
        /// The layer's size.
        size: UVec2,
    },

    /// A sprite was to be changed that its batch does not have.
    #[error("sprite index {index} is out of range for a batch of {len}")]
    NoSuchSprite {
        /// The index asked for.
        index: usize,
        /// How many sprites the batch has.
        len: usize,
    },

    /// A user's WGSL does not compile. The message quotes the line at fault.
    #[error("the shader does not compile: {0}")]
    Shader(String),

    /// An effect has an impossible value.
    #[error("`{key}` of emitter {}: {problem}", emitter + 1)]
    Effect {
        /// Which of its emitters, from 0.
        emitter: usize,
        /// The field at fault.
        key: &'static str,
        /// What is wrong with it.
        problem: String,
    },

    /// A file could not be loaded.
    #[error("cannot load '{}': {cause}", path.display())]
    File {
        /// Which.
        path: std::path::PathBuf,
        /// Why not. It is another of these if the fault is in a file that this one names.
        cause: Box<Error>,
    },

    /// What a file holds is wrong, or not supported. The message has the line, where there is one.
    #[error("{0}")]
    Invalid(String),

    /// Bytes that were given as a font are not one.
    #[error("this is not a TrueType or OpenType font, or it is damaged")]
    BadFont,

    /// A handle outlived what it named.
    #[error("this {0} was removed; add another and use the new handle")]
    Removed(&'static str),

    /// The renderer cannot draw on the target it was asked to.
    #[error(
        "cannot draw on {0:?}; it needs a colour format that blends, such as Rgba8Unorm, a depth format or none, and a sample count that the device has"
    )]
    UnsupportedTarget(crate::Target),

    /// The device has no compute shaders.
    #[error(
        "the device on adapter '{0}' has no compute shaders; it needs Vulkan, Metal, DirectX 12, OpenGL 4.3 or \
         OpenGL ES 3.1, and higher limits than WebGL 2's"
    )]
    NoCompute(String),

    /// A borrowed device was opened with a limit that is too low.
    #[error("the device's {limit} is {has}; it must be at least {needs}")]
    LowLimit {
        /// The field of `wgpu::Limits`.
        limit: &'static str,
        /// Its value.
        has: u64,
        /// The least that works.
        needs: u64,
    },

    /// The machine has no adapter on the back ends that were asked for.
    #[error(
        "no usable GPU adapter on {backends}. Install your GPU's Vulkan driver, or software Vulkan: \
         on Debian or Ubuntu, `sudo apt-get install mesa-vulkan-drivers libvulkan1`"
    )]
    NoAdapter {
        /// Where it looked.
        backends: String,
    },

    /// No adapter has the name that was asked for.
    #[error("no adapter's name contains '{wanted}'; this machine has: {available}")]
    UnknownAdapter {
        /// The name asked for.
        wanted: String,
        /// The names there are.
        available: String,
    },

    /// There is no display to open a window on.
    #[error("no display: {0}")]
    NoDisplay(String),

    /// The window or its surface failed.
    #[error("the window failed: {0}")]
    Window(String),

    /// The device has no room for something. The renderer goes on working without it.
    #[error("the GPU ran out of memory when asked for {} MB; try fewer particles or a smaller size", bytes.div_ceil(1_000_000))]
    OutOfMemory {
        /// What was asked for. If the driver does not say which request failed, all that the renderer holds.
        bytes: u64,
    },

    /// The device reported an error or was lost.
    #[error("the GPU failed: {0}")]
    Gpu(String),
}

/// Refuses a value outside `min..=max`, which NaN always is.
pub(crate) fn check_range(what: &'static str, value: f32, min: f32, max: f32) -> Result<()> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    // Through text, so that 0.1 is reported as 0.1 and not as its nearest f32.
    let widen = |number: f32| number.to_string().parse().unwrap_or(f64::NAN);
    Err(Error::OutOfRange { what, value: widen(value), min: widen(min), max: widen(max) })
}

/// Refuses a whole number outside `min..=max`.
pub(crate) fn check_count(what: &'static str, value: u64, min: u64, max: u64) -> Result<()> {
    if (min..=max).contains(&value) {
        return Ok(());
    }
    Err(Error::OutOfRange { what, value: value as f64, min: min as f64, max: max as f64 })
}

/// Refuses a device whose `limit` is below what something `needs`.
pub(crate) fn check_limit(limit: &'static str, has: impl Into<u64>, needs: u64) -> Result<()> {
    let has = has.into();
    if has < needs { Err(Error::LowLimit { limit, has, needs }) } else { Ok(()) }
}

/// Refuses a vector with a component beyond `limit` either way.
pub(crate) fn check_vector(what: &'static str, vector: glam::Vec2, limit: f32) -> Result<()> {
    check_range(what, vector.x, -limit, limit)?;
    check_range(what, vector.y, -limit, limit)
}

/// Refuses a size with no pixels or with a side longer than `max`.
pub(crate) fn check_size(what: &'static str, size: UVec2, max: u32) -> Result<()> {
    if size.min_element() == 0 || size.max_element() > max {
        return Err(Error::BadSize { what, size, max });
    }
    Ok(())
}
