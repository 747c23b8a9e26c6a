//! What lies behind the action: a scene, or else a flat backdrop and layers of stars.

use super::backdrop_fade::BackdropFade;
use super::drawable::Drawable;
use super::places::{self, Moment, Pictures, Strike};
use super::sprite_cache::SpriteCache;
use super::{WorldView, point};
use crate::paint::{Area, Colour, Painter, Shape};
use crate::ui::{FlashLimiter, Layout, theme};
use glam::{IVec2, Vec2, vec2};
use wingmate_content::art::Art;
use wingmate_content::art::scenes::Place;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{Arena, Command, Id, LookId, Map, Stage};
use wingmate_sim::{Backdrop, Rules};

const DEEP_SPACE: Colour = Colour::rgb([6, 8, 20]);
const COOL_STAR: Colour = Colour::rgb([150, 185, 255]);
const WARM_STAR: Colour = Colour::rgb([255, 235, 215]);

#[derive(Default)]
pub struct Background {
    /// Which way the stars and a flat backdrop go: against the field's heading.
    way: Option<Vec2>,
    /// Keeps them where they were when the heading last changed.
    shift: Vec2,
    arena: Option<Id<Arena>>,
    fade: BackdropFade,
    /// With every backdrop that its own steps name.
    stage: Option<(Id<Stage>, Vec<LookId>)>,
    pictures: Pictures,
    /// The number of the lightning that is striking, and whether it may show.
    strike: Option<(i64, bool)>,
}

/// What one frame's background is drawn from.
pub struct BackgroundParams<'a> {
    pub layout: &'a Layout,
    pub view: WorldView<'a>,
    pub rules: &'a Rules,
    pub art: &'a Art,
    pub sprites: &'a SpriteCache,
}

fn place_of<'a>(look: LookId, rules: &Rules, art: &'a Art) -> Option<&'a Place> {
    art.scenes.get(&rules.looks.get(look)?.0)
}

/// `None` unless the backdrop is a scene.
fn moment_of<'a>(it: Backdrop, view: WorldView, rules: &Rules, art: &'a Art) -> Option<Moment<'a>> {
    let age = f64::from(view.world.tick.0) - f64::from(it.since.0) + f64::from(view.share) - 1.0;
    Some(Moment { place: place_of(it.look?, rules, art)?, age: age.max(0.0), strike: None })
}

fn backdrops_of(stage: &Stage, rules: &Rules) -> Vec<LookId> {
    let steps = rules.commands.as_slice().iter().skip(stage.command.index() + 1);
    let steps = steps.take_while(|step| !matches!(step, Command::BeginStage(_)));
    steps
        .filter_map(|step| if let Command::Backdrop(it) = *step { Some(it) } else { None })
        .collect()
}

impl Background {
    pub fn follow(
        &mut self,
        view: WorldView,
        rules: &Rules,
        art: &Art,
        flashes: &mut FlashLimiter,
    ) {
        let heading = view.world.extras.as_ref().map(|extras| extras.course.heading);
        let way = heading.map_or(Vec2::Y, |heading| -point(heading.vector(Fx::ONE)));
        let is_on_foot = view.world.extras.is_some() && view.world.map.is_some();
        let way = if is_on_foot { Vec2::ZERO } else { way };
        self.shift += (self.way.replace(way).unwrap_or(way) - way) * view.time();
        // So a horizon stays level when a flight that goes sideways follows one that goes up.
        let arena = view.world.extras.as_ref().map(|extras| extras.course.arena);
        if std::mem::replace(&mut self.arena, arena) != arena || is_on_foot {
            self.shift = -way * view.time();
        }
        self.fade.follow(view, rules);
        let stage = view.world.stage;
        if self.stage.as_ref().is_none_or(|(known, _)| *known != stage) {
            self.stage = rules.stages.get(stage).map(|it| (stage, backdrops_of(it, rules)));
        }
        let moment = moment_of(self.fade.current(), view, rules, art);
        self.strike = moment.and_then(|it| Strike::at(it.place, it.age)).map(|strike| {
            let known = self.strike.filter(|&(number, _)| number == strike.number);
            known.unwrap_or_else(|| (strike.number, flashes.admits()))
        });
    }

    /// Call it on each frame, after `follow`.
    pub fn refine(&mut self, painter: &mut Painter, rules: &Rules, art: &Art) {
        let shown = [self.fade.current().look, self.fade.fading().and_then(|(it, _)| it.look)];
        let coming = self.stage.iter().flat_map(|(_, looks)| looks).copied();
        let wanted = shown.into_iter().flatten().chain(coming);
        let wanted = wanted.filter_map(|look| place_of(look, rules, art));
        self.pictures.refine(painter, &art.scenes, wanted);
    }

    pub fn draw(&self, painter: &mut Painter, params: &BackgroundParams) {
        let &BackgroundParams { layout, view, rules, art, .. } = params;
        let draw_scenes = |painter: &mut Painter, first, next| {
            places::draw(painter, layout.field, first, next, &self.pictures);
        };
        let current = self.fade.current();
        let coming = moment_of(current, view, rules, art).map(|moment| {
            let strike = self.strike.filter(|&(_, may_show)| may_show);
            Moment { strike: strike.and(Strike::at(moment.place, moment.age)), ..moment }
        });
        let mut opacity = 1.0;
        if let Some((previous, share)) = self.fade.fading() {
            opacity = share;
            match (moment_of(previous, view, rules, art), coming) {
                (Some(going), Some(coming)) => {
                    return draw_scenes(painter, (going, 1.0), Some((coming, share)));
                }
                (Some(going), None) => draw_scenes(painter, (going, 1.0), None),
                (None, _) => self.draw_flat(painter, params, previous.look, 1.0),
            }
        }
        match coming {
            Some(coming) => draw_scenes(painter, (coming, opacity), None),
            None => self.draw_flat(painter, params, current.look, opacity),
        }
    }

    fn draw_flat(
        &self,
        painter: &mut Painter,
        params: &BackgroundParams,
        look: Option<LookId>,
        opacity: f32,
    ) {
        let &BackgroundParams { layout, view, art: Art { scenery, .. }, sprites, .. } = params;
        let (field, travel) =
            (layout.field, self.shift + self.way.unwrap_or(Vec2::Y) * view.time());
        let scrolled = |speed: f32| (travel * speed * layout.zoom).rem_euclid(field.size);
        let backdrop = look.and_then(|look| sprites.look(look, 0));
        let backdrop =
            if let Some(Drawable::Picture(picture)) = backdrop { Some(picture) } else { None };
        if !backdrop.is_some_and(|backdrop| backdrop.sprite.is_opaque()) {
            painter.fill(field, DEEP_SPACE.faded(opacity));
        }
        if let Some(backdrop) = backdrop {
            let first = scrolled(scenery.backdrop_speed).round();
            let copies =
                [Vec2::ZERO, Vec2::Y, Vec2::X, Vec2::ONE].map(|it| first - it * field.size);
            for offset in copies.into_iter().filter(|it| it.abs().cmplt(field.size).all()) {
                painter.sprite(
                    backdrop.sprite,
                    field.at(0.5, 0.5) + offset,
                    field.size,
                    Colour::WHITE.faded(opacity),
                );
            }
        }

        let dot = painter.shape(Shape::Dot, 3.0 * layout.effect_zoom(), Colour::WHITE);
        // The same seed on every frame gives the same stars, so none has to be stored.
        let mut random = fastrand::Rng::with_seed(1);
        for layer in &scenery.star_layers {
            let scrolled = scrolled(layer.speed);
            for _ in 0..layer.count {
                let (home, magnitude) =
                    (vec2(random.f32(), random.f32()) * field.size, random.f32().powi(5));
                let colour = COOL_STAR
                    .toward(WARM_STAR, random.f32())
                    .faded(opacity * layer.brightness * (0.35 + 0.65 * magnitude));
                let size = ((1.1 + 1.2 * magnitude) * layout.effect_zoom()).max(1.5);
                painter.speck(dot, field.corner + (home + scrolled) % field.size, size, colour);
            }
        }
    }
}

/// Stands in for a map that has no pictures here, as in a stranger's replay.
pub fn draw_walls(painter: &mut Painter, layout: &Layout, map: &Map) {
    let tile = point(map.tile);
    let [low, high] = [layout.origin, layout.origin + layout.field.size / layout.zoom]
        .map(|at| (at / tile).floor().as_ivec2());
    let cells = (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| [column, row]));
    for cell in cells.filter(|&cell| map.is_solid(cell)) {
        let corner = layout.to_window(IVec2::from(cell).as_vec2() * tile);
        painter.fill(Area { corner, size: tile * layout.zoom - 1.0 }, theme::EDGE);
    }
}
