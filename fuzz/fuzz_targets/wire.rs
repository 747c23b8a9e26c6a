//! Any bytes as each message. Whatever is read must survive being sent on.

#![no_main]

use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use wingmate_protocol::{Hello, ToClient, ToServer, Version};
use wingmate_sim::codec;

const LIMIT: usize = 1 << 20;

fn read<T: Serialize + DeserializeOwned + PartialEq + Debug>(bytes: &[u8]) {
    if let Ok(message) = codec::decode::<T, LIMIT>(bytes) {
        assert_eq!(codec::decode::<T, LIMIT>(&codec::encode(&message)), Ok(message));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read::<Version>(bytes);
    read::<Hello>(bytes);
    read::<ToServer>(bytes);
    read::<ToClient>(bytes);
});
