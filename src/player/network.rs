//! A network in a file of its own, and in a record.

use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use ludolab_core::Result;
use ludolab_core::formats::NETWORK;
use ludolab_core::strategy::Network;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::files::BinaryFile;

/// A record holds the whole file, in base 64.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkFile(pub Arc<Network>);

impl NetworkFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self(Arc::new(Network::from_stored(NETWORK.open(path)?)?)))
    }
}

impl Serialize for NetworkFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        self.0.write(&mut bytes).map_err(ser::Error::custom)?;
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }
}

impl<'de> Deserialize<'de> for NetworkFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        Ok(Self(Arc::new(Network::parse(&bytes, "its network").map_err(de::Error::custom)?)))
    }
}
