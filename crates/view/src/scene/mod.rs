//! Shows a world: its field, its effects and the panel beside it. Nothing here affects play.

mod actors;
mod author_overlay;
mod backdrop_fade;
mod background;
mod banners;
mod bosses;
#[cfg(test)]
mod budget_tests;
mod bullets;
mod callouts;
#[cfg(test)]
mod decoration_tests;
mod dialogue;
mod drawable;
mod effects;
mod field;
#[cfg(test)]
mod field_tests;
mod gauges;
mod hit_shapes;
mod lasers;
mod layers;
mod light;
mod look_colours;
mod net_overlay;
#[cfg(test)]
mod panel_tests;
mod particles;
mod places;
mod presentation_sprites;
mod prompts;
mod raster_queue;
mod results;
mod ships;
mod sidebar;
mod skin;
mod small_sidebar;
mod sound_cues;
mod sprite_cache;
mod sprite_effects;
mod sprite_slots;
#[cfg(any(test, feature = "test-support"))]
pub mod test_game;
#[cfg(test)]
mod test_screen;
#[cfg(test)]
mod tests;
mod tethers;
mod tile_map;
mod world_view;

pub use crate::paint::point;
pub use author_overlay::draw_author_overlay;
pub use bosses::AttackNews;
pub use net_overlay::NetOverlay;
pub use results::results_card;
pub use sidebar::Sidebar;
pub use tile_map::{Height, TileMap};
pub use world_view::WorldView;

use crate::input::{OfferPlace, Targets};
use crate::paint::{Area, Colour, Form, LAYER_WORK, Painter};
use crate::sound::Speaker;
use crate::ui::Layout;
use background::{Background, BackgroundParams};
use bosses::Bosses;
use effects::{EffectContext, Effects};
use field::Field;
use glam::Vec2;
use prompts::Prompts;
use skin::Skin;
use sprite_cache::SpriteCache;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_content::art::{Art, Work};
use wingmate_content::sound::Sounds;
use wingmate_protocol::Corrections;
use wingmate_sim::rules::{Id, Map, Ship};
use wingmate_sim::{Ending, Event, MAX_SEATS, Player, Rules, Seat, Setup, World, math};

/// Past this many maps, the atlas is cleared of them all.
const MAX_TILE_MAPS: usize = 6;
/// Twenty full layers of 8-pixel tiles at 1920 by 1080 are within this.
const TILE_MAP_WORK: Work = 2 * LAYER_WORK;

pub struct Scene {
    pub rules: Arc<Rules>,
    pub shows_hit_shapes: bool,
    /// The rows of prompts, as they were last drawn.
    pub offers: Targets<OfferPlace>,
    art: Arc<Art>,
    sounds: Arc<Sounds>,
    /// The last ending that was sounded.
    ending: Option<Ending>,
    sprites: Option<SpriteCache>,
    /// Of each map that has been shown with these sprites.
    tile_maps: Vec<(Id<Map>, TileMap)>,
    effects: Effects,
    bosses: Bosses,
    skin: Skin,
    background: Background,
    /// As they were last drawn.
    ours: Vec<Seat>,
    /// Online, these hide the jumps of rollbacks.
    pub corrections: Corrections,
    /// The ships of a replay that is being raced.
    pub ghosts: Vec<Player>,
}

pub type Names = [String; MAX_SEATS];

impl Scene {
    pub fn of(pack: &Pack) -> Scene {
        Scene::new(pack.rules.clone(), Some(pack))
    }

    /// A replay brings its own rules, and borrows the art and sound of a pack, if one is at hand.
    pub fn new(rules: Arc<Rules>, media: Option<&Pack>) -> Scene {
        let (art, sounds) =
            media.map(|pack| (pack.art.clone(), pack.sounds.clone())).unwrap_or_default();
        Scene {
            effects: Effects::new(&rules),
            bosses: Bosses::default(),
            skin: Skin::of(&art.presentation.skin),
            rules,
            shows_hit_shapes: false,
            art,
            sounds,
            ending: None,
            corrections: Corrections::default(),
            ghosts: Vec::new(),
            sprites: None,
            tile_maps: Vec::new(),
            background: Background::default(),
            offers: Targets::default(),
            ours: Vec::new(),
        }
    }

    /// Call it on each frame.
    pub fn play_music(&self, speaker: &mut Speaker, world: &World, is_paused: bool) {
        speaker.load(&self.sounds);
        speaker.set_theme(sound_cues::theme(world, &self.rules, &self.sounds));
        speaker.set_paused(is_paused);
    }

    /// For when there is no world to follow.
    pub fn play_usual_theme(&self, speaker: &mut Speaker) {
        self.play_music(speaker, &World::new(&self.rules, Setup::default()), false);
    }

    /// How many times faster than life it is being shown. Flashes are rationed by real time.
    pub fn set_speed(&mut self, speed: f32) {
        self.effects.speed_up = speed.max(1.0);
    }

    pub fn play_sounds(&mut self, speaker: &mut Speaker, events: &[Event], world: &World) {
        let view = WorldView { world, share: 1.0, ours: &self.ours };
        sound_cues::play(speaker, events, view, &self.rules);
        if let Some((cue, at)) = self.effects.cue.take() {
            let field = world.field(&self.rules);
            speaker.play(cue, 2.0 * (at - point(field.centre())).x / field.size.x.to_f32());
        }
        if let Some(ending) = world.ending.filter(|_| self.ending.is_none()) {
            speaker.play(if ending == Ending::Won { "win" } else { "lose" }, 0.0);
        }
        self.ending = world.ending;
    }

    /// Starts the effects of `events`, and moves all effects on by `ticks`.
    pub fn animate(&mut self, events: &[Event], world: &World, ticks: f32) {
        let context = EffectContext { world, rules: &self.rules, art: &self.art };
        self.effects.update(events, context, ticks);
        self.bosses.update(events, context, ticks);
    }

    /// Of the named attacks that have begun or been beaten since it was last asked.
    pub fn take_attack_news(&mut self) -> Vec<AttackNews> {
        std::mem::take(&mut self.bosses.news)
    }

    fn field_size(&self, world: &World) -> Vec2 {
        point(world.arena(&self.rules).size)
    }

    /// After a jump in time: what was in the air belongs to another moment.
    pub fn reset_effects(&mut self, world: &World) {
        (self.effects, self.ending) = (Effects::new(&self.rules), world.ending);
        self.bosses = Bosses::default();
    }

    /// The field and its panel.
    pub fn draw(&mut self, painter: &mut Painter, view: WorldView, sidebar: &Sidebar) -> Layout {
        self.draw_within(painter, painter.size(), view, sidebar)
    }

    /// The same, in so much `room` from the window's top left.
    pub fn draw_within(
        &mut self,
        painter: &mut Painter,
        room: Vec2,
        view: WorldView,
        sidebar: &Sidebar,
    ) -> Layout {
        let (field, pixel_art) = (self.field_size(view.world), self.art.scenery.pixel_art);
        let for_gauges = small_sidebar::room_for_gauges(painter, &self.rules);
        let mut layout = Layout::for_game(painter, room - for_gauges, field, pixel_art);
        layout.field.corner += for_gauges;
        layout.panel.size += for_gauges;
        view.ours.clone_into(&mut self.ours);
        self.prepare(painter, &layout, view);
        self.draw_frame(painter, &layout);
        self.draw_field(painter, &layout, view, Some(sidebar));
        let (rules, skin) = (&*self.rules, self.skin);
        banners::draw(painter, &layout, view, rules, &skin);
        if let Some(sprites) = &self.sprites {
            let in_arena = &layout.looking_at(point(view.world.view));
            dialogue::draw(painter, in_arena, view, rules, sprites, &skin);
            let panel = sidebar::Panel { layout: &layout, view, rules, sprites, sidebar, skin };
            match painter.display.form {
                Form::Wide => panel.draw(painter),
                Form::Short | Form::Tall => panel.draw_small(painter),
            }
            let (room, names) = (Area { corner: Vec2::ZERO, size: room }, &sidebar.names);
            self.offers =
                Prompts { layout: &layout, room, view, rules, sprites, names, skin }.draw(painter);
        }
        layout
    }

    /// The field alone, filling the window, as a background.
    pub fn draw_backdrop(&mut self, painter: &mut Painter, view: WorldView) {
        let layout = Layout::filling(
            painter.size(),
            self.field_size(view.world),
            self.art.scenery.pixel_art,
        );
        self.prepare(painter, &layout, view);
        self.draw_field(painter, &layout, view, None);
    }

    /// The field alone, framed, as large as fits in `area`.
    pub fn draw_picture(&mut self, painter: &mut Painter, area: Area, view: WorldView) {
        let (field, unit) = (self.field_size(view.world), Layout::unit_for(painter));
        let layout = Layout::within(area, field, self.art.scenery.pixel_art, 0.7 * unit);
        self.prepare(painter, &layout, view);
        self.draw_frame(painter, &layout);
        self.draw_field(painter, &layout, view, None);
    }

    /// The game's background, filling the window, for before a run.
    pub fn draw_empty(&mut self, painter: &mut Painter) -> Layout {
        let world = World::new(&self.rules, Setup::default());
        self.draw_backdrop(painter, WorldView { world: &world, share: 1.0, ours: &[] });
        Layout::for_menus(painter)
    }

    /// A seat's ship, as a picture `side` across. Call it after the scene has been drawn.
    pub fn draw_ship_icon(
        &self,
        painter: &mut Painter,
        seat: Seat,
        ship: &Ship,
        at: Vec2,
        side: f32,
    ) {
        let Some(sprites) = &self.sprites else { return };
        let (drawable, tint) =
            sprites.for_seat(seat, ship.look, math::Shape::circle(ship.half_size));
        drawable.draw_tinted_icon(painter, at, side, tint);
    }

    /// Rasterises whatever this frame needs and the last didn't have, and moves the background on.
    fn prepare(&mut self, painter: &mut Painter, layout: &Layout, view: WorldView) {
        let is_stale = |sprites: &SpriteCache| {
            (sprites.edition, sprites.zoom, sprites.presentation.has_panel)
                != (painter.atlas_edition(), layout.zoom, layout.has_panel())
        };
        if self.sprites.as_ref().is_none_or(is_stale) || self.tile_maps.len() > MAX_TILE_MAPS {
            self.sprites = Some(SpriteCache::new(painter, &self.rules, &self.art, layout));
            self.tile_maps.clear();
        }
        if let Some(sprites) = &mut self.sprites {
            sprites.refine(painter, &self.rules, &self.art, layout);
        }
        self.background.follow(view, &self.rules, &self.art, &mut self.effects.blasts);
        self.background.refine(painter, &self.rules, &self.art);
        self.effects.particles.quality = painter.quality;
        if let Some((id, _)) = view.map(&self.rules)
            && let map = &self.rules.maps[id]
            && self.tile_maps.iter().all(|(known, _)| *known != id)
            && let Some(picture) = self.art.map(&map.path)
        {
            let mut tile_map = TileMap::new(painter, picture, layout.zoom);
            tile_map.draws_every_prop = map.placements.is_empty();
            self.tile_maps.push((id, tile_map));
        }
    }

    fn draw_frame(&self, painter: &mut Painter, layout: &Layout) {
        self.sprites.iter().for_each(|sprites| self.skin.draw_frame(painter, layout, sprites));
    }

    fn draw_field(
        &self,
        painter: &mut Painter,
        layout: &Layout,
        view: WorldView,
        sidebar: Option<&Sidebar>,
    ) {
        let Some(sprites) = &self.sprites else { return };
        let (rules, effects) = (&*self.rules, &self.effects);
        let layout = &layout.looking_at(
            view.place(view.world.view + self.corrections.view, view.world.view_velocity)
                - effects.shake(),
        );
        let (map, origin) = view.map(rules).unzip();
        let on_map =
            |layout: &Layout| layout.looking_at(layout.origin + origin.unwrap_or_default());
        let tile_map = self.tile_maps.iter().find(|(id, _)| Some(*id) == map).map(|(_, it)| it);
        let draw_tile_map = |painter: &mut Painter, layout: &Layout, height| {
            let (Some(tile_map), Layout { field, origin, zoom, .. }) = (tile_map, on_map(layout))
            else {
                return;
            };
            painter.budgeted(TILE_MAP_WORK, |painter| {
                tile_map.draw(painter, field, origin, zoom, view.time(), height);
            });
        };
        let Scene { art, bosses, skin, corrections, .. } = self;
        let (skin, corrections) = (*skin, *corrections);
        let field = Field {
            layout,
            view,
            rules,
            art,
            skin,
            sidebar,
            bosses,
            sprites,
            effects,
            corrections,
        };
        painter.clipped(layout.field, |painter| {
            field.draw_with_light(painter, |painter, field| {
                let layout = field.layout;
                painter.budgeted(2 * LAYER_WORK, |painter| {
                    self.background
                        .draw(painter, &BackgroundParams { layout, view, rules, art, sprites });
                    if let Some(map) = map.filter(|_| tile_map.is_none()) {
                        background::draw_walls(painter, &on_map(layout), &rules.maps[map]);
                    }
                });
                draw_tile_map(painter, layout, Height::Below);
                field.draw_lower_layers(painter);
            });
            painter.budgeted(LAYER_WORK, |painter| {
                self.ghosts.iter().for_each(|ghost| field.draw_ghost(painter, ghost));
                field.draw_ships(painter);
            });
            draw_tile_map(painter, layout, Height::Above);
            field.draw_top_layers(painter);
            if self.shows_hit_shapes {
                painter
                    .budgeted(LAYER_WORK, |painter| hit_shapes::draw(painter, layout, view, rules));
            }
            if effects.darkness > 0.0 {
                painter.fill(layout.field, Colour::BLACK.faded(effects.darkness));
            }
        });
    }
}
