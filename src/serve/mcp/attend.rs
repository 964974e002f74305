//! Stays with a call while it runs: passes on the client's cancellation, and tells the client of its progress.

use crate::change::Monitor;
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use std::time::{Duration, Instant};

const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

/// Waits for `call` to its end, also after a cancellation, since it has an edit to undo.
pub async fn attend<T>(call: impl Future<Output = T>, monitor: &Monitor, request: &RequestContext<RoleServer>) -> T {
    let started = Instant::now();
    let mut call = std::pin::pin!(call);
    loop {
        tokio::select! {
            result = &mut call => return result,
            () = request.ct.cancelled() => break,
            () = report_progress(monitor, request, started) => {}
        }
    }
    monitor.stop();
    call.await
}

/// Nobody knows how many tests there are, so progress is counted in seconds.
async fn report_progress(monitor: &Monitor, request: &RequestContext<RoleServer>, started: Instant) {
    tokio::time::sleep(PROGRESS_INTERVAL).await;
    if let Some(token) = request.meta.get_progress_token()
        && let Some(doing) = monitor.doing()
    {
        let progress = ProgressNotificationParam::new(token, started.elapsed().as_secs() as f64).with_message(doing);
        // A client that has gone is noticed where its input ends.
        let _ = request.peer.notify_progress(progress).await;
    }
}
