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

pub async fn write_frame(
    stream: &mut SendStream,
    message: &impl Serialize,
) -> Result<(), FrameError> {
    let body = codec::encode(message);
    let mut parts = [(body.len() as u32).to_le_bytes().to_vec().into(), body.into()];
    Ok(stream.write_all_chunks(&mut parts).await.map_err(io::Error::from)?)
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
