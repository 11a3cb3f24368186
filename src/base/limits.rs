//! Every bound on input. Past one, a call fails with [`ErrorKind::Limit`](crate::ErrorKind::Limit).

/// UTF-8 bytes in an entity id, a flag key, or an id as written and as folded.
pub const NAME_BYTES: usize = 1024;

/// Entities, flags or definitions of one store in a world, and live handles of one kind. A key has 24 bits of index.
pub const NAMES: usize = 1 << 24;

/// UTF-8 bytes in a string flag, and code units in any other text that crosses the C ABI, saves and definitions apart.
pub const FLAG_STRING_BYTES: usize = 16 << 20;

/// Bytes in a save, written or read. It fits the 32-bit lengths of C# and Unreal arrays.
pub const SAVE_BYTES: usize = 2_000_000_000;

/// Levels of arrays and objects within a save section that this version does not know.
pub const SAVE_NESTING: usize = 64;

/// Bytes in the payload of one of the game's sections.
pub const SECTION_BYTES: usize = 256 << 20;

/// Bytes that any compact save may unpack to.
pub const UNPACKED_FREELY: usize = 4 << 20;

/// Further bytes that a compact save may unpack to, for each byte of its own. One that would need more is padded.
pub const UNPACKED_PER_BYTE: usize = 32;

/// Bytes in a slot's name, title, fields and thumbnail together.
pub const SLOT_HEADER_BYTES: usize = 16 << 20;

/// Slots that autosaves rotate through.
pub const AUTOSAVE_SLOTS: usize = 1000;

/// Saves and loads that wait or run in the background.
pub const BACKGROUND_TASKS: usize = 1024;

/// Bytes in a feed's message, written or read.
pub const MESSAGE_BYTES: usize = 512 << 20;

/// The exact length in bytes of a replica's answer.
pub const ANSWER_BYTES: usize = 26;

/// Changed values that a feed remembers. Nothing is refused past it: the feed sends its whole view again.
pub const FEED_BACKLOG: usize = 1 << 20;

/// Notes in a load's report. Nothing is refused past it, and the report's counts stay exact.
pub const REPORT_NOTES: usize = 1000;

/// Bytes in a definitions file.
pub const DEFINITIONS_BYTES: usize = 64 << 20;

/// The game's own fields on one definition, and columns in a table of definitions.
pub const DEFINITION_FIELDS: usize = 1024;

/// Mistakes that a check of definitions lists. It stops looking past them.
pub const DEFINITION_MISTAKES: usize = 1000;

/// Cells in an editor's table of a definitions file, the empty ones included.
pub const GRID_CELLS: usize = 1 << 23;

/// Items in an array that crosses the C ABI, such as the steps of a batch.
pub const ARRAY_ITEMS: usize = 1 << 24;

/// Changes that wait for delivery. The thread that a world is bound to may fill it twice over.
pub const EVENTS_HELD: usize = 2_000_000;

/// Generations of handlers that may write in answer to one change before [`HANDLER_CASCADE`] starts counting.
pub const FREE_GENERATIONS: usize = 4;

/// Changes that later generations of handlers may make in answer to one change.
pub const HANDLER_CASCADE: usize = 10_000;

/// Effective reads nested on one thread, through providers, combiners and bounds.
pub const PROVIDER_DEPTH: usize = 32;

/// Deliveries nested through handlers that save or capture. Nothing is refused past it: the save delivers nothing.
pub const NESTED_DELIVERIES: usize = 8;

/// Changes of other threads that one write delivers in an unbound world. Past it, those threads wait for their turn.
pub const OTHERS_EVENTS: u64 = 4096;

/// Units of time in a duration, a period, a day or one advance.
pub const TIME: u64 = 1_000_000_000_000;

/// Stacks of one effect on one entity.
pub const EFFECT_STACKS: u32 = 1 << 16;

/// Modifiers and adds in one effect's definition.
pub const EFFECT_ITEMS: usize = 1024;

/// Steps of one advance. A run of ticks that no bound interferes with takes a few, however long it is.
pub const ADVANCE_STEPS: u64 = 1 << 28;

/// Times that one write reads its bounds anew, because other code has meanwhile changed which ones it needs.
pub const REHEARSALS: usize = 64;

/// Former owners of one section that are known when they return. Past it the oldest is forgotten.
pub const FORMER_OWNERS: usize = 1024;

/// Worlds that have version words at one time. A binding remembers no value of a further one, and reads it as usual.
pub const VERSIONED_WORLDS: usize = 64;
