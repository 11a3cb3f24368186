//! `TallyWorld`'s methods that register many definitions at once.

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{Error, Result, World};

use crate::ffi::methods;
use crate::outcome::code_only;
use crate::world::TallyWorld;
use crate::{files, text};

methods!(
    impl TallyWorld {
        /// Registers all that a definitions file holds, or on an error nothing.
        fn define_from_file(world: World, path: GString) -> Result<()> {
            files::read(&path, |path| world.define_file(path), |bytes| world.define_all(bytes))
        }

        /// `define_from_file`, for the text of such a file. If code wrote the text, `line_names` can say what each
        /// line stands for, and an error then gives that in place of the line's number.
        #[defaults(PackedStringArray::new())]
        fn define_from_string(world: World, text: GString, line_names: PackedStringArray) -> Result<()> {
            let defined = world.define_all(text.to_utf8_buffer().as_slice());
            defined.map_err(|error| name_lines(&error, &line_names).unwrap_or(error))
        }

        /// Like `define_from_string`, but logs nothing. `get_last_error_message` tells the cause of a failure.
        #[defaults(PackedStringArray::new())]
        fn try_define_from_string(world: World, text: GString, line_names: PackedStringArray) -> Result<Code> {
            code_only(define_from_string(world, text, line_names))
        }
    }
);

/// The core's message starts with `line N: `, or ends its cause with ` at line N column M` if the parser found the
/// mistake. That of a duplicate ends with the line of the first.
fn name_lines(error: &Error, names: &PackedStringArray) -> Option<Error> {
    let name = |line: &str| text::read(&names.get(line.parse::<usize>().ok()?.checked_sub(1)?)?).ok();
    let message = error.message();
    let message = message.strip_prefix("the definitions file is not valid: ").unwrap_or(message);
    let (line, cause) = match message.strip_prefix("line ") {
        Some(located) => located.split_once(": ")?,
        None => {
            let (cause, position) = message.rsplit_once(" at line ")?;
            (position.split_once(' ')?.0, cause)
        }
    };
    let duplicate =
        cause.rsplit_once("the one on line ").and_then(|(start, first)| Some(start.to_owned() + &name(first)?));
    Some(Error::new(error.kind(), format_args!("{}: {}", name(line)?, duplicate.as_deref().unwrap_or(cause))))
}
