//! `lockbase export`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use lockbase::Code;

use crate::args::{self, Common};
use crate::choose::TableArgs;
use crate::failure::{Failure, Outcome};
use crate::render::lines::PlainLines;

/// Write every answer, with -1 for none, for numpy or a spreadsheet
#[derive(Args)]
#[command(after_help = "Example:\n  lockbase export builtin:classic -o classic.npy")]
pub struct Export {
    #[command(flatten)]
    table: TableArgs,
    /// A .npy file, with one signed integer at each code's index, or a .csv file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Export {
    pub fn run(self, common: &Common) -> Outcome {
        let is =
            |kind| self.output.extension().is_some_and(|found| found.eq_ignore_ascii_case(kind));
        if !is("npy") && !is("csv") {
            return Err(Failure::usage("the name after -o must end in .npy or .csv"));
        }
        args::keep_inputs(&self.output, [self.table.table.as_path()])?;
        self.table.with_table(common, |table| {
            let (lock, answers, most) =
                (table.lock(), table.answers()?, table.summary()?.max_turns());
            let width = match most.unwrap_or(0) {
                0..=0x7F => 1,
                0x80..=0x7FFF => 2,
                0x8000..=0x7FFF_FFFF => 4,
                _ => 8,
            };
            let each = if is("csv") { lock.wheels().len() as u64 + 3 } else { width };
            Ok(lockbase::replace_sized(&self.output, each * lock.codes(), |out| match width {
                _ if is("csv") => {
                    writeln!(out, "code,turns")?;
                    PlainLines::new(lock, ',').write(out, answers)
                }
                1 => write_npy::<1>(out, lock.codes(), answers),
                2 => write_npy::<2>(out, lock.codes(), answers),
                4 => write_npy::<4>(out, lock.codes(), answers),
                _ => write_npy::<8>(out, lock.codes(), answers),
            })?)
        })
    }
}

/// A one-dimensional array of `W`-byte integers, in version 1.0 of numpy's format.
fn write_npy<const W: usize>(
    out: &mut dyn Write,
    codes: u64,
    answers: impl Iterator<Item = (Code, Option<u32>)>,
) -> io::Result<()> {
    // With the ten bytes before it, this puts the data at a multiple of 64.
    const HEADER: usize = 118;
    let header = format!("{{'descr': '<i{W}', 'fortran_order': False, 'shape': ({codes},), }}");
    let mut out = io::BufWriter::with_capacity(1 << 16, out);
    out.write_all(b"\x93NUMPY\x01\x00")?;
    out.write_all(&(HEADER as u16).to_le_bytes())?;
    writeln!(out, "{header:0$}", HEADER - 1)?;
    for (_, turns) in answers {
        out.write_all(&turns.map_or(-1, i64::from).to_le_bytes()[..W])?;
    }
    out.flush()
}
