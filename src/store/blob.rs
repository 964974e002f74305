//! Values as postcard followed by a checksum. SQLite does not notice a changed byte in a blob,
//! and facts with a wrong index in them would crash later stages.

use super::{StoreError, StoreResult};
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

pub fn encode(value: &impl Serialize) -> StoreResult<Vec<u8>> {
    postcard::to_stdvec(value).map(with_checksum).map_err(|_| StoreError::Damaged)
}

pub fn decode<T: DeserializeOwned>(data: &[u8]) -> Option<T> {
    postcard::from_bytes(checked(data)?).ok()
}

pub fn with_checksum(mut body: Vec<u8>) -> Vec<u8> {
    body.extend(xxh3_64(&body).to_le_bytes());
    body
}

/// What stands before the checksum, if that is right.
pub fn checked(data: &[u8]) -> Option<&[u8]> {
    let (body, checksum) = data.split_last_chunk()?;
    (xxh3_64(body) == u64::from_le_bytes(*checksum)).then_some(body)
}
