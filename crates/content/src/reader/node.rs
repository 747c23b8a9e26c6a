//! The kinds of tree that rules are read from, seen alike.

use std::borrow::Cow;
use toml::Spanned;
use toml::de::DeValue;

#[derive(Clone, Copy)]
pub enum Node<'a> {
    /// In a TOML file.
    Written(&'a Spanned<DeValue<'a>>),
    /// From a file of another format, such as a map's properties.
    Converted(&'a toml::Value),
    /// A key's declared default: text, or a list of texts in brackets.
    Usual(&'static str),
}

/// A number, as text, so that it can go straight to fixed point.
pub struct Digits<'a> {
    pub text: Cow<'a, str>,
    /// `None` for one with a fraction.
    pub radix: Option<u32>,
}

impl<'a> Node<'a> {
    pub fn type_name(self) -> &'static str {
        match self {
            Node::Written(node) => node.get_ref().type_str(),
            Node::Converted(value) => value.type_str(),
            Node::Usual(_) => "default",
        }
    }

    /// Where it begins in its TOML file.
    pub fn offset(self) -> Option<usize> {
        match self {
            Node::Written(node) => Some(node.span().start),
            _ => None,
        }
    }

    pub fn text(self) -> Option<&'a str> {
        match self {
            Node::Written(node) => node.get_ref().as_str(),
            Node::Converted(value) => value.as_str(),
            Node::Usual(text) => Some(text).filter(|_| !self.is_list()),
        }
    }

    pub fn flag(self) -> Option<bool> {
        match self {
            Node::Written(node) => node.get_ref().as_bool(),
            Node::Converted(value) => value.as_bool(),
            Node::Usual(_) => None,
        }
    }

    pub fn digits(self) -> Option<Digits<'a>> {
        let (text, radix) = match self {
            Node::Written(node) => match node.get_ref() {
                DeValue::Integer(whole) => (whole.as_str().into(), Some(whole.radix())),
                DeValue::Float(float) => (float.as_str().into(), None),
                _ => return None,
            },
            Node::Converted(toml::Value::Integer(whole)) => (whole.to_string().into(), Some(10)),
            Node::Converted(float @ toml::Value::Float(_)) => (float.to_string().into(), None),
            _ => return None,
        };
        Some(Digits { text, radix })
    }

    pub fn is_list(self) -> bool {
        match self {
            Node::Written(node) => node.get_ref().is_array(),
            Node::Converted(value) => value.is_array(),
            Node::Usual(text) => text.starts_with('['),
        }
    }

    pub fn is_table(self) -> bool {
        match self {
            Node::Written(node) => node.get_ref().is_table(),
            Node::Converted(value) => value.is_table(),
            Node::Usual(_) => false,
        }
    }

    /// `None` unless it is a list.
    pub fn map_items<T>(self, each: impl Fn(Node<'a>) -> T) -> Option<Vec<T>> {
        Some(match self {
            Node::Written(node) => {
                node.get_ref().as_array()?.iter().map(Node::Written).map(each).collect()
            }
            Node::Converted(value) => {
                value.as_array()?.iter().map(Node::Converted).map(each).collect()
            }
            Node::Usual(text) => {
                let items = text.strip_prefix('[')?.strip_suffix(']')?.split(", ");
                items.map(Node::Usual).map(each).collect()
            }
        })
    }

    /// `None` unless it is a table.
    pub fn map_entries<T>(self, each: impl Fn(&'a str, Node<'a>) -> T) -> Option<Vec<T>> {
        Some(match self {
            Node::Written(node) => {
                let entries = node.get_ref().as_table()?.iter();
                entries.map(|(key, node)| each(key.get_ref(), Node::Written(node))).collect()
            }
            Node::Converted(value) => {
                let entries = value.as_table()?.iter();
                entries.map(|(key, value)| each(key, Node::Converted(value))).collect()
            }
            Node::Usual(_) => return None,
        })
    }
}
