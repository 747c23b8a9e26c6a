//! Starting at any stage or boss phase. It is the game's own script, so the timing is the same.

use super::{Backdrop, Next, Play, Screen, choosing};
use crate::frame::Frame;
use crate::menu::{Item, Menu, Picked};
use crate::paint::Painter;
use crate::ui::{Card, Row, theme};
use anyhow::Result;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_sim::Rules;

/// A point at which a run can begin.
#[derive(Clone, PartialEq)]
pub struct Opening {
    /// As `--from` takes it. `None` is the start of the game.
    pub from: Option<String>,
    pub stage: String,
    pub phase: Option<String>,
}

pub fn is_offered(rules: &Rules, mode: Option<&str>) -> bool {
    openings(rules, mode).len() > 1
}

/// Those of the stages of the mode with this name, in its order. With no modes, all there are.
pub fn openings(rules: &Rules, mode: Option<&str>) -> Vec<Opening> {
    let stages = choosing::named_mode(rules, mode).map(|mode| &mode.stages);
    // Phases go by number, since two may share a name. A stage's own start comes before them.
    let mut number = 0;
    let openings = rules.starts.as_slice().iter().filter_map(|start| {
        let stage = &rules.stages[start.stage];
        number = if start.phase.is_some() { number + 1 } else { 0 };
        let from =
            if number == 0 { stage.name.clone() } else { format!("{}:{number}", stage.name) };
        let place = stages.map_or(Some(0), |all| all.iter().position(|&it| it == start.stage))?;
        let phase = start.phase.map(|phase| rules.phases[phase].name.clone());
        Some((place, Opening { from: Some(from), stage: stage.title.clone(), phase }))
    });
    let mut openings: Vec<_> = openings.collect();
    openings.sort_by_key(|&(place, _)| place);
    openings.iter_mut().take(1).for_each(|(_, first)| first.from = None);
    openings.into_iter().map(|(_, opening)| opening).collect()
}

pub struct Practice {
    pack: Arc<Pack>,
    openings: Vec<Opening>,
    menu: Menu<usize>,
}

impl Practice {
    pub fn of(pack: Arc<Pack>, mode: &str) -> Practice {
        Practice { openings: openings(&pack.rules, Some(mode)), pack, menu: Menu::default() }
    }
}

impl Screen for Practice {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let items = self.openings.iter().enumerate().map(|(index, opening)| match opening {
            Opening { phase: Some(phase), .. } => {
                Item::new(index, format!("      {phase}")).text("boss")
            }
            Opening { from: None, stage, .. } => Item::new(index, stage).text("the whole game"),
            Opening { stage, .. } => Item::new(index, stage).text("stage"),
        });
        Ok(match self.menu.update(items.chain([Item::back("Back")]).collect(), frame) {
            Some(Picked::Item(index, _)) => {
                let from = self.openings[index].from.clone();
                Next::open_or_explain(Play::here(&self.pack, from, frame), "Can't play")
            }
            Some(_) => Next::Close,
            None => Next::Stay,
        })
    }

    fn draw(&mut self, painter: &mut Painter) {
        let note = Row::Text("A run that starts later on stays off the high scores.".into());
        self.menu.draw_in(painter, Card::new("Practice", theme::ACCENT).with(note));
    }

    fn title(&self) -> String {
        "Practice".into()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;
    use wingmate_content::RunOptions;
    use wingmate_content::{builtin_game, builtin_names};

    #[test]
    fn every_stage_and_boss_phase_is_offered_and_all_but_the_first_are_marked_as_practice() {
        for game in builtin_names() {
            let rules = Pack::compile(builtin_game(game).unwrap()).unwrap().rules;
            let mut modes: Vec<_> = rules.modes.iter().map(|(_, it)| Some(&*it.name)).collect();
            modes.resize(modes.len().max(1), None);
            let mut offered = BTreeSet::new();
            for mode in modes {
                for (place, Opening { from, .. }) in openings(&rules, mode).into_iter().enumerate()
                {
                    let options =
                        RunOptions { from, mode: mode.map(Into::into), ..RunOptions::default() };
                    let setup = options.setup(&rules).unwrap();
                    assert_eq!(setup.is_practice(), place > 0, "{game} {options:?}");
                    offered.insert(setup.first_start(&rules).unwrap().command.index());
                }
            }
            assert_eq!(
                offered,
                rules.starts.iter().map(|(_, it)| it.command.index()).collect(),
                "{game}"
            );
        }
    }
}
