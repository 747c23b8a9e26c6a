//! Graphs of how the connection has been over the last few seconds.

use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use std::collections::VecDeque;
use wingmate_protocol::{Session, Stats, Time, Traffic};

const INTERVAL: Time = Time::millis(250);
const SAMPLES: usize = 60;
const ROW_HEIGHT: f32 = 50.0;
const WIDTH: f32 = 260.0;

/// Each graph's name, its unit, the least that its top stands for, and its colour.
const GRAPHS: [(&str, &str, f32, Colour); 6] = [
    ("PING", "ms", 100.0, theme::ACCENT),
    ("LOSS", "%", 20.0, theme::DANGER),
    ("LEAD", "ticks", 20.0, theme::GOLD),
    ("ROLLBACK", "ticks", 20.0, theme::GOLD),
    ("RECEIVED", "kB/s", 6.0, theme::INK),
    ("SENT", "kB/s", 6.0, theme::INK),
];

#[derive(Default)]
pub struct NetOverlay {
    pub is_shown: bool,
    samples: VecDeque<[f32; GRAPHS.len()]>,
    last: (Time, Traffic, Stats),
}

impl NetOverlay {
    /// Call it on each frame, shown or not, so that it opens with some history.
    pub fn follow(&mut self, now: Time, session: &Session, traffic: impl FnOnce() -> Traffic) {
        let (then, old, old_stats) = self.last;
        if now - then < INTERVAL {
            return;
        }
        let (new, stats, millis) = (traffic(), session.stats(), (now - then).as_millis() as f32);
        // A new connection counts from zero again.
        let since = |new: u64, old: u64| new.saturating_sub(old) as f32;
        self.samples.drain(..self.samples.len().saturating_sub(SAMPLES - 1));
        self.samples.push_back([
            new.round_trip_millis as f32,
            (100.0 * since(new.packets_lost, old.packets_lost)
                / since(new.packets_sent, old.packets_sent).max(1.0))
            .min(100.0),
            session.lead() as f32,
            since(stats.rollback_ticks, old_stats.rollback_ticks)
                / since(stats.rollbacks.into(), old_stats.rollbacks.into()).max(1.0),
            since(new.bytes_received, old.bytes_received) / millis,
            since(new.bytes_sent, old.bytes_sent) / millis,
        ]);
        self.last = (now, new, stats);
    }

    pub fn draw(&self, painter: &mut Painter, layout: &Layout) {
        if !self.is_shown {
            return;
        }
        let unit = layout.unit;
        let frame = Area {
            corner: Vec2::splat(24.0 * unit),
            size: vec2(WIDTH, ROW_HEIGHT * GRAPHS.len() as f32 + 14.0) * unit,
        };
        painter.panel(frame, 10.0 * unit, theme::PANEL.faded(0.85));
        let (inner, label) =
            ((WIDTH - 24.0) * unit, TextStyle::new(Face::Bold, 13.0 * unit, theme::DIM_INK));
        for (row, (name, measure, least_top, colour)) in GRAPHS.into_iter().enumerate() {
            let values = self.samples.iter().map(|sample| sample[row]);
            let (top, recent) =
                (values.clone().fold(least_top, f32::max), values.clone().rev().take(8));
            let mean = recent.clone().sum::<f32>() / recent.count().max(1) as f32;
            let pen = frame.corner + vec2(12.0, 16.0 + ROW_HEIGHT * row as f32) * unit;
            painter.text(name, pen, label);
            painter.text(
                &format!("{mean:.1} {measure}"),
                pen + Vec2::X * inner,
                TextStyle::new(Face::Bold, 14.0 * unit, theme::INK).right(),
            );
            let (base, width) = (pen + vec2(inner, 36.0 * unit), inner / SAMPLES as f32);
            for (age, value) in values.rev().enumerate() {
                let size = vec2(width * 0.75, (26.0 * unit * value / top).max(1.0));
                painter.fill(
                    Area { corner: base - vec2(width * (age + 1) as f32, size.y), size },
                    colour.faded(0.8),
                );
            }
        }
    }
}
