//! `TallyWorld`'s methods that register or check many definitions at once, and that list their ids for tools.

use godot::global::Error as Code;
use godot::prelude::*;
use tally::{Error, IdChoice, Language, Result, World};

use crate::ffi::methods;
use crate::mistakes::{self, Places};
use crate::names::Name;
use crate::outcome::{code_only, invalid};
use crate::values::read_scope;
use crate::world::TallyWorld;
use crate::{files, text};

methods!(
    impl TallyWorld {
        /// Registers all that a definitions file holds, or on an error nothing. The file is JSON, CSV or TSV.
        fn define_from_file(world: World, path: GString) -> Result<()> {
            let name = text::read(&path)?;
            if files::is_in_project(&name) {
                world.define_named(&name, files::contents(&path)?.as_slice())
            } else {
                world.define_file(files::on_disk(&path)?)
            }
        }

        /// Like `define_from_file`, but logs nothing. `get_last_error_message` tells the cause of a failure.
        fn try_define_from_file(world: World, path: GString) -> Result<Code> {
            code_only(define_from_file(world, path))
        }

        /// `define_from_file`, for the text of a file that has this `name`. If code wrote the text, `entry_names` can
        /// hold an array of labels for each of its lists, and an error then gives a label in place of a line.
        #[defaults(GString::new(), VarDictionary::new())]
        fn define_from_string(world: World, text: GString, name: GString, entry_names: AnyDictionary) -> Result<()> {
            let (file, name) = (text.to_utf8_buffer(), text::read(&name)?);
            let places = Places::new(&name, &entry_names)?;
            let Err(error) = world.define_named(&name, file.as_slice()) else { return Ok(()) };
            if entry_names.is_empty() {
                return Err(error);
            }
            let found = world.check_definitions(&name, file.as_slice())?;
            Err(found.first().map_or(error, |first| Error::new(first.kind, places.describe(first))))
        }

        /// Like `define_from_string`, but logs nothing.
        #[defaults(GString::new(), VarDictionary::new())]
        fn try_define_from_string(
            world: World,
            text: GString,
            name: GString,
            entry_names: AnyDictionary,
        ) -> Result<Code> {
            code_only(define_from_string(world, text, name, entry_names))
        }

        /// Every mistake that would stop `define_from_string`. It registers and logs nothing. Each is a dictionary of
        /// `message`, the bare `cause`, `list`, `entry` (a position, or -1), `id`, `field`, `line`, and `earlier`,
        /// which is the position of a duplicate's first entry.
        #[defaults(GString::new(), VarDictionary::new())]
        fn check_definitions(
            world: World,
            text: GString,
            name: GString,
            entry_names: AnyDictionary,
        ) -> Result<Array<VarDictionary>> {
            let name = text::read(&name)?;
            let places = Places::new(&name, &entry_names)?;
            Ok(places.write_all(&world.check_definitions(&name, text.to_utf8_buffer().as_slice())?))
        }

        /// `check_definitions` for a file. One that cannot be read has that one mistake.
        fn check_definitions_file(world: World, path: GString) -> Result<Array<VarDictionary>> {
            let found = match files::contents(&path) {
                Ok(file) => world.check_definitions(&text::read(&path)?, file.as_slice())?,
                Err(error) => vec![mistakes::of_unreadable_file(&error)],
            };
            Ok(Places::default().write_all(&found))
        }

        /// The ids that a picker can offer: all, or those of one store that hold each word of `search`. Each is a
        /// dictionary of `store`, `id`, `display_name` and `description`.
        #[defaults(StringName::default(), GString::new())]
        fn get_id_choices(world: World, store: Name, search: GString) -> Result<Array<VarDictionary>> {
            Ok(world.id_choices(read_scope(&store)?, &text::read(&search)?)?.iter().map(write_choice).collect())
        }

        /// The source of a class with a constant for each id, in `"gdscript"`, `"csharp"` or `"cpp"`. An empty name
        /// stands for `Ids`.
        #[defaults(GString::new(), GString::from("gdscript"))]
        fn generate_constants(world: World, name: GString, language: GString) -> Result<GString> {
            text::write(&world.constants(read_language(&text::read(&language)?)?, &text::read(&name)?)?)
        }
    }
);

fn write_choice(choice: &IdChoice) -> VarDictionary {
    vdict! {
        "store" => choice.store.to_string(),
        "id" => &text::for_display(&choice.id),
        "display_name" => &text::for_display(&choice.display_name),
        "description" => &text::for_display(&choice.description),
    }
}

fn read_language(given: &str) -> Result<Language> {
    match given {
        "gdscript" => Ok(Language::GdScript),
        "csharp" => Ok(Language::CSharp),
        "cpp" => Ok(Language::Cpp),
        _ => Err(invalid(format_args!("'{given}' is not one of the languages: gdscript, csharp, cpp"))),
    }
}
