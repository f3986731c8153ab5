//! What is kept beside a calculator, and its backups.
//!
//! Whatever is about to destroy something that exists only in a calculator calls
//! [`Record::back_up`] first, and tells the user where the backup went.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hp41_files::{Extras, State};
use hp41_machine::Saved;

use crate::host::Host;

/// What the backups of a calculator with no file are named after, in the per-user folder.
const WITHOUT_FILE: &str = "unsaved.json";

/// Clones share the extras, so that the debugger's reloading keeps them up to date too.
#[derive(Clone)]
pub struct Record {
    pub(super) host: Arc<dyn Host>,
    path: Option<PathBuf>,
    extras: Arc<Mutex<Extras>>,
}

impl Record {
    pub fn new(host: &Arc<dyn Host>, path: Option<&Path>) -> Self {
        Self {
            host: host.clone(),
            path: path.map(Path::to_owned),
            extras: Arc::default(),
        }
    }

    pub fn extras(&self) -> MutexGuard<'_, Extras> {
        self.extras.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What a state file for `machine` holds.
    pub fn state(&self, machine: &Saved) -> State {
        let (machine, extras) = (machine.clone(), self.extras().clone());
        State { machine, extras }
    }

    /// Writes `machine` to `NAME.backup-N`, which it returns. A higher N is newer.
    pub fn back_up(&self, machine: &Saved) -> anyhow::Result<PathBuf> {
        let path = match &self.path {
            Some(path) => path.clone(),
            None => self.host.data_folder()?.join(WITHOUT_FILE),
        };
        (self.host).back_up(&path, "backup", &self.state(machine).encode())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::InMemory;
    use crate::host::backups::MAX_BACKUPS;
    use crate::store::{StateFile, calculator};

    #[test]
    fn only_the_newest_backups_are_kept() {
        let host = InMemory::shared();
        let [mine, other] =
            ["a.json", "ab.json"].map(|name| Record::new(&host, Some(name.as_ref())));
        let others = other.back_up(&calculator(0)).unwrap();
        let made: Vec<_> = (1..=25)
            .map(|x| mine.back_up(&calculator(x)).unwrap())
            .collect();
        let left: Vec<_> = made.iter().filter(|path| host.exists(path)).collect();
        assert_eq!(left, Vec::from_iter(&made[25 - MAX_BACKUPS..]));
        assert_eq!(made[24], Path::new("a.json.backup-25"));
        assert_eq!(
            StateFile::read_only(&host, &made[24]).read().unwrap(),
            Some(calculator(25))
        );
        assert!(host.exists(&others));
    }
}
