//! Messages on a stream, each after its length.

use quinn::{RecvStream, SendStream};
use serde::{Serialize, de::DeserializeOwned};
use std::io;
use tokio::io::AsyncReadExt;
use wingmate_sim::codec::{self, CodecError};

#[derive(Debug, thiserror::Error)]
pub enum FrameError {
    /// The connection's own close reason says more.
    #[error("the stream was cut: {0}")]
    Cut(#[from] io::Error),
    #[error("a message can't be read: {0}")]
    Unreadable(#[from] CodecError),
}

pub(super) fn frame_of(message: &impl Serialize) -> Vec<u8> {
    let body = codec::encode(message);
    [&(body.len() as u32).to_le_bytes()[..], &body].concat()
}

pub async fn write_frame(
    stream: &mut SendStream,
    message: &impl Serialize,
) -> Result<(), FrameError> {
    Ok(stream.write_chunk(frame_of(message).into()).await.map_err(io::Error::from)?)
}

/// Memory grows with the bytes that arrive, not with the length that is claimed.
pub async fn read_frame<T: DeserializeOwned, const LIMIT: usize>(
    stream: &mut RecvStream,
) -> Result<T, FrameError> {
    let length = stream.read_u32_le().await? as usize;
    if length > LIMIT {
        return Err(CodecError::TooLarge(LIMIT).into());
    }
    let mut body = Vec::new();
    if AsyncReadExt::read_to_end(&mut stream.take(length as u64), &mut body).await? < length {
        return Err(FrameError::Cut(io::ErrorKind::UnexpectedEof.into()));
    }
    Ok(codec::decode::<T, LIMIT>(&body)?)
}
