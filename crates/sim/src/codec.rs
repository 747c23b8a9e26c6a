//! The one place that knows how values become bytes: bincode, and DEFLATE for big ones.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use bincode::config;
use bincode::enc::write::Writer;
use bincode::error::EncodeError;
use core::hash::Hasher;
use miniz_oxide::inflate::TINFLStatus;
use serde::{Serialize, de::DeserializeOwned};
use twox_hash::xxhash3_64::{RawHasher, SecretBuffer};

const ENCODING_CANNOT_FAIL: &str = "our types have known lengths and memory takes any bytes";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodecError {
    #[error("it is malformed ({0})")]
    Malformed(String),
    #[error("it is larger than the limit of {0} bytes")]
    TooLarge(usize),
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    bincode::serde::encode_to_vec(value, config::standard()).expect(ENCODING_CANNOT_FAIL)
}

/// Reads one value that fills `bytes`, whose numbers and text take at most `LIMIT` bytes.
pub fn decode<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<T, CodecError> {
    match bincode::serde::decode_from_slice(bytes, config::standard().with_limit::<LIMIT>()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok(_) => Err(CodecError::Malformed("bytes left over".into())),
        Err(bincode::error::DecodeError::LimitExceeded) => Err(CodecError::TooLarge(LIMIT)),
        Err(error) => Err(CodecError::Malformed(error.to_string())),
    }
}

/// Encodes and compresses, at the fastest level: a server does this between ticks.
pub fn pack(value: &impl Serialize) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(&encode(value), 1)
}

/// The inverse of [`pack`]; it stops inflating at `LIMIT` bytes.
pub fn unpack<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<T, CodecError> {
    match miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(bytes, LIMIT) {
        Ok(inflated) => decode::<T, LIMIT>(&inflated),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            Err(CodecError::TooLarge(LIMIT))
        }
        Err(error) => Err(CodecError::Malformed(error.to_string())),
    }
}

/// XXH3 of the value's fixed-width encoding, without allocating.
pub fn digest(value: &impl Serialize) -> u64 {
    let hasher = RawHasher::new(SecretBuffer::default());
    let mut writer = HashWriter { hasher, pending: [0; PENDING_BYTES], used: 0 };
    let fixed_width = config::standard().with_fixed_int_encoding();
    bincode::serde::encode_into_writer(value, &mut writer, fixed_width)
        .expect(ENCODING_CANNOT_FAIL);
    writer.hasher.write(&writer.pending[..writer.used]);
    writer.hasher.finish()
}

const PENDING_BYTES: usize = 2048;

/// Gathers small fields, since the hasher is only fast on long runs.
struct HashWriter<H> {
    hasher: H,
    pending: [u8; PENDING_BYTES],
    used: usize,
}

impl<H: Hasher> HashWriter<H> {
    #[cold]
    fn spill(&mut self, bytes: &[u8]) {
        self.hasher.write(&self.pending[..self.used]);
        self.hasher.write(bytes);
        self.used = 0;
    }
}

impl<H: Hasher> Writer for HashWriter<H> {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        match self.pending.get_mut(self.used..self.used + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.used += bytes.len();
            }
            None => self.spill(bytes),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_xxh3_of_the_little_endian_fields() {
        let numbers: Vec<u32> = (0..3000).collect();
        let mut bytes = 3000u64.to_le_bytes().to_vec();
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        assert_eq!(digest(&numbers), twox_hash::XxHash3_64::oneshot(&bytes));
    }

    #[test]
    fn bombs_are_refused_at_the_limit() {
        let bomb = pack(&vec![0u8; 1 << 20]);
        assert_eq!(unpack::<Vec<u8>, 4096>(&bomb), Err(CodecError::TooLarge(4096)));
        let huge_length = [253, 0, 0, 0, 0, 0, 1, 0, 0];
        assert_eq!(decode::<String, 4096>(&huge_length), Err(CodecError::TooLarge(4096)));
    }
}
