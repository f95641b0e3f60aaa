//! Asking the device for memory that it may not have.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::{Error, Result};

/// Runs `create`, which makes buffers or textures of about `bytes`, and what binds them.
///
/// If there is no room, that is an error here and never reaches the device's own handler.
pub(crate) fn allocate<T>(device: &wgpu::Device, bytes: u64, create: impl FnOnce() -> T) -> Result<T> {
    let shortage = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
    // Binding a buffer that failed is an error of its own.
    let echo = device.push_error_scope(wgpu::ErrorFilter::Validation);
    // A shader that the driver fails to compile.
    let internal = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let created = create();
    match [internal, echo, shortage].map(caught) {
        [_, _, Some(_)] => Err(Error::OutOfMemory { bytes }),
        [Some(error), _, None] | [None, Some(error), None] => Err(Error::Gpu(error.to_string())),
        [None, None, None] => Ok(created),
    }
}

/// Native back ends answer at once. A browser does not, and reports the resource when it is used.
fn caught(scope: wgpu::ErrorScopeGuard) -> Option<wgpu::Error> {
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(error) => error,
        Poll::Pending => None,
    }
}
