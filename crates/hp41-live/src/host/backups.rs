//! Numbered copies of what is about to be replaced, of which only the newest are kept.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Host;

/// When a file has so many backups, a new one takes the place of the oldest.
pub(crate) const MAX_BACKUPS: usize = 20;

impl dyn Host + '_ {
    /// Writes `bytes` to `PATH.REASON-N`, which it returns. A higher N is newer.
    pub(crate) fn back_up(
        &self,
        path: &Path,
        reason: &str,
        bytes: &[u8],
    ) -> anyhow::Result<PathBuf> {
        let numbers = self.backup_numbers(path, reason);
        let name = |number: u64| path.with_added_extension(format!("{reason}-{number}"));
        let backup = name(numbers.last().map_or(1, |last| last.saturating_add(1)));
        (self.write_with_folder(&backup, bytes))
            .with_context(|| format!("cannot make the backup {}", backup.display()))?;
        for &old in numbers.iter().rev().skip(MAX_BACKUPS - 1) {
            // If this fails, an extra backup does no harm.
            _ = self.remove(&name(old));
        }
        Ok(backup)
    }

    /// In rising order.
    fn backup_numbers(&self, path: &Path, reason: &str) -> Vec<u64> {
        let number = |other: PathBuf| {
            let ending = other.extension()?.to_str()?.strip_prefix(reason)?;
            let number = ending.strip_prefix('-')?.parse().ok();
            number.filter(|_| other.file_stem() == path.file_name())
        };
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        let files = self.list(&folder, usize::MAX).unwrap_or_default();
        let mut numbers: Vec<u64> = files.into_iter().filter_map(number).collect();
        numbers.sort_unstable();
        numbers
    }
}
