//! Everything that this crate needs from outside: storage, files, sound, clipboard and time.
//!
//! Storage and the user's files are both reached by path. A host with no file system, such as a
//! browser, makes one up. What may take a while answers through a channel, which is polled.

pub(crate) mod backups;
mod debugger_files;
mod in_memory;
mod outside_loop;

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use anyhow::{Context, ensure};
use hp41_debug::FileVersion;
use hp41_files::File;

pub(crate) use self::debugger_files::DebuggerFiles;
pub use self::in_memory::InMemory;
pub use self::outside_loop::{LoopAddresses, OutsideLoop};

/// The system that a calculator runs on. The defaults are those of a host that has only files.
#[allow(unused_variables)]
pub trait Host: Send + Sync {
    /// One of the folders that have a role. It may not exist yet.
    fn folder(&self, which: Folder) -> Option<PathBuf>;

    /// What is at `path`, after following links.
    fn inspect(&self, path: &Path) -> Option<Entry>;

    fn is_read_only(&self, path: &Path) -> bool {
        false
    }

    /// The one name that a file has, whatever links and `..` lead to it.
    fn resolve(&self, path: &Path) -> PathBuf;

    /// The paths of up to `most` things in a folder, in any order.
    fn list(&self, folder: &Path, most: usize) -> io::Result<Vec<PathBuf>>;

    /// Up to `most` bytes from the start of a file.
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>>;

    /// Replaces a file whole, or leaves it as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file that exists.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn make_folder(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Keeps other instances of hp41 from a file until the lock is dropped. If one of them has
    /// it, the error's kind is [`io::ErrorKind::WouldBlock`].
    fn lock(&self, path: &Path) -> io::Result<Lock>;

    /// Opens the system's own file dialog. With `None`, or if the channel closes without an
    /// answer, the built-in chooser is shown. The answer `None` means that the user cancelled.
    fn choose_file(&self, request: &FileRequest) -> Option<Receiver<Option<PathBuf>>> {
        None
    }

    /// Starts to fetch one of HP's files, given its path below [`PUBLISHED_AT`]. The last thing
    /// sent is the outcome.
    ///
    /// [`PUBLISHED_AT`]: crate::originals::PUBLISHED_AT
    fn download(&self, pinned_path: &str) -> Option<Receiver<Download>> {
        None
    }

    /// The address of the page, if this is a browser.
    fn page_address(&self) -> Option<&str> {
        None
    }

    /// Starts to listen for an outside HP-IL loop.
    fn open_loop(&self, addresses: &LoopAddresses) -> anyhow::Result<Box<dyn OutsideLoop>> {
        anyhow::bail!("there is no network for HP-IL here")
    }

    fn play(&self, edge: Edge) {}

    /// Asks the clipboard to take `text`. The answer is whether it did.
    fn copy(&self, text: &str) -> anyhow::Result<Receiver<anyhow::Result<()>>> {
        anyhow::bail!("there is no clipboard here")
    }

    /// Asks for the clipboard's text.
    fn paste(&self) -> Option<Receiver<anyhow::Result<String>>> {
        None
    }

    /// The local time, since the start of 1900.
    fn local_time(&self) -> Option<Duration> {
        None
    }

    /// An unpredictable number.
    fn random(&self) -> u32;

    /// Whether the system has asked the program to end.
    fn wants_quit(&self) -> bool {
        false
    }

    /// Prints a note outside the front end, such as on standard error.
    fn tell(&self, text: &str) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    /// Where hp41 keeps this user's calculators and settings, and HP's files.
    Data,
    /// Where relative paths start.
    Working,
    /// What `~` stands for.
    User,
    Temporary,
    /// The source tree that this program was built in.
    Checkout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File(FileVersion),
    Folder,
    /// Such as a pipe, which can be read only once.
    Other,
}

/// Whatever a host must keep alive to hold a lock.
pub type Lock = Box<dyn Any + Send>;

/// What a file dialog is to ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileRequest {
    pub title: &'static str,
    pub folder: PathBuf,
    /// The name to suggest for a file that will be written. Without one, a file is to be opened.
    pub save_as: Option<String>,
}

/// An update from a download in progress.
#[derive(Debug)]
pub enum Download {
    /// So many bytes have come, of so many if that is known.
    Progress(usize, Option<usize>),
    Ended(anyhow::Result<Box<File>>),
}

/// A change of the beeper's output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The time on the calculator's own clock.
    pub at: Duration,
    pub high: bool,
}

impl dyn Host + '_ {
    /// [`Folder::Data`], which nearly every host has.
    pub fn data_folder(&self) -> anyhow::Result<PathBuf> {
        self.folder(Folder::Data)
            .context("cannot find your home folder; set HP41_HOME to a folder for hp41's files")
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.inspect(path).is_some()
    }

    pub fn is_file(&self, path: &Path) -> bool {
        matches!(self.inspect(path), Some(Entry::File(_)))
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.inspect(path) == Some(Entry::Folder)
    }

    /// All of a file. One of more than `limit` bytes is refused without being read.
    pub fn read_whole(&self, path: &Path, limit: usize) -> anyhow::Result<Vec<u8>> {
        let name = path.display();
        let bytes = (self.read(path, limit + 1)).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() <= limit,
            "{name} is larger than the limit of {} MiB",
            limit >> 20
        );
        Ok(bytes)
    }

    /// Reads a file and finds out what it is. `-` is standard input.
    pub fn open(&self, path: &Path) -> anyhow::Result<File> {
        let bytes = self.read_whole(path, hp41_files::MAX_FILE_BYTES)?;
        Ok(match path.to_str() {
            Some("-") => File::identify("standard input", bytes),
            _ => File::identify(path.to_string_lossy(), bytes),
        })
    }

    /// The first of `PATH.REASON-1`, `PATH.REASON-2` and so on that is not taken.
    pub fn free_name(&self, path: &Path, reason: &str) -> PathBuf {
        let mut names = (1_u64..).map(|n| path.with_added_extension(format!("{reason}-{n}")));
        names.find(|name| !self.exists(name)).unwrap_or_default()
    }

    /// [`Host::write`], with an error that names the file.
    pub fn save(&self, path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        (self.write(path, bytes)).with_context(|| format!("cannot write {}", path.display()))
    }

    /// [`Host::write`], into a folder that need not exist yet.
    pub(crate) fn write_with_folder(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map_or(Ok(()), |to| self.make_folder(to))?;
        self.write(path, bytes)
    }
}
