//! How code is used in Go without being named.

use crate::index::lang::{Liveness, Pattern};

pub static LIVENESS: Liveness = Liveness {
    member_lookup: Pattern::new(r"\.(MethodByName\(\s*[a-zA-Z]|NumMethod\()"),
    outside_mark: Pattern::new(
        r"^\s*//(export|go:(linkname|wasmexport|embed))\b|^\s*//\s*(swagger:|\+[a-z]+|@Router\b)",
    ),
    counter: Some("iota"),
    may_drop_import: Some(|import| INERT_PACKAGES.split_whitespace().any(|package| package == import.module)),
    ..Liveness::base()
};

/// Standard packages that register nothing when they are loaded.
const INERT_PACKAGES: &str = "bufio bytes cmp context database/sql encoding/base64 encoding/binary encoding/csv encoding/hex \
    encoding/json encoding/xml errors fmt io io/fs io/ioutil log log/slog maps math math/big math/rand net net/http net/url \
    os os/exec path path/filepath reflect regexp runtime slices sort strconv strings sync sync/atomic time unicode unicode/utf8";
