//! A table as a record refers to it, and one that is in no file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};

use super::{Definition, Player};
use crate::files::{portable, stored_path};
use crate::strategy::ValueTable;

/// A table is too large for a record, which holds its path and checksum instead.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct TableFile {
    /// Absent if it was solved on the spot.
    path: Option<String>,
    checksum: Option<u32>,
    #[serde(skip)]
    loaded: Arc<OnceLock<Arc<ValueTable>>>,
}

impl TableFile {
    pub fn unsaved(table: ValueTable) -> Self {
        Self { path: None, checksum: None, loaded: Arc::new(Arc::new(table).into()) }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let (table, checksum) = ValueTable::read(path)?;
        Ok(Self { path: Some(portable(path)), checksum: Some(checksum), ..Self::unsaved(table) })
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.path.as_ref().map(|path| stored_path(Path::new(""), path))
    }

    /// The table, which is read only now if this came from a record.
    pub fn table(&self) -> Result<Arc<ValueTable>> {
        if let Some(table) = self.loaded.get() {
            return Ok(table.clone());
        }
        let Some(path) = &self.path() else {
            refuse!("the record's table was solved on the spot, and never saved");
        };
        let (table, checksum) = ValueTable::read(path)?;
        if Some(checksum) != self.checksum {
            refuse!("{} is not the table that the record was made with; put that one back", path.display());
        }
        Ok(self.loaded.get_or_init(|| Arc::new(table)).clone())
    }
}

impl PartialEq for TableFile {
    fn eq(&self, other: &Self) -> bool {
        self.checksum == other.checksum
    }
}

impl std::fmt::Debug for TableFile {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("TableFile").field(&self.path).finish()
    }
}

impl Player {
    /// Whether it is a table that was solved on the spot, of which a record kept nothing.
    pub fn is_lost_table(&self) -> bool {
        matches!(&self.definition, Definition::Table(file) if file.path.is_none() && file.loaded.get().is_none())
    }

    /// The bytes of its table, if that was solved on the spot. Its serialised form leaves them out,
    /// so they are carried to another process separately.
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
