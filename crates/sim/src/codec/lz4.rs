//! Compression for saved worlds, which a server makes between ticks. LZ4 leaves them a fifth larger
//! than DEFLATE would, in an eighth of the time.
//!
//! The bytes are the plain size and a checksum, 32 bits each, and then one LZ4 block.

use super::CodecError;
use alloc::string::ToString;
use alloc::vec;
use alloc::vec::Vec;
use lz4_flex::block;
use twox_hash::XxHash3_64;

const HEAD_BYTES: usize = 8;
/// No byte of a block stands for more than this many.
const MAX_RATIO: usize = 255;

fn head_of(plain: &[u8]) -> [u8; HEAD_BYTES] {
    (XxHash3_64::oneshot(plain) << 32 | plain.len() as u64).to_le_bytes()
}

pub fn compress_quickly(plain: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0; HEAD_BYTES + block::get_maximum_output_size(plain.len())];
    bytes[..HEAD_BYTES].copy_from_slice(&head_of(plain));
    let size =
        block::compress_into(plain, &mut bytes[HEAD_BYTES..]).expect("there is room for the worst");
    bytes.truncate(HEAD_BYTES + size);
    bytes
}

/// The inverse of [`compress_quickly`], for at most `limit` plain bytes.
pub fn decompress(bytes: &[u8], limit: usize) -> Result<Vec<u8>, CodecError> {
    let malformed = |cause: &str| CodecError::Malformed(cause.into());
    let (head, compressed) = bytes.split_first_chunk().ok_or_else(|| malformed("no size"))?;
    let size = u64::from_le_bytes(*head) as u32 as usize;
    if size > limit {
        return Err(CodecError::TooLarge(limit));
    }
    let mut plain = vec![0; size.min(compressed.len().saturating_mul(MAX_RATIO))];
    let filled = block::decompress_into(compressed, &mut plain)
        .map_err(|error| malformed(&error.to_string()))?;
    if filled != size || head_of(&plain) != *head {
        return Err(malformed("it fails its checksum"));
    }
    Ok(plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_text_has_these_bytes() {
        let checksum = (XxHash3_64::oneshot(b"orb") as u32).to_le_bytes();
        assert_eq!(
            compress_quickly(b"orb"),
            [&[3, 0, 0, 0], &checksum, b"\x30orb"].map(|part| *part).concat()
        );
    }

    #[test]
    fn the_most_compressible_bytes_come_back_unless_they_pass_the_limit() {
        let zeros = vec![0; 1 << 20];
        assert_eq!(decompress(&compress_quickly(&zeros), 4096), Err(CodecError::TooLarge(4096)));
        assert_eq!(decompress(&compress_quickly(&zeros), 1 << 20), Ok(zeros));
    }

    #[test]
    fn any_changed_byte_or_cut_is_an_error() {
        let plain: Vec<u8> = (0..600u32).map(|number| (number * number / 900) as u8).collect();
        let bytes = compress_quickly(&plain);
        for index in 0..bytes.len() {
            let mut changed = bytes.clone();
            changed[index] ^= 0x11;
            // A changed match may happen to copy the same bytes.
            assert!(decompress(&changed, 4096).ok().is_none_or(|found| found == plain));
            assert!(decompress(&bytes[..index], 4096).is_err());
        }
    }
}
