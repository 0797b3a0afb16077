//! What the process inherited, where the standard library cannot tell or change it.
#![allow(unsafe_code)]

/// Whether the parent asked for `signal` to be ignored, as `nohup` does.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The lower of `ulimit -v` and `ulimit -d`, in bytes, if either is set.
pub fn address_space_ceiling() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        let ceiling = |resource| {
            let mut limit = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: the call only fills in `limit`.
            let is_known = unsafe { libc::getrlimit64(resource, &mut limit) } == 0;
            (is_known && limit.rlim_cur != u64::MAX).then_some(limit.rlim_cur)
        };
        [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().filter_map(ceiling).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// If standard output is a small pipe, asks for a larger one. At the usual 64 KiB, a fast writer and
/// its reader mostly take turns.
pub fn enlarge_stdout_pipe() {
    #[cfg(target_os = "linux")]
    {
        const BYTES: i32 = 256 << 10;
        // SAFETY: both calls take only numbers. Where they fail, the output is as it was.
        unsafe {
            if (0..BYTES).contains(&libc::fcntl(libc::STDOUT_FILENO, libc::F_GETPIPE_SZ)) {
                libc::fcntl(libc::STDOUT_FILENO, libc::F_SETPIPE_SZ, BYTES);
            }
        }
    }
}

/// glibc reserves 64 MiB of addresses for each thread that allocates. Under a ceiling on them,
/// this has threads share arenas, so that those take at most a quarter of it.
pub fn limit_malloc_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(ceiling) = address_space_ceiling() {
        let arenas = (1 + ceiling / 4 / (64 << 20)).min(1024);
        // SAFETY: it takes only numbers, and sets one that `malloc` reads when it makes an arena.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas as i32) };
    }
}

/// glibc keeps freed blocks of up to 32 MiB for later, which a container counts as used. Under a
/// small memory limit, this has each large block go back to the system when it is freed.
pub fn return_freed_blocks(_memory_limit: u64) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if _memory_limit <= 1 << 30 {
        // SAFETY: it takes only numbers, and sets one that `malloc` reads for a new block.
        unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
    }
}
