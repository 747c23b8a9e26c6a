//! A picture's CSS, read as usvg reads it, but with each step counted.

use super::expansion::{MAX_WORK, Meter, TooCostly};
use crate::art::Work;
use roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass};
use std::cell::Cell;

/// Copying a declaration, which is done for each selector of its rule.
const DECLARATION: Work = 40;
/// One step in matching a selector.
const STEP: Work = 10;

pub struct StyleSheet<'a>(simplecss::StyleSheet<'a>);

impl<'a> StyleSheet<'a> {
    pub fn texts(document: &Document) -> Vec<String> {
        let sheets = document.descendants().filter(|node| node.has_tag_name("style"));
        let text =
            |sheet: Node| sheet.children().filter(Node::is_text).flat_map(|it| it.text()).collect();
        sheets.map(text).collect()
    }

    pub fn parse(texts: &'a [String], meter: &mut Meter) -> Result<StyleSheet<'a>, TooCostly> {
        let mut sheet = simplecss::StyleSheet::new();
        for text in texts {
            let [selectors, declarations] = [',', ':'].map(|it| text.matches(it).count() as Work);
            meter
                .add(Self::tokenising_work(text) + (1 + selectors) * declarations * DECLARATION)?;
            sheet.parse_more(text);
            // All the rules so far are sorted again.
            meter.add(sheet.rules.len() as Work * DECLARATION)?;
        }
        Ok(StyleSheet(sheet))
    }

    /// Wherever simplecss finds the end of something, it may count the lines from the start.
    pub fn tokenising_work(text: &str) -> Work {
        text.len() as Work * text.matches([',', ':', ';', '{', '}', '@']).count() as Work
    }

    /// The names and values that its rules give to `node`.
    pub fn declarations_for(
        &self,
        node: Node,
        meter: &mut Meter,
    ) -> Result<Vec<(&'a str, &'a str)>, TooCostly> {
        let (work, mut found) = (Cell::new(0), Vec::new());
        for rule in &self.0.rules {
            if rule.selector.matches(&Counted { node, work: &work }) {
                meter.add(rule.declarations.len() as Work * DECLARATION)?;
                found.extend(rule.declarations.iter().map(|it| (it.name, it.value)));
            }
            meter.add(STEP + work.take())?;
        }
        Ok(found)
    }
}

/// Matching `g g g g` backtracks through every choice of ancestors. Past the limit, this has no
/// relatives, so the search ends.
#[derive(Clone, Copy)]
struct Counted<'a, 'input> {
    node: Node<'a, 'input>,
    work: &'a Cell<Work>,
}

impl<'a, 'input> Counted<'a, 'input> {
    fn spend(&self, work: Work) -> bool {
        self.work.set(self.work.get() + STEP + work);
        self.work.get() <= MAX_WORK
    }

    fn go_to(&self, relative: Option<Node<'a, 'input>>) -> Option<Self> {
        relative.filter(|_| self.spend(0)).map(|node| Counted { node, ..*self })
    }
}

impl simplecss::Element for Counted<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.go_to(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let mut earlier = self.node.prev_siblings().skip(1).take_while(|_| self.spend(0));
        self.go_to(earlier.find(Node::is_element))
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.spend(0) && self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.node.attribute(name);
        self.spend((self.node.attributes().len() + value.map_or(0, str::len)) as Work)
            && value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        self.spend(0) && class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
