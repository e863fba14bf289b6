#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // By default freed memory is kept for a second, which is long enough to raise the peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 10);
    boxoffice::cli::main()
}
