//! Serialises a state to a [`Node`].
//!
//! Serde's data model doesn't tell a `HashSet` from a `Vec`, so no library's value type can. A
//! serializer can: the standard collections hand themselves to `collect_seq` and `collect_map`.

use super::node::{Node, Scalar};
use serde::ser::{self, Serialize};
use std::fmt;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Error(message.to_string())
    }
}

type Result<T = Node> = std::result::Result<T, Error>;
type Name = &'static str;

pub fn to_node<T: Serialize + ?Sized>(value: &T) -> Result {
    value.serialize(Serializer)
}

/// By its name, which covers every hasher, and hashbrown's collections too.
fn is_in_hash_order<Collection>() -> bool {
    let outermost = std::any::type_name::<Collection>().split('<').next().unwrap_or_default();
    outermost.ends_with("HashMap") || outermost.ends_with("HashSet")
}

struct Serializer;

macro_rules! scalars {
    ($($method:ident($type:ty) as $variant:ident by $convert:expr;)*) => {$(
        fn $method(self, value: $type) -> Result {
            Ok(Node::Scalar(Scalar::$variant($convert(value))))
        }
    )*};
}

impl ser::Serializer for Serializer {
    type Ok = Node;
    type Error = Error;
    type SerializeSeq = Parts<Node>;
    type SerializeTuple = Parts<Node>;
    type SerializeTupleStruct = Parts<Node>;
    type SerializeTupleVariant = Parts<Node>;
    type SerializeMap = Parts<(Node, Node)>;
    type SerializeStruct = Parts<(Name, Node)>;
    type SerializeStructVariant = Parts<(Name, Node)>;

    scalars! {
        serialize_bool(bool) as Bool by bool::from;
        serialize_i8(i8) as Signed by i128::from;
        serialize_i16(i16) as Signed by i128::from;
        serialize_i32(i32) as Signed by i128::from;
        serialize_i64(i64) as Signed by i128::from;
        serialize_i128(i128) as Signed by i128::from;
        serialize_u8(u8) as Unsigned by u128::from;
        serialize_u16(u16) as Unsigned by u128::from;
        serialize_u32(u32) as Unsigned by u128::from;
        serialize_u64(u64) as Unsigned by u128::from;
        serialize_u128(u128) as Unsigned by u128::from;
        serialize_f32(f32) as F32 by f32::to_bits;
        serialize_f64(f64) as F64 by f64::to_bits;
        serialize_char(char) as Text by String::from;
        serialize_str(&str) as Text by String::from;
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result {
        let mut items = items.into_iter().map(|it| to_node(&it)).collect::<Result<Vec<_>>>()?;
        if is_in_hash_order::<I>() {
            items.sort_unstable();
        }
        Ok(Node::List(items))
    }

    fn collect_map<K: Serialize, V: Serialize, I>(self, entries: I) -> Result
    where
        I: IntoIterator<Item = (K, V)>,
    {
        let entries =
            entries.into_iter().map(|(key, value)| Ok((to_node(&key)?, to_node(&value)?)));
        let mut entries = entries.collect::<Result<Vec<_>>>()?;
        if is_in_hash_order::<I>() {
            entries.sort_unstable();
        }
        Ok(Node::Map(entries))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Result {
        Ok(Node::Option(None))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result {
        Ok(Node::Option(Some(Box::new(to_node(value)?))))
    }

    fn serialize_unit(self) -> Result {
        Ok(Node::Scalar(Scalar::Unit))
    }

    fn serialize_unit_struct(self, _: Name) -> Result {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: Name, _: u32, variant: Name) -> Result {
        Ok(Node::Scalar(Scalar::Name(variant)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Result {
        to_node(value)
    }

    fn serialize_newtype_variant<T>(self, _: Name, _: u32, variant: Name, value: &T) -> Result
    where
        T: Serialize + ?Sized,
    {
        Ok(Node::Variant(variant, Box::new(to_node(value)?)))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<Node>> {
        Parts::of(Node::List, None)
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<Node>> {
        Parts::of(Node::Tuple, None)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Parts<Node>> {
        Parts::of(Node::Tuple, None)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Parts<Node>> {
        Parts::of(Node::Tuple, Some(variant))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap> {
        Parts::of(Node::Map, None)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self::SerializeStruct> {
        Parts::of(Node::Struct, None)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Self::SerializeStruct> {
        Parts::of(Node::Struct, Some(variant))
    }
}

/// A compound value while it is being serialised.
struct Parts<Part> {
    parts: Vec<Part>,
    make: fn(Vec<Part>) -> Node,
    variant: Option<Name>,
}

impl<Part> Parts<Part> {
    fn of(make: fn(Vec<Part>) -> Node, variant: Option<Name>) -> Result<Self> {
        Ok(Parts { parts: Vec::new(), make, variant })
    }

    fn finish(self) -> Result {
        let node = (self.make)(self.parts);
        Ok(match self.variant {
            Some(variant) => Node::Variant(variant, Box::new(node)),
            None => node,
        })
    }
}

macro_rules! compounds {
    ($($trait:ident::$method:ident($($name:ident)?) of $part:ty;)*) => {$(
        impl ser::$trait for Parts<$part> {
            type Ok = Node;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Result<()> {
                self.parts.push(($($name,)? to_node(value)?));
                Ok(())
            }

            fn end(self) -> Result {
                self.finish()
            }
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() of Node;
    SerializeTuple::serialize_element() of Node;
    SerializeTupleStruct::serialize_field() of Node;
    SerializeTupleVariant::serialize_field() of Node;
    SerializeStruct::serialize_field(name) of (Name, Node);
    SerializeStructVariant::serialize_field(name) of (Name, Node);
}

impl ser::SerializeMap for Parts<(Node, Node)> {
    type Ok = Node;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.parts.push((to_node(key)?, Node::Scalar(Scalar::Unit)));
        Ok(())
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let entry =
            self.parts.last_mut().ok_or_else(|| Error("a map's value has no key".into()))?;
        entry.1 = to_node(value)?;
        Ok(())
    }

    fn end(self) -> Result {
        self.finish()
    }
}
