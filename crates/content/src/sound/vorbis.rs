//! Finds what an Ogg Vorbis file would cost to decode, from its headers.

use ogg::PacketReader;
use serde::{Deserialize, Serialize};
use std::io::Cursor;

const IDENTIFICATION_BYTES: usize = 30;
const HEADER_PACKETS: usize = 3;
const FEWEST_FRAMES_A_PACKET: u64 = 32;
/// A few bytes can ask a decoder for gigabytes of tables. Encoders use a fraction of this.
const MAX_CODEBOOK_VALUES: u64 = 1 << 21;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Vorbis {
    /// The identification and set-up packets, end to end.
    pub headers: Vec<u8>,
    #[serde(with = "serde_bytes")]
    file: Vec<u8>,
}

pub(super) struct Format {
    pub channels: usize,
    pub rate: u32,
    pub frames: u64,
}

impl Vorbis {
    pub fn audio_packets(&self) -> impl Iterator<Item = Vec<u8>> {
        let mut reader = PacketReader::new(Cursor::new(&self.file));
        let packets = std::iter::from_fn(move || reader.read_packet().ok().flatten());
        packets.skip(HEADER_PACKETS).map(|packet| packet.data).filter(|data| !data.is_empty())
    }

    pub(super) fn inspect(file: &[u8]) -> Result<(Vorbis, Format), String> {
        let mut reader = PacketReader::new(Cursor::new(file));
        let mut next = || reader.read_packet().map_err(|error| error.to_string());
        let (Some(identification), Some(_comments), Some(setup)) = (next()?, next()?, next()?)
        else {
            return Err("it is cut short".into());
        };
        let (channels, rate) = identify(&identification.data).ok_or("it holds another codec")?;
        check_codebooks(&setup.data).ok_or("its codebooks are damaged or too large")?;

        let (mut frames, mut packets, mut has_ended) = (0, 0, false);
        while let Some(packet) = next()? {
            if packet.stream_serial() != identification.stream_serial() {
                return Err("it holds more than one stream".into());
            }
            (frames, has_ended) = (packet.absgp_page(), packet.last_in_stream());
            packets += 1;
        }
        if !has_ended {
            return Err("it is cut short".into());
        }
        // The first packet and the last may add no frames.
        if packets > frames.div_ceil(FEWEST_FRAMES_A_PACKET) + 2 {
            return Err("it holds more sound than it claims".into());
        }
        let headers = [identification.data, setup.data].concat();
        Ok((Vorbis { headers, file: file.into() }, Format { channels, rate, frames }))
    }
}

/// The number of channels and the sample rate.
fn identify(packet: &[u8]) -> Option<(usize, u32)> {
    let mut bits = Bits::new(packet.strip_prefix(b"\x01vorbis")?);
    let (version, channels, rate) = (bits.take(32)?, bits.take(8)?, bits.take(32)?);
    (version == 0 && packet.len() == IDENTIFICATION_BYTES)
        .then_some((channels as usize, rate as u32))
}

/// Walks the set-up packet's codebooks, adding up their sizes without building them.
fn check_codebooks(packet: &[u8]) -> Option<()> {
    const SYNC: u64 = 0x56_43_42;
    let mut bits = Bits::new(packet.strip_prefix(b"\x05vorbis")?);
    let mut values = 0;
    for _ in 0..=bits.take(8)? {
        let (sync, dimensions, entries) = (bits.take(24)?, bits.take(16)?, bits.take(24)?);
        values += dimensions * entries;
        if sync != SYNC || dimensions == 0 || values > MAX_CODEBOOK_VALUES {
            return None;
        }
        skip_codeword_lengths(&mut bits, entries)?;
        let fits = |side: &u64| side.saturating_pow(dimensions as u32) <= entries;
        let multiplicands = match bits.take(4)? {
            0 => continue,
            1 => (1..).take_while(fits).count() as u64,
            2 => dimensions * entries,
            _ => return None,
        };
        bits.skip(64); // The least value, and the step.
        let width = bits.take(4)? + 1;
        bits.skip(1 + multiplicands * width);
    }
    Some(())
}

fn skip_codeword_lengths(bits: &mut Bits, entries: u64) -> Option<()> {
    let is_ordered = bits.take(1)? == 1;
    if is_ordered {
        bits.skip(5);
        let mut left = entries;
        while left > 0 {
            left = left.checked_sub(bits.take(left.ilog2() + 1)?)?;
        }
    } else {
        let is_sparse = bits.take(1)? == 1;
        for _ in 0..entries {
            if !is_sparse || bits.take(1)? == 1 {
                bits.skip(5);
            }
        }
    }
    Some(())
}

/// Least significant first.
struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> Bits<'a> {
    fn new(bytes: &'a [u8]) -> Bits<'a> {
        Bits { bytes, position: 0 }
    }

    fn skip(&mut self, count: u64) {
        self.position += count;
    }

    fn take(&mut self, count: u32) -> Option<u64> {
        (0..count).try_fold(0, |value, place| {
            let bit = self.bytes.get((self.position / 8) as usize)? >> (self.position % 8) & 1;
            self.position += 1;
            Some(value | u64::from(bit) << place)
        })
    }
}
