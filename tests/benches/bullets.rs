//! The real `step` beside a linked list of float bullets, on the same work: rings of bullets
//! leave the middle of a field, are tested against four ships, and are dropped at its edge.
//!
//! `cargo bench -p wingmate-tests --bench bullets`

mod timing;

use std::collections::LinkedList;
use std::hint::black_box;

use wingmate_content::{PackFiles, compile_rules};
use wingmate_sim::{Change, Events, Rules, Seat, Setup, TickInput, World, step};

/// Bullets fired each tick. Each lives for about 205 ticks.
const RINGS: [u32; 3] = [5, 49, 490];
const SPEED: f32 = 1.5;

fn main() {
    // First, while the heap is in order: a big list scatters its nodes, and gets much slower.
    let mut small = List::new(RINGS[0]);
    let cached = [(); 4]
        .map(|()| timing::side_by_side([&mut || small.tick()])[0])
        .into_iter()
        .fold(f64::MAX, f64::min);
    println!("Nanoseconds a bullet. At its best, small and in order, the list takes {cached:.2}.");
    println!(
        "In brackets: times faster than the list of the same size, and than the list at its best."
    );
    println!("bullets     list               step         step and hash   share of a tick");
    for ring in RINGS {
        let rules = rules(ring);
        let (mut ours, mut hashing, mut list) =
            (Ours::new(&rules), Ours::new(&rules), List::new(ring));
        let [step, hashed, listed] = timing::side_by_side([
            &mut || ours.tick(),
            &mut || (hashing.tick(), black_box(hashing.world.hash())).0,
            &mut || list.tick(),
        ]);
        let alive = ours.world.bullets.count();
        assert!(alive.abs_diff(list.bullets.len() as u32) < alive / 50, "not the same work");
        let against =
            |ours: f64| format!("{ours:.3} ({:.1}x, {:.1}x)", listed / ours, cached / ours);
        let percent = hashed * f64::from(alive) / 1e9 * 60.0 * 100.0;
        println!(
            "{alive:>7} {listed:>8.2} {:>24} {:>22} {percent:>11.2}%",
            against(step),
            against(hashed)
        );
    }
}

fn rules(ring: u32) -> Rules {
    let pack = format!(
        "format = 1
        name = 'bench'
        play = 'only'
        arena = {{ size = [640, 480], margin = 0 }}
        ship = {{ core = 3, safe_after_hit = 0, safe_on_arrival = 0 }}
        limits.bullets = 2000000
        bullets.plain = {{ radius = 3, damage = 0 }}
        guns.ring = {{ form = 'ring', bullet = 'plain', count = {ring}, speed = {SPEED}, every = 1, turn = 0.3 }}
        actors.source = {{ guns = 'ring' }}
        stages.only.steps = [{{ spawn = 'source', x = 0.5, y = 0.5 }}, {{ wait = 'clear' }}]"
    );
    let mut files = PackFiles::default();
    files.insert("pack.toml", pack.into()).expect("the path is plain");
    compile_rules(&files).expect("the pack is valid")
}

struct Ours<'a> {
    rules: &'a Rules,
    world: World,
    events: Events,
    input: TickInput,
}

impl Ours<'_> {
    fn new(rules: &Rules) -> Ours<'_> {
        let input = Seat::all().map(Change::Join).collect();
        Ours { rules, world: World::new(rules, Setup::seeded(1)), events: Events::default(), input }
    }

    fn tick(&mut self) -> u32 {
        step(&mut self.world, self.rules, &std::mem::take(&mut self.input), &mut self.events);
        self.world.bullets.count()
    }
}

struct FloatBullet {
    position: [f32; 2],
    velocity: [f32; 2],
}

struct List {
    bullets: LinkedList<FloatBullet>,
    ships: [[f32; 2]; 4],
    ring: u32,
    degrees: f32,
    hits: u32,
}

impl List {
    fn new(ring: u32) -> List {
        let ships = black_box([320.0, 392.0, 248.0, 464.0].map(|x| [x, 420.0]));
        List { bullets: LinkedList::new(), ships, ring, degrees: 180.0, hits: 0 }
    }

    fn tick(&mut self) -> u32 {
        let is_gone = |bullet: &mut FloatBullet| {
            let [x, y] =
                [bullet.position[0] + bullet.velocity[0], bullet.position[1] + bullet.velocity[1]];
            bullet.position = [x, y];
            let hit =
                self.ships.iter().any(|ship| (x - ship[0]).powi(2) + (y - ship[1]).powi(2) < 36.0);
            self.hits += u32::from(hit);
            hit || !(0.0..=640.0).contains(&x) || !(0.0..=480.0).contains(&y)
        };
        self.bullets.extract_if(is_gone).for_each(drop);
        for index in 0..self.ring {
            let (sine, cosine) =
                (self.degrees + 360.0 * index as f32 / self.ring as f32).to_radians().sin_cos();
            self.bullets.push_back(FloatBullet {
                position: [320.0, 240.0],
                velocity: [sine * SPEED, -cosine * SPEED],
            });
        }
        self.degrees = (self.degrees + 0.3) % 360.0;
        black_box(self.hits);
        self.bullets.len() as u32
    }
}
