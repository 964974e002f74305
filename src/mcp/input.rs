//! Standard input that tells at once when it ends. The protocol's library first waits for the calls under way.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, ReadBuf, Stdin};

pub struct Input {
    pub stdin: Stdin,
    pub has_ended: Arc<AtomicBool>,
}

impl AsyncRead for Input {
    fn poll_read(mut self: Pin<&mut Self>, task: &mut Context, buffer: &mut ReadBuf) -> Poll<std::io::Result<()>> {
        let room = buffer.remaining();
        let outcome = ready!(Pin::new(&mut self.stdin).poll_read(task, buffer));
        if room > 0 && buffer.remaining() == room {
            self.has_ended.store(true, Ordering::Relaxed);
        }
        Poll::Ready(outcome)
    }
}
