//! HP-41 FOCAL programs, to and from bytes, listings and files.
//!
//! [`read`] takes a file in any format and gives [`Program`]s. A program is the bytes that the
//! calculator would hold, and its lines are [`Instruction`]s. [`listing()`], [`write_raw`],
//! [`write_dat`] and [`write_p41`] write programs out again, and [`rom`] finds them in modules.
//! [`dump`] and [`lif`] read and write the files that hold more than programs.
//!
//! ```
//! use hp41_focal::{ListingOptions, ReadOptions, listing, read, write_dat};
//!
//! let programs = read(b"01*LBL 'AREA'\n02 x^2\n03 pi\n04 *", &ReadOptions::default())?;
//! assert_eq!(programs[0].name().as_deref(), Some("AREA"));
//! assert_eq!(listing(&programs[0], &ListingOptions::default()), "LBL \"AREA\"\nX^2\nPI\n*\nEND\n");
//! assert_eq!(write_dat(&programs)?, "000EC000F50041524541517242C0000DAE\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

pub mod barcode;
pub mod charset;
mod content;
pub mod dump;
mod error;
mod formats;
mod instruction;
pub mod lif;
mod limits;
mod listing;
mod memory;
mod names;
mod parts;
mod program;
mod read;
pub mod rom;
mod rom_image;
mod spelling;
mod text;

pub use content::{Content, Registers, write_all_addresses};
pub use error::{Diagnostic, Place, ReadError, printable};
pub use formats::TooLong;
pub use formats::dat::write as write_dat;
pub use formats::listing::{ListingOptions, listing};
pub use formats::raw::write as write_raw;
pub use instruction::Instruction;
pub use lif::write_p41;
pub use limits::{MAX_FILE_BYTES, MAX_PROGRAM_BYTES};
pub use listing::{LineNumbers, SourceLine};
use memory::programs_in_memory;
pub use names::Names;
pub use parts::{Digits, Function, Op, Operand, Text, Xrom};
use program::REGISTER_BYTES;
pub use program::{CutOff, Line, Program, lines};
pub use read::{Contents, Format, ReadOptions, read, read_contents, select};
pub use rom::{Entry, EntryKind, FunctionTable};
pub use rom_image::RomImage;
pub use spelling::{Style, key_code};
pub use text::decode_text;
