//! The C suite: each example is linted, then must print its NAME.expected.txt and, on Linux, pass Valgrind.

use anyhow::Result;

use crate::cpp::toolchain;
use crate::demo::{DEMO, QUICK_START};
use crate::library;
use crate::shell::{self, Run};
use crate::tools;

const VALGRIND_FLAGS: [&str; 3] = ["--quiet", "--error-exitcode=1", "--leak-check=full"];

pub fn test() -> Result<()> {
    let library = library::shared()?;
    for example in [QUICK_START, DEMO] {
        toolchain::check_format(&example.files()?)?;
        toolchain::tidy_c(&example.sources()?)?;

        let program = example.build(&library, &["-Werror", "-g"])?;
        let printed = example.prepare(&mut shell::command(&program))?.read()?;
        shell::expect_output(&printed, format!("examples/c/{}.expected.txt", example.name))?;

        if cfg!(target_os = "linux") {
            example.prepare(tools::VALGRIND.command()?.args(VALGRIND_FLAGS).arg(&program))?.read()?;
        }
    }
    Ok(())
}
