use super::clip::{Clip, Frame, Music, RATE, SILENCE, frames_in, loudness, peak};
use super::clip_renderer::{render_cues, render_effect, render_theme};
use super::mixer::{CEILING, Cue, Mixer};
use super::{ClipRenderer, Speaker};
use std::f32::consts::TAU;
use std::io::Cursor;
use std::sync::Arc;
use wingmate_content::sound::{Sounds, Theme};
use wingmate_content::{PackFiles, builtin_game, builtin_names};

/// Half a second of 440 Hz at half of full scale, sampled at 22,050 Hz.
const OGG_TONE: &[u8] = include_bytes!("../../../content/src/sound/test_tone.ogg");

fn sounds_of(path: &str, bytes: impl Into<Vec<u8>>) -> Sounds {
    let mut files = PackFiles::default();
    files.set(path, bytes).unwrap();
    Sounds::compile(&files).unwrap_or_else(|problems| panic!("{problems}"))
}

/// The same tone as the Ogg's.
fn wav_tone(channels: u16, sample_rate: u32, bits_per_sample: u16) -> Vec<u8> {
    use hound::SampleFormat::{Float, Int};
    let sample_format = if bits_per_sample == 32 { Float } else { Int };
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for frame in (0..sample_rate / 2).flat_map(|frame| vec![frame; channels.into()]) {
        let sample = 0.5 * (TAU * 440.0 * frame as f32 / sample_rate as f32).cos();
        match sample_format {
            Float => writer.write_sample(sample),
            Int => writer.write_sample((sample * (1 << (bits_per_sample - 1)) as f32) as i32),
        }
        .unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn mixer_of(sounds: &Sounds) -> Mixer {
    let mut mixer = Mixer::default();
    mixer.set_cues(render_cues(sounds));
    mixer
}

fn frames_of(theme: &Theme) -> Clip {
    let music = render_theme(theme);
    (0..music.clip.len()).map(|index| music.frame(index)).collect()
}

fn listen(mixer: &mut Mixer, seconds: f32) -> Clip {
    let mut heard = vec![SILENCE; frames_in(seconds)];
    heard.chunks_mut(512).for_each(|buffer| mixer.fill(buffer));
    heard
}

fn cycles(clip: &[Frame]) -> usize {
    clip.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count()
}

fn largest_jump(clip: &[Frame]) -> f32 {
    clip.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

/// The join is a click if it jumps further than the sound on either side of it does.
fn loops_cleanly(clip: &[Frame]) -> bool {
    let (before, after) = (&clip[clip.len() - 100..], &clip[..100]);
    largest_jump(&[before[99], after[0]]) <= 1.1 * largest_jump(before).max(largest_jump(after))
}

#[test]
fn wav_and_ogg_play_at_their_own_pitch_length_and_level() {
    for (path, bytes) in [
        ("sound/shot.ogg", OGG_TONE.to_vec()),
        ("sound/shot.wav", wav_tone(1, 8000, 8)),
        ("sound/shot.wav", wav_tone(2, 44_100, 16)),
        ("sound/shot.wav", wav_tone(2, 48_000, 24)),
        ("sound/shot.wav", wav_tone(1, 96_000, 32)),
    ] {
        let mut mixer = mixer_of(&sounds_of(path, bytes));
        mixer.play("Shot", 0.0);
        let heard = listen(&mut mixer, 0.5);
        assert!(cycles(&heard).abs_diff(220) <= 2, "{path}: {} cycles", cycles(&heard));
        assert!((loudness(&heard) - 0.354).abs() < 0.02, "{path}: {}", loudness(&heard));
        assert!(peak(&listen(&mut mixer, 0.1)[2..]) == 0.0);
    }
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../tests/samples/sound/{name}", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn so_does_each_other_kind_whatever_its_name_says() {
    for name in [
        "tone.mp3",
        "tone.flac",
        "tone.aiff",
        "flac.ogg",
        "ms-adpcm.wav",
        "ima-adpcm.wav",
        "piped.wav",
    ] {
        let sounds = sounds_of("sound/theme.mp3", sample(name));
        let clip = frames_of(sounds.theme("theme").unwrap());
        let heard = &clip[..frames_in(0.5)];
        assert!(
            cycles(heard).abs_diff(220) <= 2 && clip.len() < frames_in(0.53),
            "{name}: {}",
            clip.len()
        );
        assert!((loudness(heard) - 0.354).abs() < 0.03, "{name}: {}", loudness(heard));
    }
}

#[test]
fn mp3_inside_a_wav_plays_as_it_does_alone() {
    let mp3 = sample("tone.mp3");
    let format = [16, 0x1_0055, 22_050, 4000, 1].map(u32::to_le_bytes);
    let size = (mp3.len() as u32).to_le_bytes();
    let wav = [b"RIFF\0\0\0\0WAVEfmt ", format.as_flattened(), b"data", &size, &mp3].concat();
    let [inside, alone] =
        [wav, mp3].map(|file| frames_of(sounds_of("sound/a.wav", file).theme("a").unwrap()));
    assert!(inside == alone && cycles(&inside) > 200);
}

#[test]
fn resampling_adds_no_noise_at_a_usual_rate_or_an_odd_one() {
    for rate in [8000, 11_025, 32_000, 37_813, 44_100, 48_000, 88_200, 192_000] {
        let clip = frames_of(sounds_of("sound/a.wav", wav_tone(1, rate, 32)).theme("a").unwrap());
        // Each sample of a pure tone follows from the two beside it.
        let factor = 2.0 * (TAU * 440.0 / RATE as f32).cos();
        let noise = |three: &[Frame]| (three[0][0] + three[2][0] - factor * three[1][0]).abs();
        let worst = clip[1000..21_000].windows(3).map(noise).fold(0.0, f32::max);
        assert!(worst < 0.0005 && peak(&clip) > 0.49, "at {rate} Hz: {worst}");
    }
}

#[test]
fn a_theme_plays_its_intro_once_and_then_what_lies_between_its_loop_points() {
    // Half a second each of 440 and 880 Hz, and then 1,320 Hz that is past the loop's end.
    let ogg = sounds_of("sound/a.ogg", sample("loop.ogg"));
    let mut wav = Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut writer = hound::WavWriter::new(&mut wav, spec).unwrap();
    (0..10_000).for_each(|at| {
        writer.write_sample((TAU * 0.055 * (at * (1 + at / 4000)) as f32).sin()).unwrap()
    });
    writer.finalize().unwrap();
    let chunk = [60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 4000, 7999, 0, 0].map(u32::to_le_bytes);
    let wav = [wav.get_ref(), &b"smpl"[..], chunk.as_flattened()].concat();
    for sounds in [ogg, sounds_of("sound/a.wav", wav), sounds_of("sound/a.mp3", sample("loop.mp3"))]
    {
        let mut mixer = Mixer::default();
        mixer.set_theme(Some(render_theme(sounds.theme("a").unwrap())));
        let heard = [440, 880, 880, 880]
            .map(|hertz: usize| (2 * cycles(&listen(&mut mixer, 0.5))).abs_diff(hertz));
        assert!(heard.iter().all(|&off| off <= 6), "{heard:?}");
    }
}

#[test]
fn an_ogg_whose_sound_is_damaged_stays_within_its_claimed_length_and_a_sane_level() {
    use ogg::PacketWriteEndInfo::{EndPage, EndStream, NormalPacket};
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut reader = ogg::PacketReader::new(Cursor::new(OGG_TONE));
        let mut writer = ogg::PacketWriter::new(Vec::new());
        while let Some(mut packet) = reader.read_packet().unwrap() {
            let end = if packet.last_in_page() { EndPage } else { NormalPacket };
            let end = if packet.last_in_stream() { EndStream } else { end };
            if packet.absgp_page() > 0 {
                random.fill(&mut packet.data[1..]);
            }
            let claimed = packet.absgp_page();
            writer.write_packet(packet.data, 1, end, claimed).unwrap();
        }
        let sounds = sounds_of("sound/theme.ogg", writer.into_inner());
        let clip = frames_of(sounds.theme("theme").unwrap());
        let is_sane = clip.as_flattened().iter().all(|sample| sample.abs() < 2.0);
        assert!(is_sane && clip.len() <= frames_in(0.5), "seed {seed}");
    }
}

#[test]
fn a_resampled_recording_loops_without_a_click() {
    for rate in [8000, 22_050, 48_000] {
        let sounds = sounds_of("sound/theme.wav", wav_tone(1, rate, 16));
        let clip = frames_of(sounds.theme("theme").unwrap());
        assert_eq!(clip.len(), frames_in(0.5));
        assert!(largest_jump(&clip.repeat(2)) < 0.033, "at {rate} Hz");
    }
}

#[test]
fn a_note_is_in_tune_and_rings_on_across_the_join() {
    let text = "instruments.a.layers = [{ wave = 'sine', sustain = 1, release = '0.5s' }]\n\
        themes.t = { tempo = 60, order = 'p', patterns.p.a = '.:4 a4:4' }";
    let clip = frames_of(sounds_of("sound/sounds.toml", text).theme("t").unwrap());
    assert_eq!(clip.len(), frames_in(2.0));
    assert!(cycles(&clip[frames_in(1.0)..]).abs_diff(440) <= 1);
    assert!(peak(&clip[..1000]) > 0.05 && loops_cleanly(&clip));
}

#[test]
fn the_most_extreme_layers_still_make_numbers() {
    let text = "effects.shot.layers = [
        { wave = 'saw', pitch = [20000, 10], transpose = 48, attack = 0, slide = 0, volume = 2 },
        { wave = 'square', duty = 0, pitch = 10, transpose = -48, fm = { ratio = 100, depth = 24 } },
        { wave = 'noise', lowpass = [10, 20000, 10, 20000], bandpass = [20000, 10], resonance = 10 },
        { wave = 'noise', attack = 0, decay = 0, release = 0, length = 0, sustain = 1 }]";
    let mut mixer = mixer_of(&sounds_of("sound/sounds.toml", text));
    mixer.play("shot", f32::NAN);
    assert!(listen(&mut mixer, 0.3).as_flattened().iter().all(|sample| sample.abs() < 1.0));
}

#[test]
fn two_hundred_sounds_at_once_do_not_clip() {
    let loud = |_| (0..RATE).map(|frame| [(frame as f32 * 0.05).sin(); 2]).collect::<Clip>();
    let mut mixer = Mixer::default();
    mixer.set_cues((0..200).map(|n| (n.to_string(), Cue::new(loud(n), 0.0, 0.0))).collect());
    mixer.set_theme(Some(Music::of(&loud(0), 1.0)));
    for _ in 0..30 {
        (0..200).for_each(|cue| mixer.play(&cue.to_string(), 0.0));
        let peak = peak(&listen(&mut mixer, 1.0 / 60.0));
        assert!(peak > 0.1 && peak < CEILING + 0.001, "{peak}");
    }
}

#[test]
fn a_cue_played_many_times_in_a_frame_sounds_once_and_on_its_own_side() {
    let [once, often] = [1, 50].map(|times| {
        let mut mixer = mixer_of(&Sounds::default());
        (0..times).for_each(|_| mixer.play("kill", -1.0));
        mixer.play("no such cue", 0.0);
        listen(&mut mixer, 0.2)
    });
    assert!(once == often && peak(&once) > 0.1);
    assert!(once.iter().all(|[left, right]| right.abs() <= left.abs() / 2.0));
}

#[test]
fn themes_cross_fade_and_fade_out_smoothly() {
    let mut mixer = Mixer::default();
    let mut heard = Clip::new();
    for level in [Some(0.5), Some(-0.25), None] {
        mixer.set_theme(level.map(|level| Music::of(&[[level; 2]; 1000], 1.0)));
        heard.extend(listen(&mut mixer, 1.5));
        assert_eq!(heard.last(), Some(&[level.unwrap_or(0.0); 2]));
    }
    assert!(largest_jump(&heard) < 0.001);
}

#[test]
fn a_pause_holds_the_music_where_it_is_but_menus_are_heard() {
    let mut mixer = mixer_of(&Sounds::default());
    let tenth_of_the_time = |frame| [frame as f32 / RATE as f32 / 10.0; 2];
    mixer.set_theme(Some(Music::of(&(0..8 * RATE).map(tenth_of_the_time).collect::<Clip>(), 1.0)));
    listen(&mut mixer, 1.0);
    mixer.set_paused(true);
    assert_eq!(peak(&listen(&mut mixer, 4.0)[frames_in(0.2)..]), 0.0);
    mixer.play("menu_move", 0.0);
    assert!(peak(&listen(&mut mixer, 0.2)) > 0.05);
    mixer.set_paused(false);
    assert!((0.14..0.18).contains(&peak(&listen(&mut mixer, 0.5))));
}

#[test]
fn effects_and_music_have_their_own_volumes() {
    let mut mixer = mixer_of(&Sounds::default());
    mixer.set_theme(Some(Music::of(&[[0.5; 2]], 1.0)));
    mixer.set_volumes(0.0, 0.5);
    listen(&mut mixer, 0.2);
    mixer.play("bomb", 0.0);
    assert_eq!(peak(&listen(&mut mixer, 0.2)), 0.25);
}

#[test]
fn a_speaker_asks_for_clips_once_for_each_change() {
    let (mut speaker, sounds) = (Speaker::default(), Arc::new(Sounds::default()));
    assert!(speaker.take_clip_request().is_some(), "the menus need the built-in effects");
    for is_new in [true, false] {
        speaker.load(&sounds);
        assert_eq!(speaker.take_clip_request().is_some(), is_new);
        speaker.set_theme(Some("boss"));
        assert_eq!(speaker.take_clip_request().is_some(), is_new);
    }
}

#[test]
fn a_speaker_hands_over_each_cue_once() {
    let mut speaker = Speaker::default();
    [-1.0, 1.0].into_iter().for_each(|pan| speaker.play("kill", pan));
    assert_eq!(speaker.take_playback().cues, [("kill".into(), -1.0)]);
    assert_eq!(speaker.take_playback().cues, []);
}

#[test]
fn a_shell_with_no_threads_plays_what_a_speaker_asks_for() {
    let (mut speaker, mut renderer, mut mixer): (Speaker, ClipRenderer, Mixer) = Default::default();
    let mut peak_after = |ask: &dyn Fn(&mut Speaker)| {
        ask(&mut speaker);
        if let Some(request) = speaker.take_clip_request() {
            renderer.render(request, |clips| mixer.load(clips));
        }
        mixer.apply(&speaker.take_playback());
        peak(&listen(&mut mixer, 3.0)[frames_in(0.2)..])
    };
    let sounds = Arc::new(sounds_of("sound/theme.ogg", OGG_TONE));
    assert_eq!(peak_after(&|speaker| speaker.load(&sounds)), 0.0);
    assert!(peak_after(&|speaker| speaker.set_theme(Some("theme"))) > 0.4);
    assert!((0.2..0.3).contains(&peak_after(&|speaker| speaker.set_volumes(1.0, 0.5))));
    assert_eq!(peak_after(&|speaker| speaker.set_paused(true)), 0.0);
    assert!(peak_after(&|speaker| speaker.play("bomb", 0.0)) > 0.01);
}

#[test]
fn every_built_in_game_is_heard_at_a_fair_level_and_without_clicks() {
    for game in builtin_names() {
        let sounds = Sounds::compile(&builtin_game(game).unwrap()).unwrap();
        for (name, effect) in sounds.effects() {
            let clip = render_effect(effect);
            let loudest = if name.ends_with("shot") { 0.25 } else { CEILING };
            assert!((0.03..loudest).contains(&peak(&clip)), "{game} {name}: {}", peak(&clip));
            assert!(peak(&[clip[0], clip[clip.len() - 1]]) < 0.005, "{game} {name} clicks");
        }
        assert!(sounds.has_theme("theme"), "{game} has no theme");
        for name in sounds.theme_names() {
            let clip = frames_of(sounds.theme(name).unwrap());
            let seconds = clip.len() / frames_in(1.0);
            assert!((30..120).contains(&seconds), "{game} {name} lasts {seconds} s");
            let mut stretches = clip.chunks_exact(frames_in(2.0));
            assert!(stretches.all(|part| loudness(part) > 0.01), "{game} {name} falls silent");
            assert!(peak(&clip) < 0.61 && loops_cleanly(&clip), "{game} {name}");
        }
    }
}
