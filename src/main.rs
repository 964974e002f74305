//! The `obs` binary.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    use mimalloc::sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};
    let allocator = tree_sitter::Allocator { malloc: mi_malloc, calloc: mi_calloc, realloc: mi_realloc, free: mi_free };
    // SAFETY: the functions are one family, and no other thread or tree-sitter object exists yet.
    unsafe { tree_sitter::set_allocator(Some(allocator)) };
    obs_code::run()
}
