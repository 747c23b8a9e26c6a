//! Chunks as bytes: tagged, sized, and linked by one chain of checksums.

use crate::chunk::{Chunk, Header, Second};
use crate::read_error::ReadError;
use crate::signed_run::{Signing, Statement};
use sha2::{Digest, Sha256};
use std::io::{self, Read};
use twox_hash::XxHash3_64;
use wingmate_keys::KeyPair;
use wingmate_sim::codec::{self, CodecError};
use wingmate_sim::{Change, Setup, Tick};
use wingmate_store::refuse_newer;

const FORMAT_VERSION: u16 = 2;
/// The first format that has `Hold` and `Return`, rulings, aim, a choice of ships, modes and signatures.
pub(crate) const FORMAT_WITH_HOLDS: u16 = 2;
const MAGIC: &[u8; 6] = b"\x89WMR\r\n";
/// A tag, a 32-bit size, and a byte that checks those five.
const HEAD_BYTES: usize = 6;
const CHECKSUM_BYTES: usize = 8;
/// Holds a pack's rules and maps at their limits, even if they don't compress.
const MAX_CHUNK_BYTES: usize = 48 << 20;
const NO_HEADER: &str = "it has no whole header";

/// Without it, a damaged size would pass for a file that was cut short.
fn head_check(tag_and_size: &[u8]) -> u8 {
    tag_and_size.iter().fold(0xA5, |sum, byte| sum ^ byte)
}

fn header_with_mode(body: &[u8]) -> Result<Chunk, CodecError> {
    let (header, mode) = codec::decode::<(Header, _), MAX_CHUNK_BYTES>(body)?;
    Ok(Chunk::Header(Header { setup: Setup { mode: Some(mode), ..header.setup }, ..header }))
}

pub struct Writer {
    bytes: Vec<u8>,
    checksum: u64,
    /// Of all that has been written.
    hash: Sha256,
}

impl Default for Writer {
    fn default() -> Writer {
        Writer::of_format(FORMAT_VERSION)
    }
}

impl Writer {
    /// For rewriting an older file. It is for the caller to write only what that format has.
    pub fn of_format(format: u16) -> Writer {
        let preamble = [&MAGIC[..], &format.to_le_bytes()].concat();
        let (checksum, hash) = (XxHash3_64::oneshot(&preamble), Sha256::new_with_prefix(&preamble));
        Writer { checksum, hash, bytes: preamble }
    }

    pub fn write(&mut self, chunk: &Chunk) {
        let (tag, body) = match chunk {
            Chunk::Header(header) => match header.setup.mode {
                None => (b'H', codec::encode(header)),
                Some(mode) => (b'M', codec::encode(&(header, mode))),
            },
            Chunk::Pilot(pilot) => (b'P', codec::encode(pilot)),
            Chunk::Second(second) => (b'S', codec::encode(second)),
            Chunk::Footer(footer) => (b'F', codec::encode(footer)),
        };
        self.write_frame(tag, &body);
    }

    /// Signs all that has been written. Only the footer may follow.
    pub fn sign(&mut self, statement: &Statement, key: &KeyPair) {
        self.write_frame(b's', &statement.signed(self.hash.clone().finalize().into(), key));
    }

    /// A chunk of any kind. Readers skip one whose tag is a lower-case letter.
    pub fn write_frame(&mut self, tag: u8, body: &[u8]) {
        let start = self.bytes.len();
        self.bytes.reserve(HEAD_BYTES + body.len() + CHECKSUM_BYTES);
        self.bytes.push(tag);
        self.bytes.extend((body.len() as u32).to_le_bytes());
        self.bytes.push(head_check(&self.bytes[start..]));
        self.bytes.extend(body);
        self.checksum = XxHash3_64::oneshot_with_seed(self.checksum, &self.bytes[start..]);
        self.bytes.extend(self.checksum.to_le_bytes());
        self.hash.update(&self.bytes[start..]);
    }

    /// The bytes written since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}

/// Finds all damage, so each chunk that it returns is well formed and in its place. It holds one
/// at a time, however long the replay is.
pub struct Reader<R> {
    source: R,
    format: u16,
    checksum: u64,
    /// Where the chunk in `frame` begins.
    offset: u64,
    frame: Vec<u8>,
    has_header: bool,
    ticks: Tick,
    /// Of all the bytes before `offset`.
    hash: Sha256,
    signing: Signing,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Result<Reader<R>, ReadError> {
        let mut reader = Reader {
            source,
            format: 0,
            checksum: 0,
            offset: 0,
            frame: Vec::new(),
            has_header: false,
            ticks: Tick(0),
            hash: Sha256::new(),
            signing: Signing::Unsigned,
        };
        reader.fill(MAGIC.len() + size_of::<u16>())?;
        reader.checksum = XxHash3_64::oneshot(&reader.frame);
        let version = reader.frame.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok());
        match version.map(u16::from_le_bytes) {
            Some(format @ 1..) => {
                refuse_newer(format, FORMAT_VERSION).map_err(ReadError::NewerFormat)?;
                Ok(Reader { format, ..reader })
            }
            _ if reader.frame.is_empty() => Err(ReadError::Empty),
            _ if reader.frame.starts_with(b"PK\x03\x04") => Err(ReadError::Zip),
            _ => Err(ReadError::NotAReplay),
        }
    }

    /// `None` where the bytes stop, even partway through a chunk.
    pub fn next_chunk(&mut self) -> Result<Option<Chunk>, ReadError> {
        loop {
            let Some(tag) = self.next_frame()? else { return Ok(None) };
            let body = &self.frame[HEAD_BYTES..self.frame.len() - CHECKSUM_BYTES];
            self.signing = match (tag, std::mem::take(&mut self.signing)) {
                (b's', Signing::Unsigned) if self.format >= FORMAT_WITH_HOLDS => {
                    Signing::check(body, self.hash.clone().finalize().into())
                }
                (b'F', signing) | (_, signing @ Signing::Unsigned) => signing,
                _ => Signing::Broken,
            };
            let chunk = match tag {
                b'H' => codec::decode::<_, MAX_CHUNK_BYTES>(body).map(Chunk::Header),
                b'M' if self.format >= FORMAT_WITH_HOLDS => header_with_mode(body),
                b'P' => codec::decode::<_, 1024>(body).map(Chunk::Pilot),
                b'S' => codec::decode::<_, 65_536>(body).map(Chunk::Second),
                b'F' => codec::decode::<_, 1024>(body).map(Chunk::Footer),
                b'a'..=b'z' => continue, // Optional: a reader needn't know it.
                _ => Err(CodecError::Malformed("unknown kind".into())),
            };
            let chunk =
                chunk.map_err(|error| self.damage(format!("a chunk can't be read: {error}")))?;
            self.admit(&chunk)?;
            return Ok(Some(chunk));
        }
    }

    pub fn format(&self) -> u16 {
        self.format
    }

    /// It is final once the footer has been read.
    pub fn signing(&self) -> &Signing {
        &self.signing
    }

    /// Of all the chunks that have been read.
    pub(crate) fn ticks(&self) -> Tick {
        self.ticks
    }

    /// The first chunk.
    pub(crate) fn header(&mut self) -> Result<Header, ReadError> {
        match self.next_chunk()? {
            Some(Chunk::Header(header)) => Ok(header),
            _ => Err(self.damage(NO_HEADER)),
        }
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        self.offset + self.frame.len() as u64
    }

    /// Fails unless `chunk` can come next.
    fn admit(&mut self, chunk: &Chunk) -> Result<(), ReadError> {
        let fault = match (chunk, std::mem::replace(&mut self.has_header, true)) {
            (Chunk::Header(_), false) | (Chunk::Pilot(_), true) => None,
            (Chunk::Header(_), true) => Some("there is a second header"),
            (_, false) => Some(NO_HEADER),
            (Chunk::Second(second), true) if self.is_too_new(second) => {
                Some("a chunk has a kind of input that its format doesn't")
            }
            (Chunk::Second(second), true) if second.is_well_formed() => {
                self.ticks = self.ticks.plus(second.inputs.ticks());
                None
            }
            (Chunk::Second(_), true) => Some("a chunk's inputs and hashes don't fit together"),
            (Chunk::Footer(footer), true) if footer.ticks == self.ticks => {
                self.begin_frame();
                self.fill(1)?.then_some("there is more after the footer")
            }
            (Chunk::Footer(_), true) => Some("the footer counts other ticks than the file holds"),
        };
        fault.map_or(Ok(()), |fault| Err(self.damage(fault)))
    }

    fn is_too_new(&self, second: &Second) -> bool {
        let is_new = |change| match change {
            Change::Join(_) | Change::Leave(_) | Change::Latency(_) => false,
            Change::Controls(_, controls) => controls.stick.aim().is_some(),
            Change::Hold(_) | Change::Return(_) | Change::JoinWith(..) => true,
            Change::Spare(_) | Change::Hit(..) => true,
        };
        self.format < FORMAT_WITH_HOLDS && second.inputs.changes().any(is_new)
    }

    fn damage(&self, cause: impl Into<String>) -> ReadError {
        ReadError::Damaged { offset: self.offset, cause: cause.into() }
    }

    /// Reads and checks one frame, and returns its tag.
    fn next_frame(&mut self) -> Result<Option<u8>, ReadError> {
        self.begin_frame();
        self.fill(HEAD_BYTES)?;
        let [tag, a, b, c, d, check] = self.frame[..] else { return Ok(None) };
        let size = u32::from_le_bytes([a, b, c, d]) as usize;
        if check != head_check(&[tag, a, b, c, d]) || size > MAX_CHUNK_BYTES {
            return Err(self.damage("a chunk's tag or size is wrong"));
        }
        if !self.fill(size + CHECKSUM_BYTES)? {
            return Ok(None);
        }
        let (covered, stored) = self.frame.split_at(HEAD_BYTES + size);
        self.checksum = XxHash3_64::oneshot_with_seed(self.checksum, covered);
        if stored != self.checksum.to_le_bytes() {
            return Err(self.damage("a chunk fails its checksum"));
        }
        Ok(Some(tag))
    }

    fn begin_frame(&mut self) {
        self.offset += self.frame.len() as u64;
        self.hash.update(&self.frame);
        self.frame.clear();
    }

    /// Adds up to `count` bytes to the frame; true if they were all there.
    fn fill(&mut self, count: usize) -> io::Result<bool> {
        Ok(self.source.by_ref().take(count as u64).read_to_end(&mut self.frame)? == count)
    }
}
