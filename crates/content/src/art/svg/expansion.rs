//! What it will cost usvg to resolve a picture, counted on the XML beforehand. usvg copies whatever
//! a reference names, for each shape that inherits it, and a marker for each corner too.

use super::is_drawn;
use super::outline::{self, Outline};
use super::style_sheet::StyleSheet;
use super::text;
use crate::art::{MILLISECOND, Work};
use roxmltree::{Document, Node};
use simplecss::DeclarationTokenizer;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub const MAX_WORK: Work = 600 * MILLISECOND;
/// usvg and resvg recurse as deep as this.
pub const MAX_DEPTH: usize = 96;

const ELEMENT: Work = 2500;
const ATTRIBUTE_BYTE: Work = 12;
/// Passing over a node, of any kind.
const GLANCE: Work = 20;
/// A value of up to this many bytes is inherited for nothing.
const SHORT_VALUE: usize = 64;

/// The work has come to more than [`MAX_WORK`], or references go too deep.
#[derive(Debug)]
pub struct TooCostly;

#[derive(Default)]
pub struct Meter(pub Work);

impl Meter {
    pub fn add(&mut self, work: Work) -> Result<(), TooCostly> {
        self.0 = self.0.saturating_add(work);
        if self.0 > MAX_WORK { Err(TooCostly) } else { Ok(()) }
    }
}

/// How often a reference is followed.
#[derive(Clone, Copy, PartialEq)]
enum Link {
    /// A `use`, whose target inherits from it.
    Use,
    /// Once: a clip, a mask, a filter or a template.
    Own,
    /// For each shape that inherits it.
    Paint,
    /// For each end of such a shape, or for each of its corners.
    EndMarker,
    MidMarker,
}

/// What is the same for every copy of an element.
#[derive(Default)]
struct Element<'a> {
    work: Work,
    /// Zero for all but shapes and text.
    segments: u64,
    /// Each shape inside reads these again.
    long_value_bytes: u64,
    links: Vec<(Link, Node<'a, 'a>)>,
    /// Of filters, masks, clips and paints, each of which usvg compares with all the others.
    resources: u64,
    takes_parents_links: bool,
}

/// What an element has from those round it. Nothing is taken as overridden, which errs high.
#[derive(Clone, Default)]
struct Inherited<'a> {
    /// Those of them that have any links or long values.
    from: Vec<Rc<Element<'a>>>,
}

impl<'a> Inherited<'a> {
    fn and(mut self, element: &Rc<Element<'a>>) -> Inherited<'a> {
        if element.long_value_bytes > 0 || element.links.iter().any(|it| it.0 != Link::Use) {
            self.from.push(element.clone());
        }
        self
    }
}

struct Counter<'a, 'm> {
    meter: &'m mut Meter,
    sheet: &'a StyleSheet<'a>,
    ids: HashMap<&'a str, Vec<Node<'a, 'a>>>,
    elements: HashMap<roxmltree::NodeId, Rc<Element<'a>>>,
    relative_unit: f64,
    /// The targets that are being followed. usvg drops a reference back to one, other than a `use`.
    open: Vec<Node<'a, 'a>>,
    resources: u64,
}

/// The work of parsing `text`. roxmltree compares each attribute of an element with every other,
/// and each namespace too, wherever one is declared.
pub fn count_text(text: &str, meter: &mut Meter) -> Result<(), TooCostly> {
    let pairs = text.split('<').map(|tag| (tag.matches('=').count() as Work).pow(2));
    let declared: Vec<_> = text.split("xmlns").skip(1).map(|it| it.split('=').next()).collect();
    let prefixes = declared.iter().collect::<HashSet<_>>().len() as Work;
    let bytes = text.len().saturating_add(crate::xml::entity_bytes(text).unwrap_or(0)) as Work;
    meter.add(bytes.saturating_mul(ATTRIBUTE_BYTE))?;
    meter.add(pairs.sum::<Work>())?;
    meter.add(declared.len() as Work * prefixes.pow(2))
}

pub fn count_tree(document: &Document, meter: &mut Meter) -> Result<(), TooCostly> {
    let texts = StyleSheet::texts(document);
    let sheet = &StyleSheet::parse(&texts, meter)?;
    let mut ids = HashMap::<_, Vec<_>>::new();
    for node in document.descendants() {
        for id in node.attributes().filter(|attribute| attribute.name() == "id") {
            ids.entry(id_at(id.value())).or_default().push(node);
        }
    }
    let (elements, open, relative_unit) =
        (HashMap::new(), Vec::new(), outline::largest_relative_unit(document));
    let mut counter = Counter { meter, sheet, ids, elements, relative_unit, open, resources: 0 };
    counter.visit(document.root_element(), &Inherited::default(), 1, 0)?;
    counter.meter.add(counter.resources.saturating_pow(2) / 4)
}

impl<'a> Counter<'a, '_> {
    fn visit(
        &mut self,
        node: Node<'a, 'a>,
        inherited: &Inherited<'a>,
        copies: u64,
        depth: usize,
    ) -> Result<(), TooCostly> {
        if depth > MAX_DEPTH {
            return Err(TooCostly);
        } else if !is_drawn(&node) {
            return self.meter.add(GLANCE.saturating_mul(copies));
        }
        let (element, depth) = (self.element(node)?, depth + 1);
        let inherited = &inherited.clone().and(&element);
        // Each inherited property is looked for in every ancestor.
        self.meter.add((element.work + 2 * GLANCE * depth as Work).saturating_mul(copies))?;
        self.resources = self.resources.saturating_add(element.resources.saturating_mul(copies));
        for &(link, target) in &element.links {
            if link == Link::Use {
                self.meter
                    .add((GLANCE * target.descendants().len() as Work).saturating_mul(copies))?;
                self.visit(target, inherited, copies, depth)?;
            } else if link == Link::Own {
                self.follow(target, Inherited::default(), copies, depth)?;
            }
        }
        for giver in &inherited.from {
            let is_shape = element.segments > 0;
            if !is_shape && !element.takes_parents_links {
                continue;
            }
            self.meter.add((giver.long_value_bytes * ATTRIBUTE_BYTE).saturating_mul(copies))?;
            for &(link, target) in &giver.links {
                let (context, each) = match link {
                    Link::Own if element.takes_parents_links => (Inherited::default(), 1),
                    Link::Paint if is_shape => (Inherited::default(), 1),
                    // A marker may be painted as its shape is.
                    Link::EndMarker if is_shape => (Self::paints_of(inherited), 1),
                    Link::MidMarker if is_shape => (Self::paints_of(inherited), element.segments),
                    _ => continue,
                };
                let copies = copies.saturating_mul(each);
                self.resources = self.resources.saturating_add(copies);
                self.follow(target, context, copies, depth)?;
            }
            self.meter.add(GLANCE * giver.links.len() as Work)?;
        }
        node.children().try_for_each(|child| self.visit(child, inherited, copies, depth))
    }

    /// `target` inherits from where it stands, and not from what names it.
    fn follow(
        &mut self,
        target: Node<'a, 'a>,
        mut inherited: Inherited<'a>,
        copies: u64,
        depth: usize,
    ) -> Result<(), TooCostly> {
        self.meter.add(GLANCE * (depth + inherited.from.len()) as Work)?;
        if self.open.contains(&target) {
            return Ok(());
        }
        for ancestor in target.ancestors().skip(1).filter(Node::is_element) {
            inherited = inherited.and(&self.element(ancestor)?);
        }
        self.open.push(target);
        self.visit(target, &inherited, copies, depth)?;
        self.open.pop();
        Ok(())
    }

    fn paints_of(inherited: &Inherited<'a>) -> Inherited<'a> {
        let links = inherited.from.iter().flat_map(|giver| &giver.links);
        let links = links.filter(|it| it.0 == Link::Paint).copied().collect();
        Inherited::default().and(&Rc::new(Element { links, ..Element::default() }))
    }

    fn element(&mut self, node: Node<'a, 'a>) -> Result<Rc<Element<'a>>, TooCostly> {
        if let Some(known) = self.elements.get(&node.id()) {
            return Ok(known.clone());
        }
        // Finding all this out is work of the same kind as usvg's, and usvg's is for each copy.
        let before = self.meter.0;
        let mut values: Vec<_> = node.attributes().map(|it| (it.name(), it.value())).collect();
        for style in node.attributes().filter(|attribute| attribute.name() == "style") {
            self.meter.add(StyleSheet::tokenising_work(style.value()))?;
            values.extend(DeclarationTokenizer::from(style.value()).map(|it| (it.name, it.value)));
        }
        values.extend(self.sheet.declarations_for(node, self.meter)?);
        let Outline { segments, work } = Outline::of(node, self.relative_unit);
        let mut element = Element { segments, ..Element::default() };
        self.meter.add(work)?;
        for (name, value) in values {
            self.meter.add(2 * GLANCE + value.len() as Work * ATTRIBUTE_BYTE)?;
            self.read_value(node, name, value, &mut element)?;
        }
        if node.has_tag_name("text") {
            let links = node
                .descendants()
                .flat_map(|part| part.attributes())
                .filter(|it| it.name() == "href");
            let targets =
                links.filter_map(|it| self.ids.get(id_at(it.value().trim().strip_prefix('#')?)));
            let (spans, work) = text::spans_and_work(node, targets.flatten().copied());
            element.segments = spans;
            self.meter.add(work)?;
        } else if node.has_tag_name("tspan") {
            element.segments = node.descendants().len() as u64;
        } else if node.has_tag_name("filter") {
            // Each step's input is looked for among all earlier results.
            self.meter.add((node.descendants().len() as Work).pow(2))?;
        }
        element.work = ELEMENT + self.meter.0 - before;
        Ok(self.elements.entry(node.id()).or_insert(Rc::new(element)).clone())
    }

    fn read_value(
        &mut self,
        node: Node,
        name: &str,
        value: &'a str,
        element: &mut Element<'a>,
    ) -> Result<(), TooCostly> {
        if value.len() > SHORT_VALUE && !matches!(name, "d" | "points" | "style") {
            element.long_value_bytes += value.len() as u64;
        }
        let links: &[Link] = match name {
            "href" if node.has_tag_name("use") => &[Link::Use],
            "href" if node.has_tag_name("a") => &[],
            "href" => &[Link::Own],
            "clip-path" | "mask" | "filter" => {
                element.takes_parents_links |= value == "inherit";
                // Each function in a list is a filter to itself.
                let functions = value.matches('(').count() as u64;
                element.resources += functions;
                self.meter.add(functions * ELEMENT / 4)?;
                &[Link::Own]
            }
            "fill" | "stroke" => &[Link::Paint],
            "marker-start" | "marker-end" => &[Link::EndMarker],
            "marker-mid" => &[Link::MidMarker],
            "marker" => &[Link::EndMarker, Link::MidMarker, Link::EndMarker],
            _ => &[],
        };
        for (hash, _) in value.match_indices('#').filter(|_| !links.is_empty()) {
            let id = id_at(&value[hash + 1..]);
            let targets = self.ids.get(id).map_or(&[][..], Vec::as_slice);
            self.meter.add(id.len() as Work + GLANCE * targets.len() as Work)?;
            let each = links.iter().flat_map(|&link| targets.iter().map(move |&to| (link, to)));
            element.links.extend(each);
        }
        Ok(())
    }
}

/// Ids and references are both cut at whatever may end a reference, so no match is missed.
fn id_at(text: &str) -> &str {
    text.split(|c: char| c.is_whitespace() || ")'\"".contains(c)).next().unwrap_or(text)
}
