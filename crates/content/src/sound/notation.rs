//! Tracks: notes and drum beats written as text, such as `e5:3 g5 . a4+c5 | x..o *4`.

use crate::problem::Flaw;
use crate::reader::Value;
use serde::{Deserialize, Serialize};

const MAX_STEPS: u32 = 1024;
const SOFT_STRENGTH: f32 = 0.45;

/// Semitones, numbered as in MIDI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Key(pub i32);

impl Key {
    pub const MIDDLE_C: Key = Key(60);

    pub fn hertz(self) -> f32 {
        440.0 * ((self.0 - 69) as f32 / 12.0).exp2()
    }

    pub(super) fn parse(word: &str) -> Result<Key, Flaw> {
        let key = |letter, shift, octave: u8| {
            let semitone = b"c d ef g a b".iter().position(|&name| name == letter)?;
            let octave = char::from(octave).to_digit(9)?;
            Some(Key(12 * (octave as i32 + 1) + semitone as i32 + shift))
        };
        let key = match *word.to_ascii_lowercase().as_bytes() {
            [letter, octave] => key(letter, 0, octave),
            [letter, b'#', octave] => key(letter, 1, octave),
            [letter, b'b', octave] => key(letter, -1, octave),
            _ => None,
        };
        key.ok_or_else(|| {
            let mend = "write a letter and an octave from 0 to 8, such as `c4`, `f#5` or `bb2`";
            Flaw::new(format!("`{word}` is not a note"), mend)
        })
    }
}

/// Times are in steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    pub start: u32,
    pub steps: u32,
    pub key: Key,
    pub strength: f32,
}

/// Repeats let a little text stand for very many notes, so each is paid for before it is made.
pub(super) struct NoteBudget {
    most: usize,
    spent: usize,
}

impl NoteBudget {
    pub fn new(most: usize) -> NoteBudget {
        NoteBudget { most, spent: 0 }
    }

    pub fn spend(&mut self, notes: usize) -> Result<(), Flaw> {
        if self.spent + notes > self.most {
            return Err(Flaw::new("there are too many notes", format!("keep to {}", self.most)));
        }
        self.spent += notes;
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Track {
    /// In the order of their starts.
    pub notes: Vec<Note>,
    pub steps: u32,
    /// The step of the last bar line, or of the start of this line of text.
    bar_start: u32,
}

impl Track {
    /// Reads a line of text, or a list of them. Bar lines are checked if `bar` gives their steps.
    pub fn read(lines: Value, bar: Option<u32>, budget: &mut NoteBudget) -> Option<Track> {
        let mut track = Track::default();
        for line in lines.list() {
            track.bar_start = track.steps;
            for word in line.text()?.split_whitespace() {
                if let Err(flaw) = track.add(word, bar, budget) {
                    return line.problem(flaw.cause, flaw.mend);
                }
            }
        }
        if track.steps == 0 {
            return lines.problem(format!("`{}` is empty", lines.key), "write notes, or remove it");
        }
        Some(track)
    }

    fn add(&mut self, word: &str, bar: Option<u32>, budget: &mut NoteBudget) -> Result<(), Flaw> {
        if word == "|" {
            self.end_bar(bar)
        } else if let Some(times) = word.strip_prefix('*') {
            self.repeat_bar(parse_count(times, word)?, budget)
        } else if let Some((sound, steps)) = word.split_once(':') {
            self.add_sound(sound, parse_count(steps, word)?, budget)
        } else if word.chars().all(|sign| "xo.-".contains(sign)) {
            (0..word.len()).try_for_each(|at| self.add_sound(&word[at..=at], 1, budget))
        } else {
            self.add_sound(word, 1, budget)
        }
    }

    fn add_sound(&mut self, sound: &str, steps: u32, budget: &mut NoteBudget) -> Result<(), Flaw> {
        let start = self.advance(steps)?;
        let (keys, strength) = match sound {
            "." => return Ok(()),
            "-" => return self.hold(start, steps),
            "x" => (vec![Key::MIDDLE_C], 1.0),
            "o" => (vec![Key::MIDDLE_C], SOFT_STRENGTH),
            chord => (chord.split('+').map(Key::parse).collect::<Result<_, _>>()?, 1.0),
        };
        budget.spend(keys.len())?;
        self.notes.extend(keys.into_iter().map(|key| Note { start, steps, key, strength }));
        Ok(())
    }

    fn hold(&mut self, from: u32, steps: u32) -> Result<(), Flaw> {
        let sounding =
            self.notes.iter_mut().rev().take_while(|note| note.start + note.steps == from);
        match sounding.map(|note| note.steps += steps).count() {
            0 => Err(Flaw::new("`-` has no note to hold", "write `.` for a rest")),
            _ => Ok(()),
        }
    }

    fn end_bar(&mut self, bar: Option<u32>) -> Result<(), Flaw> {
        self.bar_start = self.steps;
        match bar {
            Some(bar) if !self.steps.is_multiple_of(bar) => Err(Flaw::new(
                format!("a `|` falls {} steps into bar {}", self.steps % bar, self.steps / bar + 1),
                format!("give each bar {bar} steps, or set `bar`"),
            )),
            _ => Ok(()),
        }
    }

    fn repeat_bar(&mut self, times: u32, budget: &mut NoteBudget) -> Result<(), Flaw> {
        let length = self.steps - self.bar_start;
        let repeated =
            self.notes.partition_point(|note| note.start < self.bar_start)..self.notes.len();
        self.advance(length * (times - 1))?;
        budget.spend(repeated.len() * (times as usize - 1))?;
        for time in 1..times {
            for index in repeated.clone() {
                let note = self.notes[index];
                self.notes.push(Note { start: note.start + time * length, ..note });
            }
        }
        Ok(())
    }

    /// Returns the step that it left.
    fn advance(&mut self, steps: u32) -> Result<u32, Flaw> {
        if self.steps + steps > MAX_STEPS {
            let mend = "split it between patterns";
            return Err(Flaw::new(format!("the track is over {MAX_STEPS} steps"), mend));
        }
        self.steps += steps;
        Ok(self.steps - steps)
    }
}

fn parse_count(digits: &str, word: &str) -> Result<u32, Flaw> {
    digits.parse().ok().filter(|count| (1..=MAX_STEPS).contains(count)).ok_or_else(|| {
        let mend = format!("end it with a number from 1 to {MAX_STEPS}");
        Flaw::new(format!("`{word}` has no proper count"), mend)
    })
}
