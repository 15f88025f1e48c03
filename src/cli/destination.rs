//! Where a result's CSV and record go.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ludolab::record::{Record, Recorded};
use ludolab::report::Report;
use ludolab::{AtomicFile, Error, Player, Result};

use super::console::note;

const DEFAULT_FOLDER: &str = "results/runs";

pub struct Destination {
    pub csv: PathBuf,
    pub record: PathBuf,
    /// For work that makes a strategy.
    strategy: Option<PathBuf>,
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Whether a path names a result's CSV or its record.
pub fn is_result_name(path: &Path) -> bool {
    has_extension(path, "csv") || has_extension(path, "json")
}

/// The first name in the default folder that `claim` does not find taken.
fn new_name(stem: &str, extension: &str, claim: impl Fn(&Path) -> io::Result<()>) -> Result<PathBuf> {
    let refusal =
        |cause| Error::Input(format!("cannot write in {DEFAULT_FOLDER}: {cause}; name a file with --out"));
    fs::create_dir_all(DEFAULT_FOLDER).map_err(refusal)?;
    let mut attempt = 0;
    loop {
        attempt += 1;
        let suffix = if attempt == 1 { String::new() } else { format!("-{attempt}") };
        let path = Path::new(DEFAULT_FOLDER).join(format!("{stem}{suffix}.{extension}"));
        match claim(&path) {
            Ok(()) => return Ok(path),
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            Err(cause) => return Err(refusal(cause)),
        }
    }
}

/// Where a lone file goes: `out`, or else a new name. Either can be written.
pub fn file_path(out: Option<&Path>, stem: &str, extension: &str) -> Result<PathBuf> {
    let is_free = |path: &Path| if path.exists() { Err(io::ErrorKind::AlreadyExists.into()) } else { Ok(()) };
    let path = out.map_or_else(|| new_name(stem, extension, is_free), |out| Ok(out.into()))?;
    AtomicFile::create(&path).map(|_| path)
}

/// Makes sure that a page can be written at `path`, and would not take the place of a result.
pub fn page_path(path: &Path) -> Result<PathBuf> {
    if is_result_name(path) {
        return Err(Error::Input(format!(
            "{} is named as a result, not a page; end it in .html",
            path.display()
        )));
    }
    AtomicFile::create(path).map(|_| path.into())
}

impl Destination {
    /// Makes sure that both files can be written, and that only what the user named is replaced.
    /// Without `out`, a name that begins with `stem` is reserved.
    pub fn choose(out: Option<&Path>, stem: &str) -> Result<Self> {
        let Some(out) = out else { return Self::reserve(stem) };
        let destination = Self::named(out);
        AtomicFile::create(out)?;
        let companion = if destination.csv == out { &destination.record } else { &destination.csv };
        destination.check_companion(out, companion)?;
        Ok(destination)
    }

    /// Like [`choose`](Self::choose), but `out` names a strategy, and the two files go beside it.
    pub fn with_strategy(out: Option<&Path>, stem: &str) -> Result<Self> {
        let Some(out) = out else { return Self::reserve(stem)?.with_own_strategy() };
        if is_result_name(out) {
            return Err(Error::Input(
                "--out names the strategy, whose .csv and .json go beside it; end it in .toml".into(),
            ));
        }
        AtomicFile::create(out)?;
        let stem = if has_extension(out, "toml") { out.with_extension("") } else { out.into() };
        let destination = Self::named(&stem.with_added_extension("csv"));
        for companion in [&destination.csv, &destination.record] {
            destination.check_companion(out, companion)?;
        }
        Ok(Self { strategy: Some(out.into()), ..destination })
    }

    /// Adds the strategy file beside the record, unless what is there was not written by tuning.
    pub fn with_own_strategy(self) -> Result<Self> {
        let path = self.record.with_extension("toml");
        AtomicFile::create(&path)?;
        let is_own = |player: Player| player.description().starts_with("Tuned against");
        if path.exists() && !Player::load(&path.to_string_lossy()).is_ok_and(is_own) {
            return Err(Error::Input(format!("{} is not this record's strategy; move it", path.display())));
        }
        Ok(Self { strategy: Some(path), ..self })
    }

    /// A file beside `out` may go only if it belongs to an earlier result under this name.
    fn check_companion(&self, out: &Path, companion: &Path) -> Result<()> {
        AtomicFile::create(companion)?;
        if companion.exists() && !(out.exists() && Record::read(&self.record).is_ok()) {
            return Err(Error::Input(format!(
                "--out {} would also replace {}; move that file, or choose another name",
                out.display(),
                companion.display()
            )));
        }
        Ok(())
    }

    fn pair(csv: PathBuf, record: PathBuf) -> Self {
        Self { csv, record, strategy: None }
    }

    /// The pair of files that `path`, which is either of them, belongs to.
    fn named(path: &Path) -> Self {
        if has_extension(path, "json") {
            Self::pair(path.with_extension("csv"), path.into())
        } else if has_extension(path, "csv") {
            Self::pair(path.into(), path.with_extension("json"))
        } else {
            Self::pair(path.into(), path.with_added_extension("json"))
        }
    }

    /// The files of a result that the user names by either of them.
    pub fn existing(path: &Path) -> Self {
        match is_result_name(path) {
            true => Self::named(path),
            false => Self::pair(path.with_added_extension("csv"), path.into()),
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
        let strategy =
            self.strategy.as_ref().map_or_else(String::new, |path| format!("{}, ", path.display()));
        note(&format!("Wrote {strategy}{} and {}", self.csv.display(), self.record.display()));
    }

    fn reserve(stem: &str) -> Result<Self> {
        let csv = new_name(stem, "csv", |csv| {
            if csv.with_extension("json").exists() || csv.with_extension("toml").exists() {
                return Err(io::ErrorKind::AlreadyExists.into());
            }
            // Creating the file is what keeps two programs from taking one name.
            fs::File::create_new(csv).map(drop)
        })?;
        Ok(Self::named(&csv))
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
        AtomicFile::save(&self.csv, work.csv()?.as_bytes())?;
        self.strategy.iter().zip(work.strategy()).try_for_each(|(path, strategy)| strategy.save(path))
    }
}
