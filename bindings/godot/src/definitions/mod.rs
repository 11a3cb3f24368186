//! `TallyWorld`'s methods that register or check many definitions at once, and that list their ids for tools.

pub mod grid;
mod mistakes;

use tally::{IdChoice, Language};

use crate::convert::files;
use crate::convert::values::{choose, read_scope};
use crate::definitions::mistakes::Places;
use crate::prelude::*;

methods!(
    impl TallyWorld {
        /// Registers all that a definitions file holds, or on an error nothing. The file is JSON, CSV or TSV.
        #[quiet(try_define_from_file)]
        fn define_from_file(world: World, path: GString) -> Result<()> {
            let name = text::read(&path)?;
            if files::is_in_project(&name) {
                world.define_named(&name, files::contents(&path)?.as_slice())
            } else {
                world.define_file(files::on_disk(&path)?)
            }
        }

        /// `define_from_file`, for the text of a file that has this `name`. If code wrote the text, `entry_names` can
        /// hold an array of labels for each of its lists, and an error then gives a label in place of a line.
        #[defaults(GString::new(), VarDictionary::new())]
        #[quiet(try_define_from_string)]
        fn define_from_string(world: World, text: GString, name: SmolStr, entry_names: AnyDictionary) -> Result<()> {
            let file = text.to_utf8_buffer();
            let places = Places::new(&name, &entry_names)?;
            let Err(error) = world.define_named(&name, file.as_slice()) else { return Ok(()) };
            if entry_names.is_empty() {
                return Err(error);
            }
            let found = world.check_definitions(&name, file.as_slice())?;
            Err(found.first().map_or(error, |first| Error::new(first.kind, places.describe(first))))
        }

        /// Every mistake that would stop `define_from_string`. It registers and logs nothing. Each is a dictionary of
        /// `message`, the bare `cause`, `list`, `entry` (a position, or -1), `id`, `field`, `line`, and `earlier`,
        /// which is the position of a duplicate's first entry.
        #[defaults(GString::new(), VarDictionary::new())]
        fn check_definitions(
            world: World,
            text: GString,
            name: SmolStr,
            entry_names: AnyDictionary,
        ) -> Result<Array<VarDictionary>> {
            let places = Places::new(&name, &entry_names)?;
            places.write_all(&world.check_definitions(&name, text.to_utf8_buffer().as_slice())?)
        }

        /// `check_definitions` for a file. One that cannot be read has that one mistake.
        fn check_definitions_file(world: World, path: GString) -> Result<Array<VarDictionary>> {
            let found = match files::contents(&path) {
                Ok(file) => world.check_definitions(&text::read(&path)?, file.as_slice())?,
                Err(error) => vec![mistakes::of_unreadable_file(&error)],
            };
            Places::default().write_all(&found)
        }

        /// The ids that a picker can offer: all, or those of one store that hold each word of `search`. Each is a
        /// dictionary of `store`, `id`, `display_name` and `description`.
        #[defaults(StringName::default(), GString::new())]
        fn get_id_choices(world: World, store: Name, search: SmolStr) -> Result<Array<VarDictionary>> {
            describe_all(&world.id_choices(read_scope(&store)?, &search)?)
        }

        /// The source of a class with a constant for each id, in `"gdscript"`, `"csharp"` or `"cpp"`. An empty name
        /// stands for `Ids`.
        #[defaults(GString::new(), GString::from("gdscript"))]
        fn generate_constants(world: World, name: SmolStr, language: SmolStr) -> Result<GString> {
            let languages = [("gdscript", Language::GdScript), ("csharp", Language::CSharp), ("cpp", Language::Cpp)];
            let language = choose("languages", &languages, &language)?;
            text::write(&world.constants(language, &name)?)
        }
    }
);

described!(choice: IdChoice =>
    store,
    id = choice.id.as_str(),
    display_name = choice.display_name.as_str(),
    description = choice.description.as_str(),
);
