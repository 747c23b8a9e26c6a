//! The `[ship]` table, and the ships that players choose from.

use super::Compiler;
use super::numbers::{Draft, into};
use super::scripts::{Body, Scope};
use super::vocabulary::Context;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Fx, Shape, Vec2};
use wingmate_sim::rules::{
    Bomb, Command, Graze, Handling, Id, MAX_SHIP_CHOICES, Numbers, Ship, ShipChoice, ShipScripts,
    Weapon,
};

/// Each ship on offer counts once, and again for each stage that changes it.
const MAX_SHIPS: usize = 1024;

impl<'a> Compiler<'a> {
    pub(super) fn define_ships(&mut self, common: Value<'a>) {
        let common = common.fields_or_none(|table| self.read_ship(table, None));
        for definition in self.listed_ships.clone() {
            definition.fields_or_none(|table| {
                table.get("order");
                let (name, text) = (definition.key, |key| table.get(key).text().map(String::from));
                let (title, about) =
                    (text("title").unwrap_or(name.into()), text("about").unwrap_or_default());
                let mut ship = self.read_ship(table, Some(&common));
                if table.get("look").given().is_none() && !self.ships_share_a_look {
                    ship.look = self.look(table.get("look"), name);
                }
                let ship = self.rules.ships.add(ship);
                self.rules.ship_choices.push(ShipChoice {
                    name: name.to_lowercase(),
                    title,
                    about,
                    ship,
                });
            });
        }
        if self.rules.ship_choices.is_empty() {
            self.rules.ships.add(common);
        }
        self.rules.ship = self.rules.ships[Id::default()].clone();
    }

    /// Numbers the ships and the modes, each as they are listed to players.
    pub(super) fn number_ships_and_modes(&mut self) {
        self.listed_ships = self.in_order(self.ships.definitions());
        self.listed_modes = self.in_order(self.modes.definitions());
        (0..).zip(&self.listed_ships).for_each(|(place, &it)| self.ships.bind(it, Id::new(place)));
        (0..).zip(&self.listed_modes).for_each(|(place, &it)| self.modes.bind(it, Id::new(place)));
    }

    fn in_order(&mut self, mut definitions: Vec<Value<'a>>) -> Vec<Value<'a>> {
        if let Some(extra) = definitions.get(MAX_SHIP_CHOICES) {
            extra.complain(format!("there are over {MAX_SHIP_CHOICES} of these"), "remove some");
            definitions.truncate(MAX_SHIP_CHOICES);
        }
        definitions.sort_by_cached_key(|definition| {
            let order = definition.peek("order").map(|it| self.fixed(it).map(Numbers::count));
            (order, definition.path().to_lowercase(), definition.offset())
        });
        definitions
    }

    /// Each ship on offer, as a stage's `ship` changes it.
    pub(super) fn ships_of_stage(&mut self, changes: Value<'a>) -> Vec<Id<Ship>> {
        let choices = self.listed_ships.len().max(1) as u32;
        let change = |choice| {
            if self.rules.ships.as_slice().len() >= MAX_SHIPS {
                return changes.problem("too many stages change the ships", "change them in fewer");
            }
            let base = self.rules.ships[Id::new(choice)].clone();
            let ship = changes.fields(|table| {
                if let Some(steps) = table.get("steps").given() {
                    steps.complain(
                        "a ship's `steps` last the whole run, so a stage can't change them",
                        "use `each_player` in the stage's steps",
                    );
                }
                self.within(Context { lacks_actor: true, ..Context::default() }, |it| {
                    it.read_ship(table, Some(&base))
                })
            })?;
            Some(self.rules.ships.add(ship))
        };
        (0..choices).filter(|_| changes.given().is_some()).map_while(change).collect()
    }

    /// Whatever the table leaves out is as in `base`.
    fn read_ship(&mut self, table: &Fields<'a>, base: Option<&Ship>) -> Ship {
        let mut ship = base.map_or_else(
            || Draft::new(Ship::default()),
            |it| Draft { part: it.clone(), formulas: it.formulas.clone() },
        );
        self.read_handling(table, &mut ship, base.is_some());
        table.set_inherits(base.is_some());
        let (look, old) = (table.get("look"), ship.part);
        self.ships_share_a_look |= base.is_none() && look.given().is_some();
        ship.part = Ship {
            look: if base.is_some() && look.given().is_none() {
                old.look
            } else {
                self.look(look, "ship")
            },
            half_size: self
                .fixed(table.get("size"))
                .map_or(old.half_size, |size| size.fx() * Fx::HALF),
            core: self.read_core(table.get("core")).unwrap_or(old.core),
            start: self.fixed(table.get("start")).map_or(old.start, Numbers::pair),
            aims: table.get("aims").flag().unwrap_or(old.aims),
            carried: table.get("carried").flag().unwrap_or(old.carried),
            weapon: self.changed_weapon(table.get("weapon"), old.weapon),
            focus_weapon: self.changed_weapon(table.get("focus_weapon"), old.focus_weapon),
            bomb: self.read_bomb(table.get("bomb"), old.bomb),
            graze: table
                .get("graze")
                .fields(|graze| self.read_graze(graze, old.graze.clone()))
                .or(old.graze),
            ram_damage: self.fixed(table.get("ram_damage")).map_or(old.ram_damage, Numbers::count),
            recoil: self.fixed(table.get("recoil")).map_or(old.recoil, Numbers::fx),
            crush_damage: self
                .fixed(table.get("crush_damage"))
                .map_or(old.crush_damage, Numbers::count),
            safe_after_hit: self
                .fixed(table.get("safe_after_hit"))
                .map_or(old.safe_after_hit, Numbers::ticks),
            safe_on_arrival: self
                .fixed(table.get("safe_on_arrival"))
                .map_or(old.safe_on_arrival, Numbers::ticks),
            scripts: ShipScripts {
                own: self.players_script(table.get("steps")).or(old.scripts.own),
                hit: self.players_script(table.get("when_hit")).or(old.scripts.hit),
                down: self.players_script(table.get("when_down")).or(old.scripts.down),
                grazed: self.players_script(table.get("when_grazed")).or(old.scripts.grazed),
                linked: self.players_script(table.get("when_linked")).or(old.scripts.linked),
                killed_enemy: self
                    .players_script(table.get("when_kills"))
                    .or(old.scripts.killed_enemy),
            },
            ..old
        };
        self.set(&mut ship, table.get("health"), |it, n| it.health = n.count());
        self.set(&mut ship, table.get("link"), |it, n| it.link = n.fx());
        self.set(&mut ship, table.get("link_damage"), |it, n| it.link_damage = n.count());
        self.set(&mut ship, table.get("magnet"), |it, n| it.magnet = n.fx());
        self.set(&mut ship, table.get("multiplier"), |it, n| it.multiplier = n.fx());
        self.set(&mut ship, table.get("revive_reach"), |it, n| it.revive_reach = n.fx());
        if let Some(weapon) = table.get("focus_weapon").given().filter(|it| it.is_table())
            && matches!(ship.part.handling, Handling::Direct { focus_speed: None, .. })
            && table.get("focus_speed").given().is_none()
        {
            weapon.complain(
                "a ship with no `focus_speed` can't focus, so it never fires this",
                "add `focus_speed = ...`",
            );
        }
        Ship { formulas: ship.formulas, ..ship.part }
    }

    /// A ship that is given another handling has that one's defaults, and its way of facing.
    fn read_handling(&mut self, table: &Fields<'a>, ship: &mut Draft<Ship>, has_base: bool) {
        use Handling::{Direct, Slide, Thrust, Walk};
        let (speed, turn) = Default::default();
        let blanks = [
            Direct { speed: Vec2::ZERO, focus_speed: None },
            Walk { speed },
            Slide { acceleration: speed, friction: speed },
            Thrust { turn, acceleration: speed, top_speed: speed },
        ];
        let place_of = |handling: Handling| {
            blanks
                .iter()
                .position(|it| std::mem::discriminant(it) == std::mem::discriminant(&handling))
        };
        table.set_inherits(has_base);
        let (written, old) = (table.get("handling"), place_of(ship.part.handling).unwrap_or(0));
        let place = written.chosen(&[0, 1, 2, 3]).unwrap_or(old);
        if !has_base || place != old {
            ship.part.handling = blanks[place];
            table.set_inherits(false);
            ship.formulas.replace("focus_speed", None);
        }
        table.set_variant(written.words()[place]);
        ship.part.facing = self.fixed(table.get("facing")).map_or(ship.part.facing, Numbers::angle);
        match &mut ship.part.handling {
            Direct { focus_speed, .. } => {
                // A formula has no number yet, but the ship can focus.
                *focus_speed = focus_speed.or(table.get("focus_speed").given().map(|_| Vec2::ZERO));
                self.set(
                    ship,
                    table.get("speed"),
                    into!(.handling as Direct { speed, .. }, |n| *speed = n.pair()),
                );
                self.set(ship, table.get("focus_speed"), into!(.handling as Direct { focus_speed, .. }, |n| *focus_speed = Some(n.pair())));
            }
            Walk { .. } => self.set(
                ship,
                table.get("speed"),
                into!(.handling as Walk { speed }, |n| *speed = n.fx()),
            ),
            Slide { .. } => {
                self.set(
                    ship,
                    table.get("acceleration"),
                    into!(.handling as Slide { acceleration, .. }, |n| *acceleration = n.fx()),
                );
                self.set(
                    ship,
                    table.get("friction"),
                    into!(.handling as Slide { friction, .. }, |n| *friction = n.fx()),
                );
            }
            Thrust { .. } => {
                self.set(
                    ship,
                    table.get("turn"),
                    into!(.handling as Thrust { turn, .. }, |n| *turn = n.angle()),
                );
                self.set(
                    ship,
                    table.get("acceleration"),
                    into!(.handling as Thrust { acceleration, .. }, |n| *acceleration = n.fx()),
                );
                self.set(
                    ship,
                    table.get("top_speed"),
                    into!(.handling as Thrust { top_speed, .. }, |n| *top_speed = n.fx()),
                );
            }
        }
    }

    /// A radius, or a box's width and height.
    fn read_core(&mut self, value: Value<'a>) -> Option<Shape> {
        if !value.is_list() {
            return self.fixed(value).map(|radius| Shape::circle(radius.fx()));
        }
        let [width, height] = value.items()[..] else {
            return value.problem("`core` needs two values", "write `[x, y]`");
        };
        let [width, height] = [width, height].map(|side| self.fixed(side).map(Numbers::fx));
        Some(Shape::boxed(Vec2::new(width?, height?)))
    }

    fn changed_weapon(&mut self, value: Value<'a>, base: Option<Id<Weapon>>) -> Option<Id<Weapon>> {
        if value.is_word("none") && value.needs_format(2, "`none`") {
            None
        } else {
            self.weapon(value, base).or(base)
        }
    }

    fn read_bomb(&mut self, value: Value<'a>, base: Option<Bomb>) -> Option<Bomb> {
        if value.is_word("none") && value.needs_format(2, "`none`") {
            return None;
        }
        let read = |table: &Fields<'a>| {
            table.set_inherits(base.is_some());
            let part = base.clone().unwrap_or_default();
            let mut bomb = Draft { formulas: part.formulas.clone(), part };
            self.set(&mut bomb, table.get("count"), |it, n| it.count = n.count());
            self.set(&mut bomb, table.get("damage"), |it, n| it.damage = n.count());
            self.set(&mut bomb, table.get("safe"), |it, n| it.safe = n.ticks());
            self.set(&mut bomb, table.get("within"), |it, n| it.within = Some(n.fx()));
            self.set(&mut bomb, table.get("points_per_bullet"), |it, n| {
                it.points_per_bullet = n.count()
            });
            let free = self.condition(table.get("free")).or(bomb.part.free);
            let script = self.players_script(table.get("steps")).or(bomb.part.script);
            Bomb { script, free, formulas: bomb.formulas, ..bomb.part }
        };
        value.fields(read).or(base)
    }

    fn read_graze(&mut self, table: &Fields<'a>, base: Option<Graze>) -> Graze {
        table.set_inherits(base.is_some());
        let base = base.unwrap_or_default();
        Graze {
            radius: self.fixed(table.get("radius")).map_or(base.radius, Numbers::fx),
            points: self.fixed(table.get("points")).map_or(base.points, Numbers::count),
        }
    }

    fn players_script(&mut self, steps: Value<'a>) -> Option<Id<Command>> {
        Some(self.queue(
            steps.given()?,
            Body { steps: Some(steps), ..Body::default() },
            Scope::Player,
        ))
    }
}
