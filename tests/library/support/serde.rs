//! Checks on what `serde` stores.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

pub fn assert_survives<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) {
    assert_eq!(&serde_json::from_slice::<T>(&serde_json::to_vec(value).unwrap()).unwrap(), value);
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).unwrap(), value);
}

pub fn assert_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    stored: &Value,
    value: T,
) {
    assert_eq!((&from_value::<T>(stored.clone()).unwrap(), &json!(value)), (&value, stored));
    assert_survives(&value);
}

pub fn is_refused<T: DeserializeOwned>(stored: Value) -> bool {
    from_value::<T>(stored).is_err()
}
