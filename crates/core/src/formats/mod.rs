//! What is stored: the frozen versions of the formats that the core reads, and the means to freeze others.

mod binary;
mod history;
pub mod v1;

pub use binary::{BinaryFormat, Body, FormatError};
pub use history::{History, Version};

/// A network's file.
pub const NETWORK: BinaryFormat = BinaryFormat {
    kind: "network",
    header: History(&[Version::of::<v1::Recipe>(), Version::LIVE, Version::LIVE]),
};

/// The keys of a rules file.
pub const RULES_FILE: History = History(&[Version::of::<v1::Rules>(), Version::LIVE, Version::LIVE]);
