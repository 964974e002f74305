//! An HTTP server that only this machine's own pages can use.
//!
//! Binding to 127.0.0.1 keeps other machines out. The check of `Host` keeps out a web site that
//! points its name at 127.0.0.1, and that of `Origin` one that sends requests here.

use crate::base::error::{Error, Result};
use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use std::net::{Ipv4Addr, TcpListener};

const ALWAYS_SENT: [(&str, &str); 4] = [
    // Another site's `<script src>` sends no `Origin`; with this the browser gives it nothing.
    ("cross-origin-resource-policy", "same-origin"),
    ("x-frame-options", "SAMEORIGIN"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-cache"),
];

pub struct Loopback {
    listener: TcpListener,
    pub port: u16,
}

impl Loopback {
    /// Takes the `chosen` port, where 0 means any. With none, takes the `usual` one, or any if that is in use.
    pub fn bind(chosen: Option<u16>, usual: u16) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = chosen.map_or_else(|| bind(usual).or_else(|_| bind(0)), bind);
        bound.and_then(|listener| Ok(Self { port: listener.local_addr()?.port(), listener })).map_err(|cause| {
            Error::new(format!("cannot listen on 127.0.0.1:{}: {cause}", chosen.unwrap_or(usual)))
                .help("choose another port with --port, or any free one with --port 0")
        })
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Answers requests on threads of its own until the process ends.
    pub fn spawn(self, router: Router) -> Result<()> {
        let start = || {
            let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
            self.listener.set_nonblocking(true)?;
            let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(self.listener) })?;
            let router = router.layer(middleware::from_fn(guard));
            std::thread::Builder::new().spawn(move || runtime.block_on(async { axum::serve(listener, router).await }))
        };
        start().map(drop).map_err(|cause| Error::new(format!("cannot start the server: {cause}")))
    }
}

async fn guard(request: Request, next: Next) -> Response {
    if !is_local(request.headers()) {
        return (StatusCode::FORBIDDEN, "obs answers only its own pages, at 127.0.0.1 or localhost\n").into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in ALWAYS_SENT {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Any port will do, as it differs behind `ssh -L`.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| host.to_str().ok()) else { return false };
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name))
        && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}"))
}
