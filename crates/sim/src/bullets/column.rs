//! A list of plain numbers that is saved and hashed as one run of bytes.

use alloc::vec::Vec;
use bytemuck::Pod;
use core::ops::{Deref, DerefMut};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[cfg(target_endian = "big")]
compile_error!("columns are hashed as they lie in memory, which must be little-endian");

#[derive(Debug, PartialEq, Eq)]
pub struct Column<T> {
    items: Vec<T>,
}

clone_in_place!(Column<T> { items });

impl<T> Default for Column<T> {
    fn default() -> Column<T> {
        Column { items: Vec::new() }
    }
}

impl<T> Deref for Column<T> {
    type Target = Vec<T>;
    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for Column<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}

impl<T: Pod + Serialize> Serialize for Column<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.items.serialize(serializer)
        } else {
            serializer.serialize_bytes(bytemuck::cast_slice(&self.items))
        }
    }
}

impl<'de, T: Pod + Deserialize<'de>> Deserialize<'de> for Column<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Column<T>, D::Error> {
        if deserializer.is_human_readable() {
            return Vec::deserialize(deserializer).map(|items| Column { items });
        }
        let bytes = serde_bytes::ByteBuf::deserialize(deserializer)?;
        if bytes.len() % size_of::<T>() != 0 {
            return Err(D::Error::custom("a column ends partway through an item"));
        }
        Ok(Column { items: bytemuck::pod_collect_to_vec(&bytes) })
    }
}
