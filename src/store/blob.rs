//! Values as postcard followed by a checksum. SQLite does not notice a changed byte in a blob,
//! and facts with a wrong index in them would crash later stages.

use super::{StoreError, StoreResult};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

/// Reuses the memory of `buffer`.
pub fn encode(value: &impl Serialize, mut buffer: Vec<u8>) -> StoreResult<Vec<u8>> {
    buffer.clear();
    let mut buffer = postcard::to_extend(value, buffer).map_err(|_| StoreError::Damaged)?;
    buffer.extend(xxh3_64(&buffer).to_le_bytes());
    Ok(buffer)
}

pub fn decode<T: DeserializeOwned>(data: &[u8]) -> Option<T> {
    let (body, checksum) = data.split_last_chunk()?;
    (xxh3_64(body) == u64::from_le_bytes(*checksum)).then(|| postcard::from_bytes(body).ok())?
}
