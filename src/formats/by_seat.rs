//! An array with an item for each seat, as it is stored: four items, or all six if the last two are used.

use ludolab_core::game::{MAX_PLAYERS, USUAL_ARMS};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::is_default;

pub fn serialize<T, S>(items: &[T; MAX_PLAYERS], serializer: S) -> Result<S::Ok, S::Error>
where
    T: Serialize + Default + PartialEq,
    S: Serializer,
{
    let (usual, further) = items.split_at(USUAL_ARMS);
    if further.iter().all(is_default) { usual } else { items }.serialize(serializer)
}

pub fn deserialize<'de, T, D>(deserializer: D) -> Result<[T; MAX_PLAYERS], D::Error>
where
    T: Deserialize<'de> + Default,
    D: Deserializer<'de>,
{
    let mut items = Vec::<T>::deserialize(deserializer)?;
    if items.len() == USUAL_ARMS {
        items.resize_with(MAX_PLAYERS, T::default);
    }
    items.try_into().map_err(|items: Vec<T>| D::Error::invalid_length(items.len(), &"four or six items"))
}
