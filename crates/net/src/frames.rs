//! Messages on a stream, each after its length.

use crate::connection::{RecvStream, SendStream};
use serde::{Serialize, de::DeserializeOwned};
use std::io;
use wingmate_sim::codec::{self, CodecError};

/// What is set aside for a message before any of it has come.
const FIRST_READ_BYTES: usize = 4096;

#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    /// The connection's own close reason says more.
    #[error("the stream was cut: {0}")]
    Cut(#[from] io::Error),
    #[error("a message can't be read: {0}")]
    Unreadable(#[from] CodecError),
}

pub(crate) fn frame_of(message: &impl Serialize) -> Vec<u8> {
    let body = codec::encode(message);
    [&(body.len() as u32).to_le_bytes()[..], &body].concat()
}

pub async fn write_frame(
    stream: &mut impl SendStream,
    message: &impl Serialize,
) -> Result<(), FrameError> {
    Ok(stream.write_all(&frame_of(message)).await?)
}

/// Memory grows with the bytes that arrive, not with the length that is claimed.
pub async fn read_frame<T: DeserializeOwned, const LIMIT: usize>(
    stream: &mut impl RecvStream,
) -> Result<T, FrameError> {
    let mut length = [0; 4];
    read_exact(stream, &mut length).await?;
    let length = u32::from_le_bytes(length) as usize;
    if length > LIMIT {
        return Err(CodecError::TooLarge(LIMIT).into());
    }
    let mut body = Vec::new();
    while body.len() < length {
        let filled = body.len();
        body.resize(length.min(FIRST_READ_BYTES.max(2 * filled)), 0);
        read_exact(stream, &mut body[filled..]).await?;
    }
    Ok(codec::decode::<T, LIMIT>(&body)?)
}

async fn read_exact(stream: &mut impl RecvStream, mut buffer: &mut [u8]) -> io::Result<()> {
    while !buffer.is_empty() {
        match stream.read(buffer).await? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => buffer = &mut buffer[count..],
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::task::{Context, Poll, Waker};

    /// Gives three bytes at a time, and notes the most space that it was offered.
    struct Trickle<'a> {
        bytes: &'a [u8],
        largest_buffer: usize,
    }

    impl RecvStream for Trickle<'_> {
        async fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.largest_buffer = self.largest_buffer.max(buffer.len());
            io::Read::read(&mut io::Read::take(&mut self.bytes, 3), buffer)
        }
    }

    fn next_text(stream: &mut Trickle) -> Result<String, FrameError> {
        let read = std::pin::pin!(read_frame::<String, { 1 << 20 }>(stream));
        match read.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => result,
            Poll::Pending => panic!("the stream never waits"),
        }
    }

    #[test]
    fn messages_come_whole_however_the_stream_splits_them() {
        let texts = ["long ".repeat(4000), "short".into()];
        let bytes: Vec<u8> = texts.iter().flat_map(frame_of).collect();
        let mut stream = Trickle { bytes: &bytes, largest_buffer: 0 };
        for text in texts {
            assert_eq!(next_text(&mut stream).unwrap(), text);
        }
        assert!(matches!(next_text(&mut stream), Err(FrameError::Cut(_))));
    }

    #[test]
    fn a_length_that_is_only_claimed_takes_little_memory() {
        let bytes = [&1_000_000_u32.to_le_bytes()[..], b"and no more"].concat();
        let mut stream = Trickle { bytes: &bytes, largest_buffer: 0 };
        assert!(matches!(next_text(&mut stream), Err(FrameError::Cut(_))));
        assert!(stream.largest_buffer <= FIRST_READ_BYTES);
    }
}
