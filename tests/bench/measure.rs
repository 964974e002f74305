//! The time and memory of one process.

use crate::Result;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub wall_seconds: f64,
    /// This and the peak are zero where the platform does not tell them.
    pub cpu_seconds: f64,
    pub peak_megabytes: f64,
}

pub fn run(command: &mut Command) -> Result<Sample> {
    // A child starts with this process's peak memory as its own, so Linux is told to forget that peak.
    #[cfg(target_os = "linux")]
    std::fs::write("/proc/self/clear_refs", "5")?;
    let start = Instant::now();
    let (succeeded, sample) = wait(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?)?;
    if !succeeded {
        return Err(format!("{command:?} failed").into());
    }
    Ok(Sample { wall_seconds: start.elapsed().as_secs_f64(), ..sample })
}

#[cfg(unix)]
fn wait(child: Child) -> Result<(bool, Sample)> {
    // SAFETY: `rusage` is plain integers, for which zero is valid.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    // SAFETY: both pointers are to live locals, and nothing else waits for this child.
    if unsafe { libc::wait4(child.id().try_into()?, &mut status, 0, &mut usage) } < 0 {
        return Err(std::io::Error::last_os_error().into());
    }
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let peak_bytes = usage.ru_maxrss as f64 * if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    let cpu_seconds = seconds(usage.ru_utime) + seconds(usage.ru_stime);
    Ok((status == 0, Sample { cpu_seconds, peak_megabytes: peak_bytes / 1e6, ..Sample::default() }))
}

#[cfg(not(unix))]
fn wait(mut child: Child) -> Result<(bool, Sample)> {
    Ok((child.wait()?.success(), Sample::default()))
}

/// The value below which `share` of the values lie.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).or(values.last()).copied().unwrap_or(f64::NAN)
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    quantile(values, 0.5)
}
