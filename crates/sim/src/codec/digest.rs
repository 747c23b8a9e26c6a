//! Hashes a value's fields as they are walked.
//!
//! The bytes are bincode's, with fixed-width numbers, but for a named field that is an `Option`:
//! `None` adds nothing, so a new field leaves the hashes of the games that don't use it alone.
//!
//! A world is hashed every tick, and bincode's own writer, which keeps its place in memory and
//! checks for an error after each field, takes over twice as long.

use super::digested::UNHASHED;
use core::fmt;
use core::hash::Hasher;
use serde::Serialize;
use serde::ser::{self, Impossible, Serializer};
use twox_hash::XxHash3_64;
use twox_hash::xxhash3_64::{DEFAULT_SECRET_LENGTH, RawHasher, SecretBuffer};

const PENDING_BYTES: usize = 2048;
/// Room for this much is made ahead of each item of a list, so that its fields need no checks.
const ITEM_BYTES: usize = 256;
/// An optional field that is set begins with this plus its place among the fields. It is long
/// so that no other field's value is likely to be mistaken for it.
const FIELD_MARK: u32 = 0xB75E_9A00;

/// XXH3 of the value's fixed-width encoding, without allocating. The value must hold no float,
/// `char` or map.
pub fn digest(value: &impl Serialize) -> u64 {
    let mut sink = Sink { hasher: None, pending: [0; PENDING_BYTES] };
    let Ok(used) = value.serialize(Cursor { sink: &mut sink, used: 0, field: 0 });
    let rest = &sink.pending[..used];
    let Some(hasher) = &mut sink.hasher else { return XxHash3_64::oneshot(rest) };
    hasher.write(rest);
    hasher.finish()
}

/// Gathers small fields, since the hasher is only fast on long runs.
struct Sink {
    /// A small value needs none.
    hasher: Option<RawHasher<&'static [u8; DEFAULT_SECRET_LENGTH]>>,
    pending: [u8; PENDING_BYTES],
}

impl Sink {
    #[cold]
    #[inline(never)]
    fn spill(&mut self, used: usize, more: &[u8]) {
        let hasher = self.hasher.get_or_insert_with(|| RawHasher::new(SecretBuffer::default()));
        hasher.write(&self.pending[..used]);
        if !more.is_empty() {
            hasher.write(more);
        }
    }
}

/// It is passed by value, and each write returns the new `used`, so that stays in a register.
struct Cursor<'a> {
    sink: &'a mut Sink,
    used: usize,
    /// Which named field this is, from 1; or 0 for any other value.
    field: u32,
}

impl Cursor<'_> {
    #[inline(always)]
    fn make_room(&mut self, bytes: usize) {
        if self.used > PENDING_BYTES - bytes {
            self.sink.spill(self.used, &[]);
            self.used = 0;
        }
    }

    #[inline(always)]
    fn put<const N: usize>(mut self, bytes: [u8; N]) -> Self {
        self.make_room(N);
        self.sink.pending[self.used..][..N].copy_from_slice(&bytes);
        Cursor { used: self.used + N, field: 0, ..self }
    }

    #[inline(always)]
    fn put_length(self, length: usize) -> Self {
        self.put((length as u64).to_le_bytes())
    }

    #[inline(always)]
    fn put_part(&mut self, part: &(impl Serialize + ?Sized)) -> Result<(), Never> {
        self.used = part.serialize(Cursor { sink: self.sink, used: self.used, field: 0 })?;
        Ok(())
    }

    #[inline(always)]
    fn put_item(&mut self, item: &(impl Serialize + ?Sized)) -> Result<(), Never> {
        self.make_room(ITEM_BYTES);
        self.put_part(item)
    }

    #[inline(always)]
    fn put_field(&mut self, value: &(impl Serialize + ?Sized)) -> Result<(), Never> {
        self.field += 1;
        self.used = value.serialize(Cursor { sink: self.sink, ..*self })?;
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
enum Never {}

impl ser::Error for Never {
    fn custom<T: fmt::Display>(cause: T) -> Never {
        panic!("a value can't be hashed: {cause}")
    }
}

type Used = Result<usize, Never>;

macro_rules! numbers {
    ($($method:ident($number:ty)),+) => {$(
        #[inline(always)]
        fn $method(self, number: $number) -> Used {
            Ok(self.put(number.to_le_bytes()).used)
        }
    )+};
}

macro_rules! refused {
    ($($method:ident($input:ty) -> $output:ty),+) => {$(
        fn $method(self, _: $input) -> Result<$output, Never> {
            panic!("a hashed value can't use {}", stringify!($method))
        }
    )+};
}

type Name = &'static str;

impl Serializer for Cursor<'_> {
    type Ok = usize;
    type Error = Never;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;
    type SerializeMap = Impossible<usize, Never>;

    numbers!(serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));
    numbers!(serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64));
    refused!(serialize_f32(f32) -> usize, serialize_f64(f64) -> usize, serialize_char(char) -> usize);
    refused!(serialize_map(Option<usize>) -> Self::SerializeMap);

    fn is_human_readable(&self) -> bool {
        false
    }

    #[inline(always)]
    fn serialize_bool(self, value: bool) -> Used {
        self.serialize_u8(value.into())
    }

    fn serialize_str(self, text: &str) -> Used {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Used {
        let Cursor { sink, used, .. } = self.put_length(bytes.len());
        let Some(room) = sink.pending[used..].get_mut(..bytes.len()) else {
            sink.spill(used, bytes);
            return Ok(0);
        };
        room.copy_from_slice(bytes);
        Ok(used + bytes.len())
    }

    #[inline(always)]
    fn serialize_none(self) -> Used {
        if self.field == 0 { self.serialize_u8(0) } else { Ok(self.used) }
    }

    #[inline(always)]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Used {
        value.serialize(match self.field {
            0 => self.put([1]),
            field => self.put((FIELD_MARK + field).to_le_bytes()),
        })
    }

    fn serialize_unit(self) -> Used {
        Ok(self.used)
    }

    fn serialize_unit_struct(self, _: Name) -> Used {
        Ok(self.used)
    }

    #[inline(always)]
    fn serialize_unit_variant(self, _: Name, variant: u32, _: Name) -> Used {
        self.serialize_u32(variant)
    }

    #[inline(always)]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Used {
        if name == UNHASHED { Ok(self.used) } else { value.serialize(self) }
    }

    #[inline(always)]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        variant: u32,
        _: Name,
        value: &T,
    ) -> Used {
        value.serialize(self.put(variant.to_le_bytes()))
    }

    #[inline(always)]
    fn serialize_seq(self, length: Option<usize>) -> Result<Self, Never> {
        Ok(self.put_length(length.expect("our lists have known lengths")))
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Never> {
        Ok(self)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        variant: u32,
        _: Name,
        _: usize,
    ) -> Result<Self, Never> {
        Ok(self.put(variant.to_le_bytes()))
    }

    #[inline(always)]
    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Never> {
        Ok(Cursor { field: 0, ..self })
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        variant: u32,
        _: Name,
        _: usize,
    ) -> Result<Self, Never> {
        Ok(self.put(variant.to_le_bytes()))
    }
}

/// Each of these is its parts, one after another.
macro_rules! compounds {
    ($($compound:ident::$method:ident($($name:ty)?) does $next:ident),+) => {$(
        impl ser::$compound for Cursor<'_> {
            type Ok = usize;
            type Error = Never;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? part: &T) -> Result<(), Never> {
                self.$next(part)
            }

            #[inline(always)]
            fn end(self) -> Used {
                Ok(self.used)
            }
        }
    )+};
}

compounds!(
    SerializeSeq::serialize_element() does put_item,
    SerializeTuple::serialize_element() does put_part,
    SerializeTupleStruct::serialize_field() does put_part,
    SerializeTupleVariant::serialize_field() does put_part,
    SerializeStruct::serialize_field(Name) does put_field,
    SerializeStructVariant::serialize_field(Name) does put_field
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Real;
    use serde_bytes::ByteBuf;

    #[derive(Serialize)]
    struct Pair(i8, i16);

    #[derive(Serialize)]
    enum Part {
        Plain,
        One(Option<Real>),
        Two(Pair, [u16; 2]),
        Named { text: &'static str, column: ByteBuf, is_on: bool, nothing: () },
    }

    #[test]
    fn a_digest_is_xxh3_of_bincode_with_fixed_width_numbers() {
        let part = |number: u32| match number % 4 {
            0 => Part::Plain,
            1 => Part::One(number.is_multiple_of(3).then_some(Real::from_num(number))),
            2 => Part::Two(Pair(-1, -2), [number as u16, 7]),
            _ => {
                let column = ByteBuf::from(vec![number as u8; number.pow(2) as usize % 3000]);
                Part::Named { text: "orb", column, is_on: true, nothing: () }
            }
        };
        for count in 0..300 {
            let value = (u64::MAX, -5i32, (0..count).map(part).collect::<Vec<_>>());
            let fixed_width = bincode::config::standard().with_fixed_int_encoding();
            let bytes = bincode::serde::encode_to_vec(&value, fixed_width).unwrap();
            assert_eq!(digest(&value), XxHash3_64::oneshot(&bytes), "{count} parts");
        }
    }

    #[derive(Serialize)]
    struct Older {
        health: u8,
        master: Option<u8>,
    }

    #[derive(Serialize)]
    struct Newer {
        health: u8,
        master: Option<u8>,
        fuel: Option<u8>,
    }

    #[test]
    fn a_new_optional_field_changes_the_digest_only_where_it_is_set() {
        for master in [None, Some(0), Some(1)] {
            let older = digest(&[0, 1].map(|health| Older { health, master }));
            let newer = |fuel| digest(&[0, 1].map(|health| Newer { health, master, fuel }));
            assert_eq!(newer(None), older);
            assert_ne!(newer(Some(0)), older);
        }
    }

    #[test]
    fn which_optional_field_is_set_and_in_which_item_shows_in_the_digest() {
        let choices = [None, Some(0), Some(1)];
        let item = |n: usize| Newer {
            health: (n % 4) as u8,
            master: choices[n / 4 % 3],
            fuel: choices[n / 12],
        };
        let pairs = (0..36 * 36).map(|n| digest(&[item(n % 36), item(n / 36)]));
        assert_eq!(pairs.collect::<alloc::collections::BTreeSet<_>>().len(), 36 * 36);
    }

    #[test]
    fn an_optional_field_has_these_bytes() {
        let value = Newer { health: 7, master: None, fuel: Some(9) };
        assert_eq!(digest(&value), XxHash3_64::oneshot(&[7, 3, 0x9A, 0x5E, 0xB7, 9]));
    }
}
