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
