//! The `palette`, and the looks that `tints` makes from one picture.

use super::looks::BareColour;
use super::{Art, Colour, LookStyle};
use crate::problem::Problems;
use crate::reader::Value;

const MAX_TINTS: usize = 32;

/// A colour, with its name.
pub(super) type Tint = (String, Colour);

pub(super) fn read_palette(value: Value) -> Vec<Tint> {
    let entries = value.entries();
    if entries.len() > MAX_TINTS {
        let cause = format!("the palette has {} colours", entries.len());
        value.complain(cause, format!("keep to {MAX_TINTS}"));
    }
    entries.into_iter().take(MAX_TINTS).filter_map(|it| it.name().zip(it.colour())).collect()
}

/// Those of the `palette` that a look asks for.
pub(super) fn read(value: Value, palette: &[Tint]) -> Vec<Tint> {
    if !value.is_list() && !value.is_text() {
        let wants_all = value.flag().unwrap_or_default();
        if wants_all && palette.is_empty() {
            let mend = "add `[palette]`, with lines such as `rose = \"#ff3fa4\"`";
            value.complain("there is no palette to take tints from", mend);
        }
        return if wants_all { palette.to_vec() } else { Vec::new() };
    }
    let find = |item: Value| {
        let name = item.text()?.to_lowercase();
        palette.iter().find(|(known, _)| *known == name).cloned().or_else(|| {
            let known = palette.iter().map(|(known, _)| known.as_str());
            let mend = item.report.suggest(&name, known, "add it to `[palette]`");
            item.problem(format!("the palette has no colour `{name}`"), mend)
        })
    };
    value.list().into_iter().filter_map(find).collect()
}

impl Art {
    /// A look that has its name already is left as it is.
    pub(super) fn add_tint(&mut self, look: &str, (tint, colour): Tint) {
        let name = format!("{tint}_{look}");
        if self.has_look(&name) {
            return;
        }
        if let Some(decoration) = self.decorations.get(look).cloned() {
            self.frames += decoration.layers.len();
            self.decorations.insert(name.clone(), decoration);
        }
        if let Some(mut wire) = self.wires.get(look).cloned() {
            wire.colour = Some(colour);
            self.wires.insert(name, wire);
        } else if let Some(style) = self.looks.get(look).cloned() {
            self.looks.insert(name, LookStyle { colours: vec![colour], ..style });
        } else if let Some(bare) = self.bare_colours.get_mut(look) {
            bare.tints.push(name.clone());
            let without_a_laser = Problems(Vec::new());
            self.bare_colours
                .insert(name, BareColour { colour, tints: Vec::new(), without_a_laser });
        }
        self.frames += 1;
    }
}
