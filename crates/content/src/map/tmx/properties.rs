//! Custom properties, which any element may have among its children.

use super::xml::Element;
use crate::map::loader::Loader;
use crate::map::model::{Properties, Property};
use crate::map::properties::{FLAGS, OF_THE_MAP, slip};
use crate::problem::Problem;

/// Returns the properties of `parent`, and gives each of its other children to `read`.
pub fn read_children<'e>(
    loader: &mut Loader,
    parent: &'e Element,
    mut read: impl FnMut(&mut Loader, &'e Element) -> Result<(), Problem>,
) -> Properties {
    let known = if parent.name == "map" { OF_THE_MAP } else { FLAGS };
    let listed = parent.child("properties").into_iter().flat_map(|list| &list.children);
    loader.warn(listed.filter_map(|property| slip(property.get("name")?, known, property.place)));

    let mut properties = Properties::new();
    for child in &parent.children {
        if loader.has_enough_problems() {
            break;
        }
        if child.name == "properties" {
            properties = read_list(loader, child);
        } else {
            let result = read(loader, child);
            loader.carry_on(result);
        }
    }
    properties
}

/// For an element whose children mean nothing. Its properties are still checked.
pub fn check_children(loader: &mut Loader, parent: &Element) {
    read_children(loader, parent, |_, _| Ok(()));
}

fn read_list(loader: &mut Loader, list: &Element) -> Properties {
    let mut properties = Properties::new();
    read_children(loader, list, |loader, child| {
        if child.name == "property" {
            properties.extend([read_property(loader, child)?]);
        }
        Ok(())
    });
    properties
}

/// A `<property>`, or a list's `<item>`.
fn read_property(loader: &mut Loader, element: &Element) -> Result<(String, Property), Problem> {
    let (name, kind) = (element.get("name").unwrap_or_default(), element.get("type"));
    let written = element.get("value").unwrap_or(&element.text);
    let (key, mut property) = Property::parse(name, kind, written, element.place)?;
    let mut items = Vec::new();
    let members = read_children(loader, element, |loader, child| {
        if child.name == "item" {
            items.push(read_property(loader, child)?.1);
        }
        Ok(())
    });
    match &mut property {
        Property::List(list) => *list = items,
        Property::Class(class) => *class = members,
        _ => {}
    }
    Ok((key, property))
}
