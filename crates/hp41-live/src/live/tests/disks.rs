//! The file behind the disk in the drive. A module with no ROM stands in for HP-IL.

use std::path::Path;
use std::time::Duration;

use hp41_machine::PlugIn;
use hp41_machine::devices::{Disk, Input};
use hp41_mcode::rom::{Hardware, Module};

use super::{Bench, ENDLESS};
use crate::change::Change;
use crate::host::InMemory;
use crate::live::Start;
use crate::originals::Installed;
use crate::store::CalculatorId;

const FIRST: &str = "/files/first.lif";
const SECOND: &str = "/files/second.lif";

/// Unformatted disks, told apart by the byte that fills them.
fn installed() -> Installed {
    let host = InMemory::shared();
    host.write(FIRST.as_ref(), &[0; 256]).unwrap();
    host.write(SECOND.as_ref(), &[0xff; 256]).unwrap();
    Installed::new(host)
}

fn loop_module() -> PlugIn {
    let mut module = Module::default();
    module.hardware = Hardware::HpIl;
    PlugIn::new("loop", module)
}

impl Bench {
    fn resume(installed: &Installed) -> Self {
        let mut live = Start::default().resume(installed).unwrap();
        live.go_to(&CalculatorId::Mine);
        let mut bench = Self {
            live,
            now: Duration::ZERO,
        };
        bench.wait(0.1);
        bench
    }

    fn inserts(&mut self, path: &str) {
        if !self.live.machine().config().has(Hardware::HpIl) {
            self.live.plug_in(loop_module()).unwrap();
            self.live.change(&Change::Loop(
                hp41_machine::devices::LoopDevice::Drive,
                true,
            ));
        }
        self.live.change_disk(Some(path.as_ref()));
        self.wait(0.1);
    }

    /// Changes the disk in the drive, as the ROM would.
    fn writes(&mut self, byte: u8) {
        self.live
            .input(Input::Disk(Disk::from_image(&[byte; 256]).ok()));
    }

    fn error(&self) -> &str {
        let error = self.live.notice().filter(|notice| notice.is_error);
        error.map_or("", |notice| &notice.text)
    }
}

fn first_byte(installed: &Installed, path: &str) -> u8 {
    installed.host().read(path.as_ref(), 1).unwrap()[0]
}

#[test]
fn a_disk_is_in_one_drive_at_a_time() {
    let installed = installed();
    let mut first = Bench::resume(&installed);
    first.inserts(FIRST);
    first.inserts(FIRST);
    assert_eq!(first.error(), "");
    first.live.save_and_report();

    // A second window starts with a copy of the first one's calculator.
    let mut second = Bench::resume(&installed);
    assert!(second.error().contains("first.lif is in use"));
    assert_eq!(second.live.machine().disk(), None);
    second.inserts(FIRST);
    assert_eq!(second.live.disk_path(), None);

    first.live.change_disk(None);
    second.inserts(FIRST);
    assert_eq!(second.live.disk_path(), Some(Path::new(FIRST)));
}

#[test]
fn what_another_program_wrote_to_the_disk_is_kept() {
    let installed = installed();
    let mut bench = Bench::resume(&installed);
    bench.inserts(FIRST);
    bench.writes(1);
    bench.wait(2.0);
    installed.host().write(FIRST.as_ref(), &[2; 256]).unwrap();
    for byte in [3, 4] {
        bench.writes(byte);
        bench.wait(2.0);
        assert_eq!(first_byte(&installed, FIRST), byte);
    }
    let kept = "/files/first.lif.changed-1";
    assert_eq!(first_byte(&installed, kept), 2);
    assert!(bench.live.notice().unwrap().text.contains(kept));
    assert!(
        !installed
            .host()
            .exists("/files/first.lif.changed-2".as_ref())
    );
}

#[test]
fn only_the_newest_changed_versions_of_a_disk_are_kept() {
    let installed = installed();
    let mut bench = Bench::resume(&installed);
    bench.inserts(FIRST);
    for byte in 1..=22 {
        installed
            .host()
            .write(FIRST.as_ref(), &[byte; 256])
            .unwrap();
        bench.writes(100 + byte);
        bench.wait(2.0);
    }
    let name = |number: u8| format!("{FIRST}.changed-{number}");
    let kept = (1..=23).filter(|&number| installed.host().exists(name(number).as_ref()));
    assert_eq!(Vec::from_iter(kept), Vec::from_iter(3..=22));
    assert_eq!(first_byte(&installed, &name(22)), 22);
}

#[test]
fn the_disk_of_the_command_line_is_locked_too() {
    let installed = installed();
    let open = || {
        let mut start = Start::default();
        start.machine.disk = Some(FIRST.into());
        start.machine.plug_ins = vec![loop_module()];
        let live = start.scratch(&installed).unwrap();
        let now = Duration::ZERO;
        Bench { live, now }
    };
    let (first, second) = (open(), open());
    assert_eq!(first.live.disk_path(), Some(Path::new(FIRST)));
    assert!(second.error().contains("first.lif is in use"));
    assert_eq!(second.live.machine().disk(), None);
}

#[test]
fn two_calculators_of_one_window_take_turns_with_a_disk() {
    let mut bench = Bench::resume(&installed());
    bench.inserts(FIRST);
    bench.live.add_calculator("Other").unwrap();
    bench.inserts(FIRST);
    bench.writes(0xff);
    let written = bench.live.machine().disk().cloned();

    bench.live.go_to(&CalculatorId::Mine);
    assert_eq!(bench.error(), "");
    assert!(written.is_some() && bench.live.machine().disk() == written.as_ref());
}

#[test]
fn undo_never_saves_one_disk_over_another() {
    let installed = installed();
    let mut bench = Bench::resume(&installed);
    bench.inserts(FIRST);
    bench.inserts(SECOND);
    bench.live.undo();
    bench.wait(2.0);
    bench.live.close().unwrap();
    assert_eq!(
        [FIRST, SECOND].map(|path| first_byte(&installed, path)),
        [0, 0xff]
    );
}

#[test]
fn the_disk_is_saved_with_memory_and_on_closing_in_a_running_program() {
    let installed = installed();
    let mut bench = Bench::resume(&installed);
    bench.inserts(FIRST);
    bench.writes(1);
    bench.live.save_and_report();
    assert_eq!(first_byte(&installed, FIRST), 1);

    bench.live.paste(ENDLESS);
    bench.types(" ").wait(1.0);
    bench.writes(2);
    assert!(bench.live.machine().is_running());
    bench.live.close().unwrap();
    assert_eq!(first_byte(&installed, FIRST), 2);
}
