//! The tree that a state serialises to.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Scalar(Scalar),
    Option(Option<Box<Node>>),
    Variant(&'static str, Box<Node>),
    Struct(Vec<(&'static str, Node)>),
    /// Serde makes one of an array too.
    Tuple(Vec<Node>),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// Integers have no width, so that a `usize` is the same everywhere. Floats are their bits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Unit,
    Bool(bool),
    Signed(i128),
    Unsigned(u128),
    F32(u32),
    F64(u64),
    Text(String),
    Name(&'static str),
}

// Hash files hold hashes of these encodings, so a change to either needs a new format.

impl Node {
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        match self {
            Node::Scalar(scalar) => scalar.encode(bytes),
            Node::Option(inner) => {
                encode_head(b'?', inner.iter().len(), bytes);
                inner.iter().for_each(|inner| inner.encode(bytes));
            }
            Node::Variant(name, inner) => {
                encode_text(b'V', name, bytes);
                inner.encode(bytes);
            }
            Node::Struct(fields) => {
                encode_head(b'S', fields.len(), bytes);
                for (name, field) in fields {
                    encode_text(b'.', name, bytes);
                    field.encode(bytes);
                }
            }
            Node::Tuple(items) | Node::List(items) => {
                encode_head(b'L', items.len(), bytes);
                items.iter().for_each(|item| item.encode(bytes));
            }
            Node::Map(entries) => {
                encode_head(b'M', entries.len(), bytes);
                for (key, value) in entries {
                    key.encode(bytes);
                    value.encode(bytes);
                }
            }
        }
    }
}

impl Scalar {
    pub fn encode(&self, bytes: &mut Vec<u8>) {
        let mut put = |tag, value: &[u8]| {
            bytes.push(tag);
            bytes.extend_from_slice(value);
        };
        match self {
            Scalar::Unit => put(b'_', &[]),
            Scalar::Bool(value) => put(b'b', &[u8::from(*value)]),
            Scalar::Signed(value) => put(b'i', &value.to_le_bytes()),
            Scalar::Unsigned(value) => put(b'u', &value.to_le_bytes()),
            Scalar::F32(bits) => put(b'f', &bits.to_le_bytes()),
            Scalar::F64(bits) => put(b'd', &bits.to_le_bytes()),
            Scalar::Text(text) => encode_text(b't', text, bytes),
            Scalar::Name(name) => encode_text(b'n', name, bytes),
        }
    }
}

fn encode_head(tag: u8, length: usize, bytes: &mut Vec<u8>) {
    bytes.push(tag);
    bytes.extend_from_slice(&(length as u64).to_le_bytes());
}

fn encode_text(tag: u8, text: &str, bytes: &mut Vec<u8>) {
    encode_head(tag, text.len(), bytes);
    bytes.extend_from_slice(text.as_bytes());
}

/// Floats whose bits differ never read the same.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Scalar::Unit => f.write_str("()"),
            Scalar::Bool(value) => value.fmt(f),
            Scalar::Signed(value) => value.fmt(f),
            Scalar::Unsigned(value) => value.fmt(f),
            Scalar::F32(bits) if f32::from_bits(bits).is_nan() => write!(f, "NaN({bits:#x})"),
            Scalar::F64(bits) if f64::from_bits(bits).is_nan() => write!(f, "NaN({bits:#x})"),
            Scalar::F32(bits) => write!(f, "{:?}", f32::from_bits(bits)),
            Scalar::F64(bits) => write!(f, "{:?}", f64::from_bits(bits)),
            Scalar::Text(ref text) => write!(f, "{text:?}"),
            Scalar::Name(name) => f.write_str(name),
        }
    }
}

/// On one line, as a map's key is shown.
impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = match self {
            Node::Scalar(scalar) => return scalar.fmt(f),
            Node::Option(None) => return f.write_str("None"),
            Node::Option(Some(inner)) => return write!(f, "Some({inner})"),
            Node::Variant(name, inner) => return write!(f, "{name}({inner})"),
            Node::Struct(fields) => fields.iter().map(|(k, v)| format!("{k}: {v}")).collect(),
            Node::Tuple(items) | Node::List(items) => items.iter().map(Node::to_string).collect(),
            Node::Map(entries) => entries.iter().map(|(k, v)| format!("{k}: {v}")).collect(),
        };
        write!(f, "({})", parts.join(", "))
    }
}
