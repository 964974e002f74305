//! Serves the files of a written site, and nothing else, and tells open pages when it changes.

use crate::base::embedded;
use crate::base::error::Result;
use crate::base::{files, paths};
use crate::serve::loopback::Loopback;
use crate::write::site::{HOME, Report};
use axum::Router;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio::sync::watch;

const LIVE_SCRIPT: &str = embedded!("templates/site/live.js");
const NOT_FOUND: &str = "<!doctype html><meta charset=\"utf-8\"><title>404</title>\
    <p>This site has no such page. <a href=\"/\">Go to its home page</a>.</p>";

#[derive(Default)]
struct Edition {
    folder: PathBuf,
    files: BTreeSet<String>,
    digest: u64,
}

#[derive(Default)]
pub struct Server {
    edition: watch::Sender<Edition>,
    was_asked: AtomicBool,
}

impl Server {
    pub fn start(loopback: Loopback, report: &Report) -> Result<Arc<Self>> {
        let server = Arc::new(Self::default());
        server.publish(report);
        let router = Router::new()
            .route("/_obs/live", get(live))
            .route("/_obs/live.js", get(async || ([(header::CONTENT_TYPE, content_type("live.js"))], LIVE_SCRIPT)))
            .fallback(get(file));
        loopback.spawn(router.with_state(server.clone()))?;
        Ok(server)
    }

    pub fn publish(&self, report: &Report) {
        let (files, digest) = (report.files.all.clone(), report.files.digest);
        self.edition.send_replace(Edition { folder: report.path.clone(), files, digest });
    }

    /// Whether a page is open, or was asked for since the last call.
    pub fn has_readers(&self) -> bool {
        self.was_asked.swap(false, Ordering::Relaxed) || self.edition.receiver_count() > 0
    }
}

async fn file(State(server): State<Arc<Server>>, uri: Uri) -> Response {
    server.was_asked.store(true, Ordering::Relaxed);
    let path = percent_decode_str(uri.path()).decode_utf8_lossy();
    let path = path.strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or(HOME);
    let (file, digest) = {
        let edition = server.edition.borrow();
        (edition.files.get(path).and_then(|path| files::inside(&edition.folder, path).ok()), edition.digest)
    };
    let (status, kind, mut bytes) = match file.and_then(|file| std::fs::read(file).ok()) {
        Some(bytes) => (StatusCode::OK, content_type(path), bytes),
        None => (StatusCode::NOT_FOUND, content_type(HOME), NOT_FOUND.into()),
    };
    if kind == content_type(HOME) {
        bytes.extend(format!("<script src=\"/_obs/live.js\" data-edition=\"{digest}\"></script>").bytes());
    }
    (status, [(header::CONTENT_TYPE, kind)], bytes).into_response()
}

async fn live(State(server): State<Arc<Server>>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(move |socket| tell_editions(socket, server.edition.subscribe()))
}

async fn tell_editions(mut socket: WebSocket, mut editions: watch::Receiver<Edition>) {
    loop {
        let digest = editions.borrow_and_update().digest;
        if socket.send(Message::text(digest.to_string())).await.is_err() {
            return;
        }
        tokio::select! {
            Ok(()) = editions.changed() => {}
            // A page never speaks, so this is its leaving.
            _ = socket.recv() => return,
        }
    }
}

fn content_type(path: &str) -> &'static str {
    match paths::extension(path).to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" | "csv" => "text/plain; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "avif" => "image/avif",
        "bmp" => "image/bmp",
        "pdf" => "application/pdf",
        _ => "application/octet-stream",
    }
}
