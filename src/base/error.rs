//! The error that ends a command: what failed, and what to try next.

use std::fmt::{self, Display};
use std::path::Path;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug)]
pub struct Error {
    pub message: String,
    pub help: Option<String>,
    /// 1 for a failure, 2 for wrong usage.
    pub exit_code: u8,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, exit_code: 1 }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self { exit_code: 2, ..Self::new(message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// A failure to `action` ("read", "write") the file at `path`.
    pub fn io(action: &str, path: &Path, cause: &std::io::Error) -> Self {
        use std::io::ErrorKind::{
            FileTooLarge, NotFound, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
        };
        let error = Self::new(format!("cannot {action} {}: {cause}", path.display()));
        match cause.kind() {
            StorageFull | QuotaExceeded => error.help("free some disk space and run the command again"),
            PermissionDenied | ReadOnlyFilesystem => error.help("check its permissions and run the command again"),
            FileTooLarge => error.help("make it smaller; docs/limits.md lists the limits"),
            NotFound => error.help("check the path"),
            _ => error,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {help}"))
    }
}

impl std::error::Error for Error {}
