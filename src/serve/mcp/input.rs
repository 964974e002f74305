//! Standard input that tells at once when it ends, and refuses an endless message. The protocol's library would first
//! wait for the calls under way, and would read on.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, ReadBuf, Stdin};

pub const MAX_MESSAGE_BYTES: usize = 32 << 20;

pub struct Input {
    pub stdin: Stdin,
    pub has_ended: Arc<AtomicBool>,
    /// How much has come since the last line end.
    pub message_bytes: Arc<AtomicUsize>,
}

impl AsyncRead for Input {
    fn poll_read(mut self: Pin<&mut Self>, task: &mut Context, buffer: &mut ReadBuf) -> Poll<std::io::Result<()>> {
        let (room, start, so_far) =
            (buffer.remaining(), buffer.filled().len(), self.message_bytes.load(Ordering::Relaxed));
        let outcome = match so_far > MAX_MESSAGE_BYTES {
            true => Err(std::io::ErrorKind::InvalidData.into()),
            false => ready!(Pin::new(&mut self.stdin).poll_read(task, buffer)),
        };
        let new = &buffer.filled()[start..];
        let bytes = memchr::memrchr(b'\n', new).map_or(so_far + new.len(), |end| new.len() - end);
        self.message_bytes.store(bytes, Ordering::Relaxed);
        if room > 0 && new.is_empty() {
            self.has_ended.store(true, Ordering::Relaxed);
        }
        Poll::Ready(outcome)
    }
}
