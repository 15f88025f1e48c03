//! A table as a record refers to it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use ludolab_core::{Result, refuse};
use serde::{Deserialize, Serialize};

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

    pub fn is_lost(&self) -> bool {
        self.path.is_none() && self.loaded.get().is_none()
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
