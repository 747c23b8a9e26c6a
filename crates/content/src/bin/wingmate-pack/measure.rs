//! `trace` and `bench`, in the columns that libbulletml's harness prints.

use anyhow::Result;
use cpu_time::ThreadTime;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use wingmate_content::bulletml_harness::{self, BENCH_TICKS, Mode, ORIGIN, Run, TRACE_TICKS};
use wingmate_sim::Rules;
use wingmate_store::read_file;

const BENCH_RUNS: usize = 3;

fn load(file: &Path, mode: Mode) -> Result<Rules> {
    bulletml_harness::rules(&file.to_string_lossy(), read_file(file)?, mode)
}

pub fn trace(file: &Path) -> Result<()> {
    let rules = load(file, Mode::Trace)?;
    let (mut run, mut fired) = (Run::new(&rules), 0);
    let mut out = BufWriter::new(std::io::stdout().lock());
    for tick in 0..TRACE_TICKS {
        run.step();
        fired += u64::from(run.stepper.events().bullets_fired());
        let bullets = run.world.bullets.iter().map(|bullet| bullet.position);
        let (mut x_sum, mut y_sum, mut squares) = (0.0, 0.0, 0.0);
        for position in bullets.chain(run.world.actors.iter().map(|actor| actor.position)) {
            let [x, y] = [position.x, position.y].map(|length| length.to_real().to_num::<f64>());
            (x_sum, y_sum) = (x_sum + x, y_sum + y);
            squares += (x - ORIGIN[0]).powi(2) + (y - ORIGIN[1]).powi(2);
        }
        let (alive, count) = (run.alive(), f64::from(run.alive().max(1)));
        let (x, y, distance) = (x_sum / count, y_sum / count, (squares / count).sqrt());
        writeln!(out, "{tick} {fired} {alive} {x:.4} {y:.4} {distance:.4}")?;
    }
    Ok(out.flush()?)
}

pub fn bench(files: &[PathBuf]) -> Result<()> {
    let mut out = std::io::stdout().lock();
    writeln!(out, "# bullet_ticks ticks fired peak hits ns_per_bullet_tick ns_per_tick file")?;
    for file in files {
        let rules = load(file, Mode::Bench)?;
        let runs = [(); BENCH_RUNS].map(|()| time(&rules));
        let nanoseconds =
            runs.iter().map(|run| run.elapsed).min().unwrap_or_default().as_nanos() as f64;
        let Timing { bullet_ticks, fired, peak, hits, .. } = runs[0];
        let (per_bullet, per_tick) =
            (nanoseconds / bullet_ticks as f64, nanoseconds / f64::from(BENCH_TICKS));
        let name = wingmate_sim::printable(&file.to_string_lossy());
        writeln!(
            out,
            "{bullet_ticks} {BENCH_TICKS} {fired} {peak} {hits} {per_bullet:.3} {per_tick:.1} {name}"
        )?;
    }
    Ok(())
}

struct Timing {
    bullet_ticks: u64,
    fired: u64,
    peak: u32,
    hits: u32,
    elapsed: Duration,
}

fn time(rules: &Rules) -> Timing {
    let mut run = Run::new(rules);
    let (mut bullet_ticks, mut fired, mut peak) = (0, 0, 0);
    let started = ThreadTime::now(); // Processor time, as libbulletml's harness gives.
    for _ in 0..BENCH_TICKS {
        // A tick that has no emitter begins by spawning one.
        let alive = run.world.bullets.count() + 1;
        (bullet_ticks, peak) = (bullet_ticks + u64::from(alive), peak.max(alive));
        run.step();
        fired += u64::from(run.stepper.events().bullets_fired());
    }
    let elapsed = started.elapsed();
    Timing {
        bullet_ticks,
        fired,
        peak,
        hits: run.world.players.iter().map(|player| player.hits).sum(),
        elapsed,
    }
}
