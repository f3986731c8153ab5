//! The files behind cards, bar code, the disk and the paper.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use hp41_files::{Kind, PaperFormat};
use hp41_focal::{ReadOptions, barcode};
use hp41_machine::Machine;
use hp41_machine::devices::{Disk, Input, Paper, Track};

use crate::host::{Entry, Host, Lock};
use crate::note::Note;
use crate::originals::Installed;
use crate::program_file;

/// The input that passes the cards of a file through the reader: blank ones if there is no such
/// file, and clipped ones if it is read-only.
pub fn cards(host: &dyn Host, path: &Path) -> anyhow::Result<Input> {
    let mut tracks = vec![Track::BLANK];
    if host.exists(path) {
        let file = host.open(path)?;
        match file.kind {
            Kind::Cards(read) => tracks = read,
            Kind::Empty => {}
            Kind::Unreadable { cause, .. } => bail!("{cause}"),
            kind => bail!(
                "{} is {}, not a card file; `hp41 convert` puts a program on cards",
                file.name,
                kind.description()
            ),
        }
        let read_only = host.is_read_only(path);
        tracks
            .iter_mut()
            .for_each(|track| track.clipped |= read_only);
    }
    Ok(Input::Cards {
        name: path.to_string_lossy().into_owned(),
        tracks: tracks.into(),
    })
}

/// Keeps the tracks of an [`Event::CardsWritten`](hp41_machine::Event::CardsWritten).
pub(crate) fn save_cards(host: &dyn Host, path: &Path, tracks: &[Track]) -> anyhow::Result<()> {
    // Flag 14 lets the ROM write on a clipped card.
    ensure!(!host.is_read_only(path), "{} is read-only", path.display());
    host.save(path, &hp41_files::cards::encode(tracks))
}

/// The input that scans the bar code of a program file, and the notes from reading it.
pub(crate) fn bar_code(
    installed: &Installed,
    path: &Path,
    options: &ReadOptions,
    machine: &Machine,
) -> anyhow::Result<(Input, Vec<Note>)> {
    let loaded = program_file::read(
        installed,
        path,
        &program_file::for_machine(options, machine),
    )?;
    Ok((
        Input::Scan(barcode::scans(&loaded.programs).into()),
        loaded.notes,
    ))
}

/// Saves paper in the format that the name gives.
pub fn save_paper(host: &dyn Host, path: &Path, paper: &Paper) -> anyhow::Result<()> {
    host.save(path, &PaperFormat::of(path)?.encode(paper)?)
}

/// The medium whose image is in this file; a blank one if there is no such file.
pub(crate) fn read_disk(host: &dyn Host, path: &Path) -> anyhow::Result<Disk> {
    if !host.exists(path) {
        return Ok(Disk::blank());
    }
    let file = host.open(path)?;
    let is_unformatted = file.bytes.iter().all(|byte| [0, 0xff].contains(byte));
    ensure!(
        matches!(file.kind, Kind::Disk) || is_unformatted,
        "{} is {}, not a LIF disk image",
        file.name,
        file.kind.description()
    );
    let mut disk = match file.kind {
        Kind::Empty => Disk::blank(),
        _ => Disk::from_image(&file.bytes).with_context(|| file.name.clone())?,
    };
    disk.protected = host.is_read_only(path);
    Ok(disk)
}

/// A disk image's file, which no other hp41 can take while this one has it. The file is replaced
/// whole, so the lock must be taken before it is read.
#[derive(Debug)]
pub struct DiskLock {
    pub(crate) path: PathBuf,
    /// The file as it was when it was taken or last saved. Other programs ignore the lock.
    seen: Option<Entry>,
    _lock: Option<Lock>,
}

impl DiskLock {
    /// A file that cannot be replaced needs no lock, and may be in several drives at once.
    pub fn take(host: &dyn Host, path: &Path) -> anyhow::Result<Self> {
        let path = host.resolve(path);
        let is_replaceable =
            matches!(host.inspect(&path), None | Some(Entry::File(_))) && !host.is_read_only(&path);
        let lock = match is_replaceable.then(|| host.lock(&path)) {
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => bail!(
                "the disk {} is in use by another hp41; take it out there first",
                path.file_name().unwrap_or_default().display()
            ),
            // Where no lock can be made, the first save will say why.
            outcome => outcome.and_then(Result::ok),
        };
        Ok(Self {
            seen: host.inspect(&path),
            path,
            _lock: lock,
        })
    }

    /// Takes the file as it is now for the one that is in the drive.
    pub(crate) fn refresh(&mut self, host: &dyn Host) {
        self.seen = host.inspect(&self.path);
    }

    /// Copies the file if something else has changed it, and gives the words that say so.
    fn keep_changes(&mut self, host: &dyn Host) -> anyhow::Result<Option<String>> {
        if !host.is_file(&self.path) || host.inspect(&self.path) == self.seen {
            return Ok(None);
        }
        let bytes = host.read_whole(&self.path, hp41_files::MAX_FILE_BYTES)?;
        let copy = host.back_up(&self.path, "changed", &bytes)?;
        self.refresh(host);
        let (path, copy) = (self.path.display(), copy.display());
        Ok(Some(format!(
            "{path} was changed while it was in the drive; that version is kept as {copy}"
        )))
    }
}

/// The file that holds the image of the medium in the drive.
#[derive(Debug)]
pub(crate) struct DiskFile {
    pub(crate) lock: DiskLock,
    saved: Option<Disk>,
}

impl DiskFile {
    /// For the medium that has just been put in `machine` from the locked file.
    pub(crate) fn new(lock: DiskLock, machine: &Machine) -> Self {
        let saved = machine.disk().cloned();
        Self { lock, saved }
    }

    /// Replaces the file if the medium has changed. Gives a note if a copy of the old one was kept.
    pub(crate) fn save(
        &mut self,
        host: &dyn Host,
        machine: &Machine,
    ) -> anyhow::Result<Option<String>> {
        let Some(disk) = machine
            .disk()
            .filter(|&disk| Some(disk) != self.saved.as_ref())
        else {
            return Ok(None);
        };
        let note = self.lock.keep_changes(host)?;
        note.iter().for_each(|note| host.tell(note));
        host.save(&self.lock.path, &disk.image())?;
        self.lock.refresh(host);
        self.saved = Some(disk.clone());
        Ok(note)
    }
}
