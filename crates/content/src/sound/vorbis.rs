//! What a Vorbis stream's codebooks would cost. Symphonia bounds each, but allows 256 of 16 MB.

const IDENTIFICATION_BYTES: usize = 30;
/// Encoders use a fraction of this.
const MAX_CODEBOOK_VALUES: u64 = 1 << 21;

/// `headers` are the identification and set-up packets, end to end.
pub fn has_sound_codebooks(headers: &[u8]) -> bool {
    headers.get(IDENTIFICATION_BYTES..).and_then(check_codebooks).is_some()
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
