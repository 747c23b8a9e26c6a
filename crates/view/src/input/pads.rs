//! The pads that have been plugged in. Each keeps its place while it sleeps or is unplugged.

use super::event::PadId;

struct Pad {
    model: String,
    name: String,
    id: Option<PadId>,
}

#[derive(Default)]
pub struct Pads(Vec<Pad>);

impl Pads {
    /// Each is away, until a pad of its model is plugged in.
    pub(super) fn awaiting(models: Vec<String>) -> Pads {
        Pads(models.into_iter().map(|model| Pad { model, name: "away".into(), id: None }).collect())
    }

    pub(super) fn models(&self) -> Vec<String> {
        self.0.iter().map(|pad| pad.model.clone()).collect()
    }

    /// Returns its place: an empty one of its model, or else one that `is_awaited`, or a new one.
    pub(super) fn plug_in(
        &mut self,
        id: PadId,
        model: &str,
        name: &str,
        is_awaited: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        if self.place_of(id).is_some() {
            return None;
        }
        let empty = (0..self.0.len()).filter(|&place| !self.is_connected(place));
        let fit = |&place: &usize| (self.0[place].model == model, is_awaited(place));
        let place = empty.rev().filter(|place| fit(place) != (false, false)).max_by_key(fit);
        let pad = Pad { model: model.into(), name: name.into(), id: Some(id) };
        match place {
            Some(place) => self.0[place] = pad,
            None => self.0.push(pad),
        }
        Some(place.unwrap_or(self.0.len() - 1))
    }

    pub(super) fn unplug(&mut self, id: PadId) -> Option<usize> {
        self.place_of(id).inspect(|&place| self.0[place].id = None)
    }

    pub(super) fn place_of(&self, id: PadId) -> Option<usize> {
        self.0.iter().position(|pad| pad.id == Some(id))
    }

    pub(super) fn id_at(&self, place: usize) -> Option<PadId> {
        self.0.get(place)?.id
    }

    pub fn is_connected(&self, place: usize) -> bool {
        self.id_at(place).is_some()
    }

    pub fn name(&self, place: usize) -> &str {
        self.0.get(place).map_or("", |pad| &pad.name)
    }
}
