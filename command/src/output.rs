//! The standard streams. Names come from files that anyone may have written, so all text is made printable.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, StdoutLock, Write};

use anyhow::{Context, Error, Result};
use serde_json::json;
use tally::printable;

pub struct Output {
    pub is_json: bool,
    stream: BufWriter<StdoutLock<'static>>,
    /// The first failure, after which nothing more is written.
    state: io::Result<()>,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        Self { is_json, stream: BufWriter::new(io::stdout().lock()), state: Ok(()) }
    }

    /// The escapes are JSON's, so a line of JSON keeps its meaning.
    pub fn line(&mut self, text: impl Display) {
        if self.state.is_ok() {
            self.state = writeln!(self.stream, "{}", printable(&text.to_string()));
        }
    }

    /// Prints whichever of the two was asked for.
    pub fn report(&mut self, json: serde_json::Value, lines: impl IntoIterator<Item: Display>) {
        if self.is_json { self.line(json) } else { lines.into_iter().for_each(|line| self.line(line)) }
    }

    /// A reader that has seen enough, such as `head`, is no failure, and does not change the exit code.
    pub fn finish(&mut self) -> Result<()> {
        match std::mem::replace(&mut self.state, Ok(())).and_then(|()| self.stream.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            other => other.context("cannot write the output"),
        }
    }

    pub fn fail(&mut self, error: &Error) {
        let message = format!("{error:#}");
        if self.is_json {
            self.line(json!({"error": message}));
        }
        complain(format_args!("error: {message}"));
    }
}

pub fn complain(text: impl Display) {
    // There is nowhere left to report a failure.
    _ = writeln!(io::stderr(), "{}", printable(&text.to_string()));
}
