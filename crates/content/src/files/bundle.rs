//! A whole pack as one run of bytes, and the hash that names it.

use super::{FilesError, MAX_PACK_BYTES, PackFiles};
use crate::format::MANIFEST;
use serde::{Deserialize, Serialize};
use serde_bytes::{ByteBuf, Bytes};
use sha2::{Digest, Sha256};
use std::fmt;
use wingmate_sim::codec;

/// A bundle also holds the paths.
pub const MAX_BUNDLE_BYTES: usize = MAX_PACK_BYTES + (1 << 20);

/// SHA-256 of a pack's paths and contents. It names cached packs, so it must resist forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PackHash(pub [u8; 32]);

impl fmt::Display for PackHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hex::encode(self.0))
    }
}

impl std::str::FromStr for PackHash {
    type Err = &'static str;

    fn from_str(digits: &str) -> Result<PackHash, Self::Err> {
        hex::FromHex::from_hex(digits.trim())
            .map(PackHash)
            .or(Err("give all 64 digits of the hash"))
    }
}

impl PackFiles {
    pub fn hash(&self) -> PackHash {
        let make = || PackHash(Sha256::digest(codec::encode(&self.listing())).into());
        *self.derived.hash.get_or_make(make)
    }

    /// The whole pack as one compressed run of bytes, to send or to store.
    pub fn to_bundle(&self) -> Vec<u8> {
        self.derived.bundle.get_or_make(|| codec::pack(&self.listing())).clone()
    }

    /// The bundle of [`PackFiles::rules_only`].
    pub fn to_rules_bundle(&self) -> Vec<u8> {
        self.derived.rules_bundle.get_or_make(|| self.rules_only().to_bundle()).clone()
    }

    pub fn from_bundle(bundle: &[u8]) -> Result<PackFiles, FilesError> {
        let mut files = PackFiles::default();
        let mut listing = codec::unpack::<Vec<(String, ByteBuf)>, MAX_BUNDLE_BYTES>(bundle)?;
        // A newer pack may hold kinds of file that would be refused here, so its manifest is first.
        listing.sort_by_key(|(path, _)| !path.eq_ignore_ascii_case(MANIFEST));
        for (index, (path, contents)) in listing.into_iter().enumerate() {
            files.insert(&path, contents.into_vec())?;
            if index == 0 {
                files.refuse_newer().map_err(FilesError::Newer)?;
            }
        }
        Ok(files)
    }

    fn listing(&self) -> Vec<(&str, &Bytes)> {
        self.iter().map(|(path, contents)| (path, Bytes::new(contents))).collect()
    }
}
