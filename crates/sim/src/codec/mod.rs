//! The one place that knows how values become bytes: bincode, and DEFLATE or LZ4 for big ones.

#[cfg(test)]
mod ambiguity_tests;
mod digest;
mod digested;
mod layout;
mod lz4;

pub use digest::digest;
pub(crate) use digested::Digested;
pub use layout::Layout;
pub use lz4::compress_quickly;
pub(crate) use lz4::decompress;

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use bincode::config;
use bincode::enc::write::Writer;
use bincode::error::{DecodeError, EncodeError};
use miniz_oxide::inflate::TINFLStatus;
use serde::{Serialize, de::DeserializeOwned};

const USUAL_MESSAGE_BYTES: usize = 56;
const ENCODING_CANNOT_FAIL: &str = "our types have known lengths and memory takes any bytes";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodecError {
    #[error("it is malformed ({0})")]
    Malformed(String),
    #[error("it is larger than the limit of {0} bytes")]
    TooLarge(usize),
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Appender(Vec::with_capacity(USUAL_MESSAGE_BYTES));
    bincode::serde::encode_into_writer(value, &mut bytes, config::standard())
        .expect(ENCODING_CANNOT_FAIL);
    bytes.0
}

/// bincode's own starts empty, and so grows three times for each of a server's deltas.
struct Appender(Vec<u8>);

impl Writer for Appender {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) -> Result<(), EncodeError> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }
}

/// Reads one value that fills `bytes`, whose numbers and text take at most `LIMIT` bytes.
pub fn decode<T: DeserializeOwned, const LIMIT: usize>(bytes: &[u8]) -> Result<T, CodecError> {
    match bincode::serde::decode_from_slice(bytes, config::standard().with_limit::<LIMIT>()) {
        Ok((value, used)) if used == bytes.len() => Ok(value),
        Ok(_) => Err(CodecError::Malformed("bytes left over".into())),
        Err(DecodeError::LimitExceeded) => Err(CodecError::TooLarge(LIMIT)),
        // bincode shows its errors only as `Debug` does, so the common ones are put into words.
        Err(DecodeError::UnexpectedEnd { .. }) => Err(CodecError::Malformed("cut short".into())),
        Err(DecodeError::OtherString(cause)) => Err(CodecError::Malformed(cause)),
        Err(error) => Err(CodecError::Malformed(error.to_string())),
    }
}

/// Encodes and compresses with DEFLATE, for what is made once and kept.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bombs_are_refused_at_the_limit() {
        let bomb = pack(&vec![0u8; 1 << 20]);
        assert_eq!(unpack::<Vec<u8>, 4096>(&bomb), Err(CodecError::TooLarge(4096)));
        let huge_length = [253, 0, 0, 0, 0, 0, 1, 0, 0];
        assert_eq!(decode::<String, 4096>(&huge_length), Err(CodecError::TooLarge(4096)));
    }

    #[test]
    fn a_fault_is_put_into_words() {
        let fault = |bytes: &[u8]| decode::<crate::Seat, 16>(bytes).unwrap_err().to_string();
        assert_eq!(fault(&[]), "it is malformed (cut short)");
        assert_eq!(fault(&[9]), "it is malformed (no such seat)");
    }
}
