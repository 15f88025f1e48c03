//! Where a result's CSV and record go.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use ludolab::record::{Record, Recorded};
use ludolab::report::Report;
use ludolab::{AtomicFile, Error, Result};

use super::console::note;

const DEFAULT_FOLDER: &str = "results/runs";

pub struct Destination {
    pub csv: PathBuf,
    pub record: PathBuf,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Destination {
    /// Makes sure that both files can be written, and that only what the user named is replaced.
    /// Without `out`, a name that begins with `stem` is reserved.
    pub fn choose(out: Option<&Path>, stem: &str) -> Result<Self> {
        let Some(out) = out else { return Self::reserve(stem) };
        let destination = Self::named(out);
        AtomicFile::create(out)?;
        let companion = if destination.csv == out { &destination.record } else { &destination.csv };
        AtomicFile::create(companion)?;
        // The other file may go only if the two are an earlier result under this name.
        if companion.exists() && !(out.exists() && Record::read(&destination.record).is_ok()) {
            return Err(Error::Input(format!(
                "--out {} would also replace {}; move that file, or choose another name",
                out.display(),
                companion.display()
            )));
        }
        Ok(destination)
    }

    /// The pair of files that `path`, which is either of them, belongs to.
    fn named(path: &Path) -> Self {
        if has_extension(path, "json") {
            Self { csv: path.with_extension("csv"), record: path.into() }
        } else if has_extension(path, "csv") {
            Self { csv: path.into(), record: path.with_extension("json") }
        } else {
            Self { csv: path.into(), record: path.with_added_extension("json") }
        }
    }

    /// The files of a result that the user names by either of them.
    pub fn existing(path: &Path) -> Self {
        match has_extension(path, "csv") || has_extension(path, "json") {
            true => Self::named(path),
            false => Self { csv: path.with_added_extension("csv"), record: path.into() },
        }
    }

    /// Makes sure that a record can be updated in place, and that the CSV beside it is its own.
    pub fn reclaim(self, own_csv: &str) -> Result<Self> {
        AtomicFile::create(&self.record)?;
        AtomicFile::create(&self.csv)?;
        // A tournament's later columns move with its ratings, so only the first few are compared.
        let expected = own_csv.split_inclusive(',').take(4).collect::<String>();
        let mut found = Vec::new();
        let read = fs::File::open(&self.csv)
            .and_then(|file| file.take(expected.len() as u64).read_to_end(&mut found));
        if read.is_ok_and(|length| length > 0) && found != expected.as_bytes() {
            return Err(Error::Input(format!(
                "{} is not this record's CSV; move it, or name another with --out",
                self.csv.display()
            )));
        }
        Ok(self)
    }

    pub fn announce(&self) {
        note(&format!("Wrote {} and {}", self.csv.display(), self.record.display()));
    }

    fn reserve(stem: &str) -> Result<Self> {
        let refusal = |cause| {
            Error::Input(format!("cannot write in {DEFAULT_FOLDER}: {cause}; name a file with --out"))
        };
        fs::create_dir_all(DEFAULT_FOLDER).map_err(refusal)?;
        let mut attempt = 0;
        loop {
            attempt += 1;
            let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
            let destination = Self::named(&Path::new(DEFAULT_FOLDER).join(format!("{stem}{suffix}.csv")));
            if destination.record.exists() {
                continue;
            }
            // Creating the file is what keeps two programs from taking one name.
            match fs::File::create_new(&destination.csv) {
                Ok(_) => return Ok(destination),
                Err(cause) if cause.kind() == std::io::ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(refusal(cause)),
            }
        }
    }

    /// Whether `path` is one of the two files.
    pub fn includes(&self, path: &Path) -> bool {
        let resolved = |path: &Path| {
            let whole = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
            Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?))
        };
        [&self.csv, &self.record].iter().any(|own| resolved(own) == resolved(path))
    }

    pub fn save(&self, work: &(impl Recorded + Report)) -> Result<()> {
        AtomicFile::save(&self.record, work.to_record()?.as_bytes())?;
        AtomicFile::save(&self.csv, work.csv()?.as_bytes())
    }
}
