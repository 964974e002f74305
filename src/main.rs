//! The `obs` binary.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};

const PURGE_DELAY_MS: std::ffi::c_long = 50;

/// mimalloc, except that zeroed memory is written at once. The table of interned names is read before it is written,
/// so each of its untouched pages would fault twice, and the second time interrupt every other core.
struct Allocator;

// SAFETY: each call goes to mimalloc unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { MiMalloc.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        unsafe { MiMalloc.realloc(block, layout, new_size) }
    }
}

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

fn main() -> std::process::ExitCode {
    use mimalloc::sys::{mi_calloc, mi_free, mi_malloc, mi_option_purge_delay, mi_realloc};
    // Each stage frees much that the next has no use for, and a whole build may be over within the default delay.
    mimalloc::option_set(mi_option_purge_delay, PURGE_DELAY_MS);
    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: the functions are one family, and no other thread or tree-sitter object exists yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
    obs_code::run()
}
