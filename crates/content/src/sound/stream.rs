//! A sound file of any kind that Symphonia reads, known by its content.

use super::vorbis;
use anyhow::{Context, Result, bail, ensure};
use std::io::Cursor;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::RawTag;
use symphonia::core::packet::Packet;

const MAX_FRAMES_A_PACKET: u64 = 1 << 20;

pub struct Stream<'a> {
    reader: Box<dyn FormatReader + 'a>,
    track: u32,
    codec: AudioCodecParameters,
    pub channels: usize,
    pub rate: u32,
}

impl<'a> Stream<'a> {
    pub fn open(file: &'a [u8]) -> Result<Stream<'a>> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = match probe.probe(&Hint::new(), source, Default::default(), Default::default())
        {
            Err(Error::IoError(_)) => bail!("it is cut short"),
            Err(Error::Unsupported(_)) => bail!("it is of another kind"),
            reader => reader?,
        };
        let track = reader.default_track(TrackType::Audio).context("it holds no sound")?;
        let codec = track
            .codec_params
            .as_ref()
            .and_then(|it| it.audio())
            .context("it holds another codec")?;
        let (channels, rate) =
            (codec.channels.as_ref().map_or(0, |it| it.count()), codec.sample_rate.unwrap_or(0));
        Ok(Stream { track: track.id, codec: codec.clone(), channels, rate, reader })
    }

    /// It takes memory for each channel, so check those first.
    pub fn decoder(&self) -> Result<Box<dyn AudioDecoder>> {
        let headers = self.codec.extra_data.as_deref().unwrap_or_default();
        ensure!(
            self.codec.codec != CODEC_ID_VORBIS || vorbis::has_sound_codebooks(headers),
            "its codebooks are damaged or too large"
        );
        ensure!(
            self.codec.max_frames_per_packet <= Some(MAX_FRAMES_A_PACKET),
            "its blocks are too long"
        );
        match symphonia::default::get_codecs()
            .make_audio_decoder(&self.codec, &AudioDecoderOptions::default())
        {
            Err(Error::Unsupported(_)) => bail!("it holds another codec, such as Opus"),
            decoder => Ok(decoder?),
        }
    }

    /// A file that was written to a pipe claims more than it holds, so any end is its end.
    pub fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(packet) => return Ok(packet),
                Err(Error::IoError(_)) => return Ok(None),
                Err(Error::ResetRequired) => bail!("it holds more than one stream"),
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Each name, in capitals, and its value. ID3 keeps the name of a tag of one's own beside it.
    pub fn tags(&mut self) -> Vec<(String, String)> {
        let mut log = self.reader.metadata();
        let older: Vec<_> = std::iter::from_fn(|| log.pop()).collect();
        let lists = older.iter().chain(log.current()).flat_map(|revision| {
            revision.per_track.iter().map(|track| &track.metadata).chain([&revision.media])
        });
        let named = |RawTag { key, value, sub_fields, .. }: &RawTag| {
            let own_name = sub_fields.iter().flatten().next().map(|field| field.value.to_string());
            (own_name.as_ref().unwrap_or(key).to_uppercase(), value.to_string())
        };
        lists.flat_map(|list| &list.tags).map(|tag| named(&tag.raw)).collect()
    }
}
