//! The layout of a type, found by watching what its `Deserialize` asks for. Nobody has to remember
//! to describe a new field.

use alloc::boxed::Box;
use alloc::vec::Vec;
use serde::Serialize;
use serde::de::value::{Error, U32Deserializer};
use serde::de::{
    self, DeserializeOwned, DeserializeSeed, Deserializer, EnumAccess, SeqAccess, VariantAccess,
    Visitor,
};

type Name = &'static str;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Layout {
    #[default]
    Unknown,
    /// A number, text or bytes, by its type's name.
    Plain(Name),
    Optional(Box<Layout>),
    List(Box<Layout>),
    Tuple(Vec<Layout>),
    Struct(&'static [Name], Vec<Layout>),
    Enum(&'static [Name], Vec<Layout>),
}

impl Layout {
    /// `T` must not hold itself, a map or a float, and must accept zero for each of its numbers.
    pub fn of<T: DeserializeOwned>() -> Layout {
        let mut layout = Layout::Unknown;
        // Each pass can see only one variant of an enum.
        while !layout.is_known() {
            T::deserialize(Tracer(&mut layout)).expect("our types can be traced");
        }
        layout
    }

    fn is_known(&self) -> bool {
        match self {
            Layout::Unknown => false,
            Layout::Plain(_) => true,
            Layout::Optional(inner) | Layout::List(inner) => inner.is_known(),
            Layout::Tuple(parts) | Layout::Struct(_, parts) | Layout::Enum(_, parts) => {
                parts.iter().all(Layout::is_known)
            }
        }
    }

    /// Makes it `found`, unless an earlier pass has, and returns its parts.
    fn parts_as(&mut self, found: impl FnOnce() -> Layout) -> &mut [Layout] {
        if *self == Layout::Unknown {
            *self = found();
        }
        match self {
            Layout::Unknown | Layout::Plain(_) => &mut [],
            Layout::Optional(inner) | Layout::List(inner) => core::slice::from_mut(inner),
            Layout::Tuple(parts) | Layout::Struct(_, parts) | Layout::Enum(_, parts) => parts,
        }
    }
}

fn unknown(count: usize) -> Vec<Layout> {
    alloc::vec![Layout::Unknown; count]
}

/// Hands over the simplest value that it is asked for, and notes what that was.
struct Tracer<'a>(&'a mut Layout);

type Traced<'de, V> = Result<<V as Visitor<'de>>::Value, Error>;

macro_rules! plain {
    ($($method:ident => $visit:ident($($value:expr)?) $name:literal),+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Traced<'de, V> {
            *self.0 = Layout::Plain($name);
            visitor.$visit($($value)?)
        }
    )+};
}

impl<'de> Deserializer<'de> for Tracer<'_> {
    type Error = Error;

    plain!(
        deserialize_bool => visit_bool(false) "bool",
        deserialize_u8 => visit_u8(0) "u8",
        deserialize_u16 => visit_u16(0) "u16",
        deserialize_u32 => visit_u32(0) "u32",
        deserialize_u64 => visit_u64(0) "u64",
        deserialize_i8 => visit_i8(0) "i8",
        deserialize_i16 => visit_i16(0) "i16",
        deserialize_i32 => visit_i32(0) "i32",
        deserialize_i64 => visit_i64(0) "i64",
        deserialize_string => visit_str("") "text",
        deserialize_byte_buf => visit_bytes(&[]) "bytes"
    );

    serde::forward_to_deserialize_any!(f32 f64 char str bytes map identifier ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Traced<'de, V> {
        Err(de::Error::custom("it has a part that can't be traced"))
    }

    /// So that a column of bullets asks for its items, and not just for bytes.
    fn is_human_readable(&self) -> bool {
        true
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Traced<'de, V> {
        self.unit_variant()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Traced<'de, V> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: Name, visitor: V) -> Traced<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Traced<'de, V> {
        visitor.visit_some(Tracer(&mut self.0.parts_as(|| Layout::Optional(Box::default()))[0]))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Traced<'de, V> {
        visitor.visit_seq(Parts(self.0.parts_as(|| Layout::List(Box::default())).iter_mut()))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, visitor: V) -> Traced<'de, V> {
        visitor.visit_seq(Parts(self.0.parts_as(|| Layout::Tuple(unknown(count))).iter_mut()))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: Name,
        count: usize,
        visitor: V,
    ) -> Traced<'de, V> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: Name,
        fields: &'static [Name],
        visitor: V,
    ) -> Traced<'de, V> {
        let parts = self.0.parts_as(|| Layout::Struct(fields, unknown(fields.len())));
        visitor.visit_seq(Parts(parts.iter_mut()))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: Name,
        names: &'static [Name],
        visitor: V,
    ) -> Traced<'de, V> {
        let variants = self.0.parts_as(|| Layout::Enum(names, unknown(names.len())));
        let index = variants.iter().position(|variant| !variant.is_known()).unwrap_or(0);
        visitor.visit_enum(Variant(index as u32, Tracer(&mut variants[index])))
    }
}

struct Parts<'a>(core::slice::IterMut<'a, Layout>);

impl<'de> SeqAccess<'de> for Parts<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|part| seed.deserialize(Tracer(part))).transpose()
    }
}

struct Variant<'a>(u32, Tracer<'a>);

impl<'de, 'a> EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = Tracer<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Tracer<'a>), Error> {
        Ok((seed.deserialize(U32Deserializer::new(self.0))?, self.1))
    }
}

impl<'de> VariantAccess<'de> for Tracer<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        *self.0 = Layout::Tuple(Vec::new());
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Traced<'de, V> {
        self.deserialize_tuple(count, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [Name],
        visitor: V,
    ) -> Traced<'de, V> {
        self.deserialize_struct("", fields, visitor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde::Deserialize;

    #[derive(Serialize, Deserialize)]
    enum Outer<T> {
        Nothing,
        Many { inner: Vec<Inner<T>> },
    }

    #[derive(Serialize, Deserialize)]
    enum Inner<T> {
        First(bool, String),
        Last(Option<T>),
    }

    #[test]
    fn the_last_variant_within_a_last_variant_is_traced() {
        let first = Layout::Tuple(vec![Layout::Plain("bool"), Layout::Plain("text")]);
        let last = Layout::Optional(Layout::Plain("u16").into());
        let inner = Layout::List(Layout::Enum(&["First", "Last"], vec![first, last]).into());
        let variants = vec![Layout::Tuple(vec![]), Layout::Struct(&["inner"], vec![inner])];
        assert_eq!(Layout::of::<Outer<u16>>(), Layout::Enum(&["Nothing", "Many"], variants));
    }
}
