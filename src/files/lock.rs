//! Keeping two processes from writing one file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use super::patience::{MOMENT, patiently};
use super::place::Place;

/// A hidden file beside an output. The system frees it however the process ends.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: File,
}

impl Lock {
    /// `None` if another has it.
    pub fn take(place: &Place) -> io::Result<Option<Self>> {
        let path = place.folder().join(place.helper_prefix() + "lock");
        loop {
            let was_left = path.exists();
            // Windows cannot lock a file that is open only for appending. Nor does it open one that has been
            // removed, until its last holder has closed it too.
            let open = || File::options().read(true).write(true).create(true).truncate(false).open(&path);
            let file = patiently(MOMENT, open)?;
            // Some network file systems have no locks, and writing there must still work.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // Its last holder may have removed it between the two calls above.
            if same_file::Handle::from_path(&path).ok()
                == Some(same_file::Handle::from_file(file.try_clone()?)?)
            {
                if was_left {
                    remove_temporary_files(place)?;
                }
                return Ok(Some(Self { path, _held: file }));
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Windows allows this too, since Rust opens files with FILE_SHARE_DELETE. One that stays does no harm.
        let _ = fs::remove_file(&self.path);
    }
}

/// Tidies up after a writer that was killed.
fn remove_temporary_files(place: &Place) -> io::Result<()> {
    let prefix = place.helper_prefix();
    for entry in fs::read_dir(place.folder())?.flatten() {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(".tmp"))
        {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::{Lock, Place};

    #[test]
    fn it_is_open_for_reading_as_windows_requires() {
        let folder = tempfile::tempdir().unwrap();
        let place = Place::of(&folder.path().join("r.csv")).unwrap();
        let mut lock = Lock::take(&place).unwrap().unwrap();
        assert_eq!(lock._held.read(&mut [0]).unwrap(), 0);
        assert!(Lock::take(&place).unwrap().is_none());
    }
}
