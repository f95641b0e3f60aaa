//! Stands in for `libvulkan.so.1`. It passes every call on to the real one, until a fault is due.
//!
//! - `REAL_VULKAN`: the path of the real one.
//! - `FAULT_MEGABYTES`: allocations fail that would bring the total past this.
//! - `FAULT_SUBMISSIONS`: the device is lost after so many.
//! - `FAULT_IN_WAIT`: if set, only waiting for the device finds that out, and submitting does not.
//! - `FAULT_SKIP_INDIRECT`: if set, indirect dispatches do nothing.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

type Pointer = *const c_void;
type Lookup = unsafe extern "C" fn(Pointer, *const c_char) -> Pointer;

const OUT_OF_DEVICE_MEMORY: i32 = -2;
const DEVICE_LOST: i32 = -4;

/// The address of each function that is wrapped, and the size of each allocation.
static REAL: Mutex<BTreeMap<&str, usize>> = Mutex::new(BTreeMap::new());
static ALLOCATED: Mutex<BTreeMap<u64, u64>> = Mutex::new(BTreeMap::new());
static SUBMISSIONS: AtomicU64 = AtomicU64::new(0);

/// The start of `VkMemoryAllocateInfo`.
#[repr(C)]
struct Allocation {
    kind: u32,
    next: Pointer,
    bytes: u64,
}

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> Pointer;
    fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
}

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.parse().ok()
}

fn is_lost() -> bool {
    setting("FAULT_SUBMISSIONS").is_some_and(|last| SUBMISSIONS.load(Ordering::Relaxed) > last)
}

/// Calls the function that a wrapper stands in for.
macro_rules! real {
    ($name:literal($($argument:ident),*) -> $result:ty) => {{
        let address = REAL.lock().unwrap()[$name];
        // SAFETY: each wrapper has the signature of the function that it wraps, and passes its arguments on.
        unsafe { std::mem::transmute::<usize, unsafe extern "C" fn($($argument: _),*) -> $result>(address)($($argument),*) }
    }};
}

/// What to hand out for the function `name`, whose real address is `found`.
unsafe fn wrap(name: *const c_char, found: Pointer) -> Pointer {
    // SAFETY: Vulkan's names are C strings.
    let (name, wrapper) = match unsafe { CStr::from_ptr(name) }.to_bytes() {
        _ if found.is_null() => return found,
        b"vkGetDeviceProcAddr" => ("lookup", lookup as Pointer),
        b"vkAllocateMemory" => ("allocate", allocate as Pointer),
        b"vkFreeMemory" => ("free", free as Pointer),
        b"vkQueueSubmit" => ("submit", submit as Pointer),
        b"vkWaitSemaphores" | b"vkWaitSemaphoresKHR" => ("wait", wait as Pointer),
        b"vkCmdDispatchIndirect" if setting("FAULT_SKIP_INDIRECT").is_some() => ("skip", skip as Pointer),
        _ => return found,
    };
    REAL.lock().unwrap().insert(name, found as usize);
    wrapper
}

/// The only function that wgpu asks the library itself for.
#[unsafe(no_mangle)]
unsafe extern "C" fn vkGetInstanceProcAddr(instance: Pointer, name: *const c_char) -> Pointer {
    let path = CString::new(std::env::var("REAL_VULKAN").unwrap()).unwrap();
    // SAFETY: the real loader exports this function, with this signature.
    unsafe {
        let real = dlsym(dlopen(path.as_ptr(), 1), c"vkGetInstanceProcAddr".as_ptr());
        wrap(name, std::mem::transmute::<Pointer, Lookup>(real)(instance, name))
    }
}

unsafe extern "C" fn lookup(device: Pointer, name: *const c_char) -> Pointer {
    let found = real!("lookup"(device, name) -> Pointer);
    // SAFETY: as for the caller.
    unsafe { wrap(name, found) }
}

extern "C" fn allocate(device: Pointer, wanted: &Allocation, hooks: Pointer, memory: &mut u64) -> i32 {
    let mut allocated = ALLOCATED.lock().unwrap();
    if setting("FAULT_MEGABYTES")
        .is_some_and(|most| allocated.values().sum::<u64>() + wanted.bytes > most * 1_000_000)
    {
        return OUT_OF_DEVICE_MEMORY;
    }
    let place = &raw mut *memory;
    let outcome = real!("allocate"(device, wanted, hooks, place) -> i32);
    allocated.insert(*memory, wanted.bytes);
    outcome
}

extern "C" fn free(device: Pointer, memory: u64, hooks: Pointer) {
    ALLOCATED.lock().unwrap().remove(&memory);
    real!("free"(device, memory, hooks) -> ());
}

extern "C" fn submit(queue: Pointer, count: u32, batches: Pointer, fence: u64) -> i32 {
    SUBMISSIONS.fetch_add(1, Ordering::Relaxed);
    if is_lost() && setting("FAULT_IN_WAIT").is_none() {
        DEVICE_LOST
    } else {
        real!("submit"(queue, count, batches, fence) -> i32)
    }
}

extern "C" fn skip(_commands: Pointer, _buffer: u64, _offset: u64) {}

extern "C" fn wait(device: Pointer, semaphores: Pointer, timeout: u64) -> i32 {
    // The real device must be idle all the same, since its resources will now be freed.
    let outcome = real!("wait"(device, semaphores, timeout) -> i32);
    if is_lost() { DEVICE_LOST } else { outcome }
}
