//! Carrying a table that is in no file to another process.

use ludolab_core::Result;

use super::table::TableFile;
use super::{Definition, Player};
use crate::strategy::ValueTable;

impl Player {
    /// The bytes of its table, if that was solved on the spot. Its serialised form leaves them out.
    #[doc(hidden)]
    pub fn unsaved_table(&self) -> Result<Option<Vec<u8>>> {
        match (&self.definition, &self.typed) {
            (Definition::Table(file), None) => file.table().ok().map(|table| table.to_bytes()).transpose(),
            _ => Ok(None),
        }
    }

    /// The same name and description, for the table that [`unsaved_table`](Self::unsaved_table) gave.
    #[doc(hidden)]
    pub fn with_unsaved_table(self, bytes: &[u8]) -> Result<Self> {
        let table = ValueTable::from_bytes(bytes)?;
        Ok(Self { definition: Definition::Table(TableFile::unsaved(table)), ..self })
    }
}
