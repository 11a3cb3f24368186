/* Tally: game state for Unity, Godot, Unreal and C++ engines. MIT licence.
 * Generated from src/ffi by `cargo xtask generate`; do not edit.
 *
 * Conventions
 * - Every function returns a status, TALLY_OK for success. A failure changes nothing; tally_error_get says why.
 * - Every function is safe from any thread. Handles and keys are checked; a pointer must be null or valid.
 * - Results go to the `out_` parameters. That of a write may be null, unless you could not go on without it, as with
 *   a task, an answer or what was taken. That of a read may not.
 * - Nothing that you pass is kept after the call, except a callback and its user data.
 * - A struct with a `size` field must have it set to the struct's sizeof. Its other fields default to zero.
 * - Text has a length and needs no NUL. Text that the library gives is UTF-8.
 * - A result with a `buffer` points into memory that lasts until tally_buffer_free.
 * - A callback runs with no lock held and may call anything, but must not throw or longjmp. Its `release`, if not
 *   null, is called exactly once: after its last running call, or at once if the call that passed it fails.
 */

#ifndef TALLY_H
#define TALLY_H

#include <stdint.h>
#include <string.h>

// Changes whenever a function or a struct does. Compare it with tally_abi_version before any other call.
#define TALLY_ABI_VERSION 2

#define TALLY_UTF8 0

// In the machine's byte order.
#define TALLY_UTF16 1

// An unset flag.
#define TALLY_VALUE_NONE 0

#define TALLY_VALUE_BOOL 1

#define TALLY_VALUE_INT 2

#define TALLY_VALUE_FLOAT 3

#define TALLY_VALUE_STRING 4

#define TALLY_CAUSE_SET 0

#define TALLY_CAUSE_ADD 1

#define TALLY_CAUSE_SPEND 2

#define TALLY_CAUSE_TRANSFER 3

// A slot, an entity, a store or the world was reset, or a flag was unset.
#define TALLY_CAUSE_RESET 4

// The entity was removed.
#define TALLY_CAUSE_REMOVE 5

#define TALLY_CAUSE_LOAD 6

#define TALLY_CAUSE_ROLLBACK 7

// An effect began, or gained a stack.
#define TALLY_CAUSE_APPLY 8

// An effect's time ran out.
#define TALLY_CAUSE_EXPIRE 9

// A call removed stacks of an effect.
#define TALLY_CAUSE_DISPEL 10

// Effects added to the value.
#define TALLY_CAUSE_TICK 11

// The base was brought within its bounds.
#define TALLY_CAUSE_SETTLE 12

// A replica took the server's value.
#define TALLY_CAUSE_REPLICATE 13

// Only ledger changes from below the filter's `threshold` to it or above, or back. Loads and removals never cross.
// A transaction or batch counts as one change for each slot, from its first old value to its last new one.
#define TALLY_FILTER_THRESHOLD 1

// One call for all the matching changes of a write, instead of one call each.
#define TALLY_FILTER_WHOLE_BATCH 2

// Observes one quantity or base of one entity, or one flag. The handler gets the value now, and whenever it differs
// for any reason, with what it was last told as the old value. An id that is not registered waits until it is.
// The subscription's handle is written before the first call.
#define TALLY_FILTER_OBSERVE 4

#define TALLY_HAS_MINIMUM 1

#define TALLY_HAS_MAXIMUM 2

#define TALLY_BATCH_GET 0

#define TALLY_BATCH_SET 1

#define TALLY_BATCH_ADD 2

#define TALLY_BATCH_SPEND 3

// The declared flags, set or not, with what each reads, in order of declaring.
#define TALLY_SELECT_DECLARED 1

// An exponential average in doubles.
#define TALLY_SMOOTHING_ACCURATE 0

// Integer division and floats, which reads low: a steady 100 per update settles at 3133, not 3200.
#define TALLY_SMOOTHING_CLASSIC 1

#define TALLY_BOUND_NONE 0

#define TALLY_BOUND_FIXED 1

// The effective value of another attribute of the same entity.
#define TALLY_BOUND_ATTRIBUTE 2

#define TALLY_HAS_DURATION 1

#define TALLY_HAS_PERIOD 2

#define TALLY_HAS_SCALE 4

#define TALLY_STEP_GET 0

#define TALLY_STEP_SET 1

#define TALLY_STEP_ADD 2

// Stops the list unless the whole amount can be paid.
#define TALLY_STEP_SPEND 3

// Stops the list unless the whole amount can move. It results in the payer's balance.
#define TALLY_STEP_TRANSFER 4

#define TALLY_STEP_RESET 5

#define TALLY_STEP_GET_FLAG 6

// TALLY_VALUE_NONE unsets.
#define TALLY_STEP_SET_FLAG 7

// Stops the list unless the flag has this kind and value. TALLY_VALUE_NONE requires it to be unset. An unset
// flag also passes for false, 0, 0.0 and "".
#define TALLY_STEP_REQUIRE_FLAG 8

#define TALLY_STEP_GET_BASE 9

#define TALLY_STEP_SET_BASE 10

#define TALLY_STEP_ADD_BASE 11

#define TALLY_STEP_RESET_BASE 12

// Like tally_attribute_add_base_single. The value is first rounded to a float.
#define TALLY_STEP_ADD_BASE_SINGLE 13

// Like the next two, it results in the stacks that the entity then has.
#define TALLY_STEP_APPLY_EFFECT 14

// Removes all its stacks.
#define TALLY_STEP_REMOVE_EFFECT 15

// Stops the list unless the entity has at least as many stacks as the value, an int. 0 requires it to have none.
#define TALLY_STEP_REQUIRE_EFFECT 16

// Stops the list unless the whole amount can be added to the quantity.
#define TALLY_STEP_GRANT 17

// Stops the list if the quantity is below the value.
#define TALLY_STEP_REQUIRE_AT_LEAST 18

// Stops the list if the quantity is above the value.
#define TALLY_STEP_REQUIRE_AT_MOST 19

// Only queues the changes, for code that must not run handlers, such as a job.
#define TALLY_APPLY_QUEUE_ONLY 1

// Gives the status and the results, but changes nothing and runs no handler.
#define TALLY_APPLY_TRY_ONLY 2

// What the save does not mention returns to its default.
#define TALLY_LOAD_REPLACE 0

// What the save does not mention stays.
#define TALLY_LOAD_MERGE 1

// Takes a save of a later game version, which a world that has a version otherwise refuses as TALLY_ERROR_NEWER_SAVE.
#define TALLY_LOAD_LATER_GAME 2

// Loads a file's or a slot's backup.
#define TALLY_LOAD_BACKUP 4

#define TALLY_NOTE_CLAMPED 0

#define TALLY_NOTE_RENAMED 1

#define TALLY_NOTE_SUPERSEDED 2

#define TALLY_NOTE_KEPT_ASIDE 3

// No section.
#define TALLY_PAYLOAD_NONE 0

#define TALLY_PAYLOAD_TEXT 1

#define TALLY_PAYLOAD_BYTES 2

// Bytes in an engine's own encoding of a value, such as a Godot Variant.
#define TALLY_PAYLOAD_ENCODED 3

// Before a save, a snapshot or a load, and when the owner leaves. Answer by calling tally_section_set.
#define TALLY_SECTION_CAPTURE 0

// Before anything changes, for a payload that the owner did not give itself. Fail to refuse it.
#define TALLY_SECTION_CHECK 1

// Take the payload or, with TALLY_PAYLOAD_NONE, return to defaults. Fail, having changed nothing, to refuse it.
#define TALLY_SECTION_RESTORE 2

// Its id is not registered, or it is a section that this version does not know.
#define TALLY_KEPT_UNREGISTERED 0

// The save also had it under a later name.
#define TALLY_KEPT_SUPERSEDED 1

// The section's owner refused it, or the flag's declared kind cannot hold it.
#define TALLY_KEPT_REFUSED 2

#define TALLY_SLOT_SOUND 0

// It cannot be read, it fails a check, or only its backup is left.
#define TALLY_SLOT_DAMAGED 1

// It needs a newer release of the game.
#define TALLY_SLOT_NEWER 2

#define TALLY_ANSWER_BYTES 26

// The scope's `store` or, with TALLY_STORE_WORLD, every store.
#define TALLY_SCOPE_STORE 0

// It also drops what was said of single entities.
#define TALLY_SCOPE_ALL_ENTITIES 1

// The entity in the scope's `name`. It need not exist yet.
#define TALLY_SCOPE_ENTITY 2

// It also drops what was said of prefixes.
#define TALLY_SCOPE_ALL_IDS 3

// The ids, flags and sections under the scope's `name`. "meta" covers itself and "meta.deaths", but not "metal".
// The longest prefix decides.
#define TALLY_SCOPE_PREFIX 4

// An attribute's detail is its effective value. Only with this does a look run the game's code.
#define TALLY_LOOK_EFFECTIVE 1

#define TALLY_LANGUAGE_CSHARP 0

#define TALLY_LANGUAGE_GDSCRIPT 1

#define TALLY_LANGUAGE_CPP 2

// The version word that holds the token of a turn: see tally_call and tally_written.
#define TALLY_WORD_TURN 0

// The version word that outdates all that was remembered.
#define TALLY_WORD_EVERYTHING 16

// The version word that outdates every tally_plan.
#define TALLY_WORD_PLANS 17

// A quantity or attribute can be remembered if the low 24 bits of its key, its column, are below this.
#define TALLY_REMEMBERED_COLUMNS 256

// The bits of a stamp that hold a TALLY_VALUE_ constant.
#define TALLY_STAMP_KIND 7

// The thread has no turn yet, and takes one if changes wait, as with tally_world_dispatch.
#define TALLY_PULL_DISPATCH 1

// Added to a verb or a kind: the caller can call a handler from a tally_brief, because it has the names.
#define TALLY_WRITE_BRIEFS 65536

// A spend or transfer was declined, or a flag already had the value.
#define TALLY_WRITTEN_NOTHING 0

#define TALLY_WRITTEN_DONE 1

// Nothing was written, because a bound is another attribute. The old and new bits of `change` are the keys of the
// minimum's and the maximum's, or 0. Read their effective values, and go on with tally_world_write_within.
#define TALLY_WRITTEN_NEEDS_BOUNDS 2

// A provider has returned. It has to be reported only if it made a call that may ask providers.
#define TALLY_REPORT_PROVIDED 0

// A provider failed for `cause`, which is logged. Drop what it gave, and go on.
#define TALLY_REPORT_PROVIDER_FAILED 1

// `value` is what the combiner gave or, with no modifiers, the base. It comes back clamped.
#define TALLY_REPORT_COMBINED 2

#define TALLY_REPORT_COMBINER_FAILED 3

// There are modifiers but no combiner.
#define TALLY_REPORT_NO_COMBINER 4

// TALLY_OK or a TALLY_ERROR_ code.
typedef int32_t tally_status;

// Invalid text is an error; it is never replaced, or cut at a NUL.
typedef struct tally_text {
    // May be null if the length is 0.
    const char *data;
    // In code units: bytes for UTF-8, pairs of bytes for UTF-16.
    uint32_t length;
    // TALLY_UTF8 or TALLY_UTF16.
    uint32_t encoding;
} tally_text;

typedef struct tally_error {
    tally_status status;
    // The position, from 0, of the step that stopped a batch or a list of steps; otherwise -1.
    int32_t step;
    // Ends in a NUL, and lasts until this thread's next failure.
    struct tally_text message;
} tally_error;

// Memory that the library lends until tally_buffer_free.
typedef uint64_t tally_buffer;

typedef struct tally_string {
    tally_buffer buffer;
    // Ends in a NUL, which the length leaves out.
    struct tally_text text;
} tally_string;

// Receives what no caller can be told, such as a failed handler or provider. The message ends in a NUL.
typedef void (*tally_log_fn)(void *user, const struct tally_text *message);

// Frees a callback's user data. It may run on any thread.
typedef void (*tally_release_fn)(void *user);

// Groups the worlds whose callbacks live in one piece of unloadable code.
typedef uint64_t tally_host;

// The stores, with one lock, one change queue and one save.
typedef uint64_t tally_world;

// One store, or with TALLY_STORE_WORLD all of them.
typedef uint32_t tally_store;

// A resolved name, valid in one world. It outlives loads, rollbacks and resets.
typedef uint64_t tally_key;

// An entity, id or flag: by key or, where that is 0, by name. With no key and a null name it points at nothing.
typedef struct tally_ref {
    tally_key key;
    struct tally_text name;
} tally_ref;

// What a subscription covers. A part that is left zero does not narrow it.
typedef struct tally_filter {
    uint32_t size;
    // TALLY_STORE_WORLD subscribes to reloaded notices. Consumption has no changes.
    tally_store store;
    // TALLY_FILTER_ bits.
    uint32_t options;
    // One quantity, flag, attribute or effect.
    struct tally_ref item;
    // Instead of `item`: `rep.faction` covers itself and `rep.faction.guild`, but not `rep.factions`.
    struct tally_text prefix;
    struct tally_ref entity;
    int64_t threshold;
} tally_filter;

// A name as the world spells it.
typedef struct tally_named {
    // 0 for an entity or flag whose key was never asked for.
    tally_key key;
    // Stands for this name in this world and is never reused, so a binding can cache its string under it. Its low
    // 24 bits differ between live names of one kind. It is 0 for an entity that the world does not hold.
    uint64_t tag;
    struct tally_text name;
} tally_named;

// Only the field that `kind` names counts.
typedef struct tally_value {
    // A TALLY_VALUE_ constant.
    uint32_t kind;
    // An int, or a bool as 0 or not 0.
    int64_t integer;
    double number;
    struct tally_text text;
} tally_value;

// One value that moved. A reloaded notice has only a cause, and the store that was replaced.
typedef struct tally_change {
    tally_store store;
    // A TALLY_CAUSE_ constant.
    uint32_t cause;
    // 1 if a number rose, -1 if it fell, otherwise 0.
    int32_t direction;
    // Empty for a flag.
    struct tally_named entity;
    // The quantity, flag, attribute or effect. An effect's values are its stacks.
    struct tally_named item;
    struct tally_value old_value;
    struct tally_value new_value;
} tally_change;

// The changes last only for the call. A status other than TALLY_OK is logged, and stops nothing.
typedef tally_status (*tally_change_fn)(void *user, const struct tally_change *changes, uint32_t count);

typedef uint64_t tally_subscription;

// One of the game's own facts about a slot or a definition, such as the time played or an item's weight.
typedef struct tally_field {
    struct tally_text name;
    struct tally_value value;
} tally_field;

typedef struct tally_quantity_definition {
    uint32_t size;
    // TALLY_HAS_ bits. A bound counts only with its bit.
    uint32_t bounds;
    // The id.
    struct tally_text name;
    // What an untouched slot reads.
    int64_t initial;
    int64_t minimum;
    int64_t maximum;
    struct tally_text display_name;
    struct tally_text description;
    struct tally_text category;
    struct tally_text icon;
    // What older saves call it. Where a save has several, the first listed wins.
    const struct tally_text *former_ids;
    uint32_t former_id_count;
    // The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    const struct tally_field *fields;
    uint32_t field_count;
} tally_quantity_definition;

// A row of a list. Each list says which parts it fills.
typedef struct tally_entry {
    struct tally_named entity;
    // The quantity, flag, resource, attribute or effect.
    struct tally_named item;
    struct tally_value value;
} tally_entry;

typedef struct tally_list {
    tally_buffer buffer;
    const struct tally_entry *entries;
    uint32_t count;
} tally_list;

typedef struct tally_flag_definition {
    uint32_t size;
    // The flag's key.
    struct tally_text name;
    // What it reads while it is unset. The flag keeps this value's kind.
    struct tally_value default_value;
    struct tally_text description;
    // What older saves call it. Where a save has several, the first listed wins.
    const struct tally_text *former_keys;
    uint32_t former_key_count;
    // The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    const struct tally_field *fields;
    uint32_t field_count;
} tally_flag_definition;

typedef struct tally_resource_definition {
    uint32_t size;
    // The id.
    struct tally_text name;
    // What older saves call it. Where a save has several, the first listed wins.
    const struct tally_text *former_ids;
    uint32_t former_id_count;
    // The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    const struct tally_field *fields;
    uint32_t field_count;
} tally_resource_definition;

typedef struct tally_consumption_settings {
    uint32_t size;
    // A TALLY_SMOOTHING_ constant.
    uint32_t rule;
    // 0 means 262144.
    uint32_t ticks_per_day;
    // 0 means 32.
    uint32_t updates_per_day;
    // The share of the distance to the latest rate that one update covers. 0 means 0.3.
    double blend;
} tally_consumption_settings;

// All the state of one resource.
typedef struct tally_counter {
    // What was added since the last update.
    int64_t accumulator;
    // The consumption per day, before rounding.
    double smoothed;
    // Not 0 once the resource has had its first update.
    uint32_t started;
} tally_counter;

typedef struct tally_bound {
    // A TALLY_BOUND_ constant.
    uint32_t kind;
    double value;
    // It may be registered later.
    struct tally_text attribute;
} tally_bound;

typedef struct tally_attribute_definition {
    uint32_t size;
    // The id.
    struct tally_text name;
    // The base of an entity that has not set one.
    double default_base;
    struct tally_bound minimum;
    struct tally_bound maximum;
    struct tally_text display_name;
    struct tally_text description;
    // What older saves call it. Where a save has several, the first listed wins.
    const struct tally_text *former_ids;
    uint32_t former_id_count;
    // The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    const struct tally_field *fields;
    uint32_t field_count;
} tally_attribute_definition;

// Tally gives none of these fields a meaning: the game's combiner does.
typedef struct tally_modifier {
    double value;
    int32_t kind;
    int32_t order;
    struct tally_text source;
    // Carried through to the combiner, for a binding or game to find its own record of the modifier.
    uint64_t tag;
} tally_modifier;

// How an effective value came about.
typedef struct tally_explanation {
    tally_buffer buffer;
    double base_value;
    const struct tally_modifier *modifiers;
    uint32_t modifier_count;
    // The providers that failed, whose modifiers were dropped.
    uint32_t failed_providers;
    double combined;
    // TALLY_HAS_ bits.
    uint32_t bounds;
    double minimum;
    double maximum;
    // `combined`, clamped.
    double value;
} tally_explanation;

// What providers and combiners are asked about. It lasts only for the call.
typedef struct tally_query {
    // The entity being read, which may be a descendant of the one that a provider is attached to.
    struct tally_named entity;
    struct tally_named attribute;
    // As stored, before any bound.
    double base_value;
} tally_query;

// Gives its modifiers through tally_attribute_contribute. With a status other than TALLY_OK it is logged, and all
// that it gave is dropped. It runs on the thread that reads, so possibly on several at once.
typedef tally_status (*tally_provider_fn)(void *user, const struct tally_query *query);

typedef uint64_t tally_provider;

// Called only when there are modifiers. With a status other than TALLY_OK, the read fails.
typedef tally_status (*tally_combiner_fn)(void *user,
                                          const struct tally_query *query,
                                          const struct tally_modifier *modifiers,
                                          uint32_t count,
                                          double *out_value);

// What each stack gives the combiner.
typedef struct tally_effect_modifier {
    struct tally_text attribute;
    double value;
    int32_t kind;
    int32_t order;
} tally_effect_modifier;

// What each stack adds at each tick.
typedef struct tally_effect_add {
    // TALLY_STORE_LEDGER or TALLY_STORE_ATTRIBUTES.
    tally_store store;
    // The quantity or attribute.
    struct tally_text name;
    // An int for a quantity, and a float for an attribute.
    struct tally_value amount;
} tally_effect_add;

typedef struct tally_effect_definition {
    uint32_t size;
    // The id.
    struct tally_text name;
    // TALLY_HAS_DURATION and TALLY_HAS_PERIOD.
    uint32_t options;
    // With none, it lasts until it is removed.
    double duration;
    // The time between its ticks.
    double period;
    // 0 stands for 1.
    uint32_t max_stacks;
    const struct tally_effect_modifier *modifiers;
    uint32_t modifier_count;
    const struct tally_effect_add *adds;
    uint32_t add_count;
    struct tally_text display_name;
    struct tally_text description;
    // What older saves call it. Where a save has several, the first listed wins.
    const struct tally_text *former_ids;
    uint32_t former_id_count;
    // The game's own. Reading a definition back leaves them out: see tally_world_get_fields.
    const struct tally_field *fields;
    uint32_t field_count;
} tally_effect_definition;

// What sets one application of an effect apart from another.
typedef struct tally_application {
    uint32_t size;
    // TALLY_HAS_DURATION and TALLY_HAS_SCALE.
    uint32_t options;
    // Whatever gave it, such as an item's id. It may be empty.
    struct tally_text source;
    // Multiplies this stack's modifiers and adds.
    double scale;
    // In place of the definition's.
    double duration;
} tally_application;

// One entity's stacks of one effect. All is 0 if it has none.
typedef struct tally_effect_status {
    uint32_t stacks;
    // Infinity if it lasts until it is removed.
    double remaining;
    // Infinity if it has no period.
    double until_tick;
} tally_effect_status;

typedef struct tally_active_effect {
    struct tally_named entity;
    struct tally_named effect;
    struct tally_effect_status status;
    // Of the newest stack.
    struct tally_text source;
    // Of the newest stack.
    double scale;
} tally_active_effect;

typedef struct tally_active_effects {
    tally_buffer buffer;
    const struct tally_active_effect *effects;
    uint32_t count;
} tally_active_effects;

typedef struct tally_step {
    // A TALLY_STEP_ constant.
    uint32_t verb;
    // Not for flags.
    struct tally_ref entity;
    // The quantity, flag, attribute or effect.
    struct tally_ref item;
    // Only for a transfer.
    struct tally_ref payee;
    // An int for the ledger, a float for a base, and any kind for a flag.
    struct tally_value value;
    // Only to apply an effect, and then it may be null.
    const struct tally_application *application;
} tally_step;

typedef struct tally_note {
    // A TALLY_NOTE_ constant.
    uint32_t kind;
    // TALLY_STORE_WORLD for an unknown section.
    tally_store store;
    // The id, flag key, entity or section, as the save has it.
    struct tally_text name;
    uint64_t count;
    struct tally_text message;
} tally_note;

// What a load did. The counts are of entries; `loaded` includes those that were clamped or renamed.
typedef struct tally_report {
    tally_buffer buffer;
    // The game version that the save records; 0 for a section alone.
    int64_t game_version;
    uint64_t loaded;
    uint64_t clamped;
    uint64_t renamed;
    // Kept aside, since the save also has them under a later name.
    uint64_t superseded;
    // Unknown sections count as one each.
    uint64_t kept_aside;
    const struct tally_note *notes;
    uint32_t note_count;
} tally_report;

// What a save says about itself.
typedef struct tally_save_info {
    int64_t format_version;
    int64_t game_version;
} tally_save_info;

typedef uint64_t tally_snapshot;

typedef struct tally_payload {
    // A TALLY_PAYLOAD_ constant.
    uint32_t kind;
    // Bytes go as TALLY_UTF8, and are not checked.
    struct tally_text data;
} tally_payload;

// One of the game's sections or, with another store than TALLY_STORE_SECTIONS, that store's own JSON.
typedef struct tally_part {
    tally_store store;
    // Empty for a store's JSON. That of TALLY_STORE_SECTIONS carries the payloads that owners refused.
    struct tally_text name;
    struct tally_payload payload;
} tally_part;

typedef struct tally_parts {
    tally_buffer buffer;
    const struct tally_part *parts;
    uint32_t count;
} tally_parts;

// A section's owner. `request` is a TALLY_SECTION_ constant. It runs on the thread that saves, loads or resets.
typedef tally_status (*tally_section_fn)(void *user, uint32_t request, const struct tally_payload *payload);

typedef struct tally_kept {
    // TALLY_STORE_WORLD for a section that this version does not know.
    tally_store store;
    // A TALLY_KEPT_ constant.
    uint32_t reason;
    // Empty outside the ledger, attributes and effects.
    struct tally_text entity;
    // The folded id, the flag's key or the section's name.
    struct tally_text name;
    // A consumption counter, an effect and an unknown section are JSON, as a string. A refused section has none.
    struct tally_value value;
    // What a section's owner refused.
    struct tally_payload payload;
} tally_kept;

typedef struct tally_kept_list {
    tally_buffer buffer;
    const struct tally_kept *entries;
    uint32_t count;
} tally_kept_list;

typedef struct tally_slot_header {
    uint32_t size;
    // Above 0, the save goes to one of NAME-1 to NAME-rotation: a free one, or the oldest. It is 0 in a list.
    uint32_t rotation;
    struct tally_text title;
    // Milliseconds since 1970 began, in UTC. A save takes 0 for the present time.
    int64_t saved_at;
    // They come back sorted by name.
    const struct tally_field *fields;
    uint32_t field_count;
    // The bytes of an image, as TALLY_UTF8, in whatever encoding the game chooses.
    struct tally_text thumbnail;
} tally_slot_header;

typedef struct tally_slot {
    struct tally_text name;
    struct tally_text path;
    // A TALLY_SLOT_ constant.
    uint32_t condition;
    // Whether there is a backup that passes its checks.
    uint32_t backup_loads;
    // Why it is not sound.
    struct tally_text problem;
    int64_t game_version;
    // The size of its file.
    uint64_t bytes;
    // The backup's, where the slot's own cannot be read.
    struct tally_slot_header header;
} tally_slot;

typedef struct tally_slots {
    tally_buffer buffer;
    const struct tally_slot *slots;
    uint32_t count;
} tally_slots;

// A save or a load in the background.
typedef uint64_t tally_task;

// The side that lacks the value has TALLY_VALUE_NONE.
typedef struct tally_difference {
    tally_store store;
    struct tally_text entity;
    // Folded, as a save has it.
    struct tally_text item;
    // Empty for a plain value. Otherwise it names a part, such as "accumulator" or "remaining".
    struct tally_text field;
    struct tally_value old_value;
    struct tally_value new_value;
    // All of the above as one line.
    struct tally_text text;
} tally_difference;

typedef struct tally_diff {
    tally_buffer buffer;
    // By store, entity, item and field.
    const struct tally_difference *differences;
    uint32_t count;
    // Listed or not.
    uint64_t total;
} tally_diff;

// The messages for one client. It ends with its world.
typedef uint64_t tally_feed;

// What to show or hide. A value is sent only if its store, its entity and its id are all shown.
typedef struct tally_scope {
    // A TALLY_SCOPE_ constant.
    uint32_t kind;
    tally_store store;
    struct tally_ref name;
} tally_scope;

// Makes a world follow one feed. It ends with its world.
typedef uint64_t tally_replica;

// All of it goes back to the server.
typedef struct tally_answer {
    uint8_t bytes[26];
} tally_answer;

// Records a world's changes for a live view.
typedef uint64_t tally_inspector;

typedef struct tally_look {
    uint32_t size;
    // TALLY_STORE_WORLD for all of them.
    tally_store store;
    // Each word must be in the entity or in the id, in any case.
    struct tally_text search;
    // The most rows of each store, and the most recent changes. 0 stands for 200.
    uint32_t limit;
    // TALLY_LOOK_ bits.
    uint32_t options;
    // On any clock. The changes since the last look are dated with it.
    double time;
} tally_look;

typedef struct tally_row {
    tally_store store;
    // A TALLY_VALUE_ constant.
    uint32_t kind;
    // 0 for a value that only reads its default.
    uint32_t is_stored;
    // 0 where `text` is not all of the value.
    uint32_t is_editable;
    struct tally_text entity;
    struct tally_text item;
    // The entity and the item, for display.
    struct tally_text label;
    // The value, as it can be typed back.
    struct tally_text text;
    struct tally_text detail;
} tally_row;

// The latest change of one value for one cause. A load, rollback or reset has no item.
typedef struct tally_recent {
    tally_store store;
    struct tally_text entity;
    struct tally_text item;
    struct tally_text label;
    struct tally_text old_text;
    struct tally_text new_text;
    // Empty in a store that has no events.
    struct tally_text cause;
    // How many such changes it stands for.
    uint64_t count;
    double time;
} tally_recent;

typedef struct tally_view {
    tally_buffer buffer;
    // By store, entity and item.
    const struct tally_row *rows;
    uint32_t row_count;
    // Newest first.
    const struct tally_recent *recent;
    uint32_t recent_count;
    // The rows that match, given or not.
    uint64_t total;
} tally_view;

typedef struct tally_choice {
    tally_store store;
    struct tally_text name;
    struct tally_text display_name;
    struct tally_text description;
} tally_choice;

typedef struct tally_choices {
    tally_buffer buffer;
    const struct tally_choice *choices;
    uint32_t count;
} tally_choices;

// A flag's value or the address of an entity's row, in the caller's memory. It starts as zeros, is aligned to 8 bytes,
// and only Tally writes it.
//
// Load `stamp`, then `bits`, then the column of a row, then the name's word and TALLY_WORD_EVERYTHING, each atomically
// and in that order. That gives the present value unless one of the two words is above the stamp.
typedef struct tally_memo {
    uint64_t stamp;
    // Those of an int64_t or a double, or 0 or 1. For a string they mean nothing. A row is an array of
    // 64-bit values by column. It may be read at any time, up to TALLY_REMEMBERED_COLUMNS.
    uint64_t bits;
} tally_memo;

typedef struct tally_reading {
    struct tally_memo value;
    // Of the entity or the flag, or 0 if the world does not hold its name. It serves as a key until the name is freed.
    uint64_t tag;
    // The position of the name's version word. It never changes for a name and store.
    uint32_t word;
} tally_reading;

// One call of a subscription's handler. Afterwards, swap TALLY_WORD_TURN from `token` to 0 with an atomic
// compare-and-exchange, which ends the turn. If that fails, or the token is 0, call tally_world_pull.
typedef struct tally_call {
    // 0 if the turn is over.
    tally_subscription subscription;
    uint64_t token;
    // They last until this thread next pulls, from any world.
    const struct tally_change *changes;
    uint32_t count;
} tally_call;

// A change to a value that the caller has just named.
typedef struct tally_brief {
    uint64_t old_bits;
    // TALLY_VALUE_ constants.
    uint8_t old_kind;
    uint8_t new_kind;
    // A TALLY_CAUSE_ constant.
    uint8_t cause;
    uint64_t new_bits;
} tally_brief;

// What a write did, and what the caller must do next. Fields that do not apply are left as they were.
typedef struct tally_written {
    // A TALLY_WRITTEN_ constant.
    uint32_t outcome;
    // If not 0, the caller makes the calls that follow, and then ends its turn as tally_call says.
    uint8_t has_turn;
    // How many calls to make, and how many of those for `change`. The rest are for the change of a transfer's payee.
    uint8_t call_count;
    uint8_t first_count;
    // After a set, add or reset: the bits of the value. After a flag's memo was filled: its stamp, without the kind.
    uint64_t bits;
    uint64_t token;
    struct tally_brief change;
    // Who is called first. Make call `n` after it only if you can swap the turn word from `token` to `token + 1`, which
    // is then your token. Word TALLY_WORD_TURN + n has its subscription. Otherwise go on with tally_world_pull.
    tally_subscription subscription;
} tally_written;

// What the write of a flag may need besides. Only the fields that apply are read.
typedef struct tally_flag_write {
    // If not null, it takes the value if that changes.
    struct tally_memo *memo;
    // The stamp of the string that the caller remembers for the flag, or 0. A brief never holds a string, so a change
    // from one is given as a brief only if this is current.
    uint64_t text_stamp;
    // The value, if it is a string.
    struct tally_text text;
} tally_flag_write;

// A provider to ask, or one modifier of an effect.
typedef struct tally_source {
    // The provider's user data, or null for a modifier.
    void *provider;
    // The low 24 bits of the key of the attribute that the modifier is for.
    uint32_t column;
    struct tally_modifier modifier;
} tally_source;

// What an effective read is to do. No user data in it is released before its buffer is freed.
typedef struct tally_plan {
    tally_buffer buffer;
    struct tally_query query;
    // The sources and the combiner serve all the attributes, until the version word at `word`, TALLY_WORD_PLANS
    // or TALLY_WORD_EVERYTHING is above this. The bounds serve all entities, until the last of those is.
    uint64_t stamp;
    uint32_t word;
    uint32_t source_count;
    // In the order of asking.
    const struct tally_source *sources;
    // The combiner's user data, or null if there is no combiner or no source.
    void *combiner;
    // The attributes whose effective values are the bounds, or 0. Read them after combining.
    tally_key minimum_attribute;
    tally_key maximum_attribute;
    // TALLY_HAS_ bits, for the bounds that are numbers.
    uint32_t bounds;
    double minimum;
    double maximum;
} tally_plan;

typedef struct tally_mistake {
    // The top-level field of a JSON file, such as "quantities". Empty if the mistake is in none.
    struct tally_text list;
    // The entry's position in that list, from 0, or -1.
    int32_t entry;
    // The entry's id or key, if it has one.
    struct tally_text name;
    // As JSON spells it: "max", "formerIds", "fields.weight". Empty if the entry as a whole is at fault.
    struct tally_text field;
    // From 1, or 0 if it is not known. In a table it is the row.
    uint32_t line;
    // What is wrong, with no position in it.
    struct tally_text cause;
    // The cause with its line or, in a table, its row, column and text.
    struct tally_text message;
} tally_mistake;

typedef struct tally_mistakes {
    tally_buffer buffer;
    const struct tally_mistake *mistakes;
    uint32_t count;
} tally_mistakes;

typedef struct tally_lent_value {
    // 0 unless the value is a string.
    tally_buffer buffer;
    struct tally_value value;
} tally_lent_value;

#define TALLY_OK 0

#define TALLY_ERROR_INVALID_ARGUMENT 1

// A null, stale or wrong-kind handle.
#define TALLY_ERROR_INVALID_HANDLE 2

// A null key, or one of another world, of another kind or of a removed entity.
#define TALLY_ERROR_INVALID_KEY 3

#define TALLY_ERROR_INVALID_TEXT 4

#define TALLY_ERROR_UNKNOWN_ID 5

#define TALLY_ERROR_INVALID_DEFINITION 6

// A spend, transfer or precondition stopped a batch or a list of steps.
#define TALLY_ERROR_DECLINED 7

#define TALLY_ERROR_LIMIT 8

#define TALLY_ERROR_CYCLE 9

#define TALLY_ERROR_NO_COMBINER 10

#define TALLY_ERROR_CALLBACK_FAILED 11

#define TALLY_ERROR_DAMAGED_SAVE 12

#define TALLY_ERROR_NEWER_SAVE 13

#define TALLY_ERROR_FILE_NOT_FOUND 14

#define TALLY_ERROR_IO 15

// The file already holds a later save, or the world a later load.
#define TALLY_ERROR_SUPERSEDED 16

#define TALLY_ERROR_SHORT_BUFFER 17

// A fault in Tally itself.
#define TALLY_ERROR_PANIC 18

// A write to a world that is a replica.
#define TALLY_ERROR_READ_ONLY 19

// A message or an answer that is cut, damaged or for another feed.
#define TALLY_ERROR_BAD_MESSAGE 20

// A server and its replica define an id differently.
#define TALLY_ERROR_MISMATCH 21

#define TALLY_STORE_WORLD 0

#define TALLY_STORE_LEDGER 1

#define TALLY_STORE_FLAGS 2

#define TALLY_STORE_CONSUMPTION 3

#define TALLY_STORE_ATTRIBUTES 4

// The game's own.
#define TALLY_STORE_SECTIONS 5

#define TALLY_STORE_EFFECTS 6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The TALLY_ABI_VERSION that the library was built with.
tally_status tally_abi_version(uint32_t *out_version);

// The calling thread's last failure, or TALLY_OK and an empty message if it has had none.
tally_status tally_error_get(struct tally_error *out_error);

// For a callback that is about to return a failure: gives the cause that Tally reports.
tally_status tally_error_set(const struct tally_text *message);

// Frees a result. Buffers do not depend on their world, and outlive it.
tally_status tally_buffer_free(tally_buffer buffer);

// The form in which quantity, resource, attribute and effect ids are compared and saved: trimmed and case-folded.
tally_status tally_id_fold(const struct tally_text *name, struct tally_string *out_folded);

// Makes a host. Its worlds send their log to `on_log`, and can all be shut down before its code is unloaded.
tally_status tally_host_create(tally_log_fn on_log, void *user, tally_release_fn release, tally_host *out_host);

// Destroys the host and its worlds, and waits for their running callbacks. Afterwards nothing calls the host's code.
// It is an error from within a callback.
tally_status tally_host_shutdown(tally_host host);

// Makes an empty world. With 0 for the host it logs to standard error.
tally_status tally_world_create(tally_host host, tally_world *out_world);

// Never waits, and may be called from a callback.
tally_status tally_world_destroy(tally_world world);

// Clears one store or, for a new game, the world. Definitions, subscriptions, providers and keys stay.
tally_status tally_world_reset(tally_world world, tally_store store);

// Resets the world for a new game plus, except for the ids, flags and sections under these prefixes. "meta" keeps
// itself and "meta.deaths", but not "metal".
tally_status tally_world_reset_keeping(tally_world world, const struct tally_text *prefixes, uint32_t count);

// The entity's key, which lasts until the entity is removed. It stores no value.
tally_status tally_entity_key(tally_world world, const struct tally_text *name, tally_key *out_key);

tally_status tally_entity_name(tally_world world, tally_key entity, struct tally_string *out_name);

// Makes all the entity's quantities and attributes untouched, and ends its effects. Its key, providers and parent stay.
tally_status tally_entity_reset(tally_world world, const struct tally_ref *entity);

// Resets the entity, detaches its providers, combiner, parent and children, and ends its key for good.
tally_status tally_entity_remove(tally_world world, const struct tally_ref *entity);

// Calls `on_change` for each later change that passes the filter.
tally_status tally_world_subscribe(tally_world world,
                                   const struct tally_filter *filter,
                                   tally_change_fn on_change,
                                   void *user,
                                   tally_release_fn release,
                                   tally_subscription *out_subscription);

// Never waits. A call that is running on another thread finishes, and the release function follows it.
tally_status tally_world_unsubscribe(tally_world world, tally_subscription subscription);

// From now on only the calling thread runs handlers. Other threads' changes wait until it writes or dispatches.
tally_status tally_world_bind_thread(tally_world world);

// Lets every thread deliver again.
tally_status tally_world_unbind_thread(tally_world world);

// Delivers the changes that are waiting. In a bound world, only its thread may call this.
tally_status tally_world_dispatch(tally_world world);

// Registers a quantity, or replaces its definition. New bounds apply from the next write.
tally_status tally_ledger_define(tally_world world,
                                 const struct tally_quantity_definition *definition,
                                 tally_key *out_key);

// A registered quantity's key.
tally_status tally_ledger_key(tally_world world, const struct tally_text *name, tally_key *out_key);

// Like tally_ledger_key, but an unregistered id gives the key 0 and no error.
tally_status tally_ledger_find(tally_world world, const struct tally_ref *quantity, tally_key *out_key);

// Reads a definition back. Its text lasts until `out_buffer` is freed.
tally_status tally_ledger_describe(tally_world world,
                                   const struct tally_ref *quantity,
                                   struct tally_quantity_definition *out_definition,
                                   tally_buffer *out_buffer);

// Lists, in `item` and in registration order, the quantities of a category or, with null, all of them.
tally_status tally_ledger_registered(tally_world world, const struct tally_text *category, struct tally_list *out_list);

// An untouched slot reads its initial value, and reading stores nothing.
tally_status tally_ledger_get(tally_world world,
                              const struct tally_ref *entity,
                              const struct tally_ref *quantity,
                              int64_t *out_value);

// Like tally_ledger_get, but an unregistered id is no error: it gives 0 in both results.
tally_status tally_ledger_try_get(tally_world world,
                                  const struct tally_ref *entity,
                                  const struct tally_ref *quantity,
                                  int64_t *out_value,
                                  uint32_t *out_found);

// Gives the value after clamping. It touches the slot even if the value stays.
tally_status tally_ledger_set(tally_world world,
                              const struct tally_ref *entity,
                              const struct tally_ref *quantity,
                              int64_t value,
                              int64_t *out_value);

// Gives the value after saturating and clamping.
tally_status tally_ledger_add(tally_world world,
                              const struct tally_ref *entity,
                              const struct tally_ref *quantity,
                              int64_t delta,
                              int64_t *out_value);

// Takes the whole amount or nothing, and gives 1 or 0 for which. `out_spent` may not be null.
tally_status tally_ledger_try_spend(tally_world world,
                                    const struct tally_ref *entity,
                                    const struct tally_ref *quantity,
                                    int64_t amount,
                                    uint32_t *out_spent);

// Moves the whole amount or nothing, and gives 1 or 0 for which. `out_moved` may not be null.
tally_status tally_ledger_transfer(tally_world world,
                                   const struct tally_ref *payer,
                                   const struct tally_ref *payee,
                                   const struct tally_ref *quantity,
                                   int64_t amount,
                                   uint32_t *out_moved);

// Makes a slot untouched, and gives the initial value that it now reads.
tally_status tally_ledger_reset(tally_world world,
                                const struct tally_ref *entity,
                                const struct tally_ref *quantity,
                                int64_t *out_value);

// Lists the touched values of one entity or, with null, of all: by entity name, then in registration order.
tally_status tally_ledger_touched(tally_world world, const struct tally_ref *entity, struct tally_list *out_list);

// Lists, in `entity` and by name, the entities that have any touched values.
tally_status tally_ledger_entities(tally_world world, struct tally_list *out_list);

// Lists one quantity, touched or not, for each entity of tally_ledger_entities.
tally_status tally_ledger_column(tally_world world, const struct tally_ref *quantity, struct tally_list *out_list);

// Applies a TALLY_BATCH_ verb to `count` slots in turn, under one lock, whole or not at all.
//
// `out_values` takes each slot's new value, and means nothing after a failure. For a write it may be null, or
// `amounts` itself. TALLY_BATCH_GET ignores `amounts`.
tally_status tally_ledger_batch(tally_world world,
                                uint32_t verb,
                                const tally_key *entities,
                                const tally_key *quantities,
                                const int64_t *amounts,
                                int64_t *out_values,
                                uint32_t count);

// The flag's key, whether or not it is set. It lasts as long as the world.
tally_status tally_flag_key(tally_world world, const struct tally_text *name, tally_key *out_key);

// A flag that is not set gives its declared default, or else TALLY_VALUE_NONE.
//
// A string is copied into `room`, with a NUL after it, so `capacity` must exceed its length. With a null `room` and
// no capacity, only its kind and length are given.
tally_status tally_flag_get(tally_world world,
                            const struct tally_ref *flag,
                            struct tally_value *out_value,
                            char *room,
                            uint32_t capacity);

// Gives 1 if that changed what is stored. TALLY_VALUE_NONE unsets. Only a declared flag keeps its kind.
tally_status tally_flag_set(tally_world world,
                            const struct tally_ref *flag,
                            const struct tally_value *value,
                            uint32_t *out_changed);

// Lists every flag that is set, in `item` and `value`, in key order.
tally_status tally_flag_list(tally_world world, struct tally_list *out_list);

// Declares a flag, or replaces its declaration. A value that it has is converted or else kept aside, as by a load.
tally_status tally_flag_define(tally_world world, const struct tally_flag_definition *definition);

// Reads a declaration back, or fails with TALLY_ERROR_UNKNOWN_ID. Its text lasts until `out_buffer` is freed.
tally_status tally_flag_describe(tally_world world,
                                 const struct tally_ref *flag,
                                 struct tally_flag_definition *out_definition,
                                 tally_buffer *out_buffer);

// Gives 1 if the flag is declared, and otherwise 0 and no error.
tally_status tally_flag_is_declared(tally_world world, const struct tally_ref *flag, uint32_t *out_is_declared);

// Gives 1 if a value is stored. A declared flag that merely reads its default has none.
tally_status tally_flag_is_set(tally_world world, const struct tally_ref *flag, uint32_t *out_is_set);

// While it is on, a write to a flag that is not declared fails with TALLY_ERROR_UNKNOWN_ID. Loads still keep such
// flags, and they can be unset.
tally_status tally_flag_set_declared_only(tally_world world, uint32_t is_on);

// Like tally_flag_list. `quest` covers itself and `quest.mill`, but not `questions`, and a null prefix covers all.
// `options` is a set of TALLY_SELECT_ bits.
tally_status tally_flag_select(tally_world world,
                               const struct tally_text *prefix,
                               uint32_t options,
                               struct tally_list *out_list);

// Registers a resource at the next position in the arrays, or replaces its definition in place.
tally_status tally_consumption_define(tally_world world,
                                      const struct tally_resource_definition *definition,
                                      tally_key *out_key);

// A registered resource's key. Its low 24 bits are the resource's position in the arrays.
tally_status tally_consumption_key(tally_world world, const struct tally_text *name, tally_key *out_key);

// Like tally_consumption_key, but an unregistered id gives the key 0 and no error.
tally_status tally_consumption_find(tally_world world, const struct tally_ref *resource, tally_key *out_key);

// Lists the resources, in `item` and in registration order.
tally_status tally_consumption_registered(tally_world world, struct tally_list *out_list);

tally_status tally_consumption_configure(tally_world world, const struct tally_consumption_settings *settings);

// The settings in force.
tally_status tally_consumption_describe(tally_world world, struct tally_consumption_settings *out_settings);

// Adds to the resource's accumulator, saturating.
tally_status tally_consumption_add(tally_world world, const struct tally_ref *resource, int64_t amount);

// Adds an amount to each resource in registration order. A shorter array leaves the later ones alone.
tally_status tally_consumption_add_all(tally_world world, const int32_t *amounts, uint32_t count);

// The consumption per day.
tally_status tally_consumption_get(tally_world world, const struct tally_ref *resource, int64_t *out_rate);

tally_status tally_consumption_get_counter(tally_world world,
                                           const struct tally_ref *resource,
                                           struct tally_counter *out_counter);

// Overwrites a resource's state, as an editor does.
tally_status tally_consumption_set_counter(tally_world world,
                                           const struct tally_ref *resource,
                                           const struct tally_counter *counter);

// Fills the arrays in registration order, saturating, and gives the number of resources. Any of the three may be null.
tally_status tally_consumption_read_all(tally_world world,
                                        int32_t *out_accumulators,
                                        int32_t *out_rates,
                                        uint32_t capacity,
                                        uint32_t *out_count);

// Loads the positional form of a save. Resources past the end of the arrays return to zero.
tally_status tally_consumption_load_arrays(tally_world world,
                                           const int32_t *accumulators,
                                           const int32_t *rates,
                                           uint32_t count);

// Folds every accumulator into its rate, and zeroes it.
tally_status tally_consumption_update(tally_world world);

// Moves the clock on, runs the updates that fall due, and gives how many did. The accurate rule spreads what was
// added over all the ticks since the last update, these included.
tally_status tally_consumption_advance(tally_world world, uint64_t ticks, uint64_t *out_updates);

// How many more ticks until the next update falls due.
tally_status tally_consumption_ticks_until_update(tally_world world, uint64_t *out_ticks);

// Registers an attribute, or replaces its definition. Stored bases stay as they are.
tally_status tally_attribute_define(tally_world world,
                                    const struct tally_attribute_definition *definition,
                                    tally_key *out_key);

// A registered attribute's key.
tally_status tally_attribute_key(tally_world world, const struct tally_text *name, tally_key *out_key);

// Like tally_attribute_key, but an unregistered id gives the key 0 and no error.
tally_status tally_attribute_find(tally_world world, const struct tally_ref *attribute, tally_key *out_key);

// Reads a definition back. Its text lasts until `out_buffer` is freed.
tally_status tally_attribute_describe(tally_world world,
                                      const struct tally_ref *attribute,
                                      struct tally_attribute_definition *out_definition,
                                      tally_buffer *out_buffer);

// Lists the attributes, in `item` and in registration order.
tally_status tally_attribute_registered(tally_world world, struct tally_list *out_list);

// Lists the attributes, in `item`, each after those that bound it. Set several bases in this order, so that an old
// maximum does not clamp the new value under it.
tally_status tally_attribute_bounds_first(tally_world world, struct tally_list *out_list);

// The base as stored, which a bound that has since moved may exclude.
tally_status tally_attribute_get_base(tally_world world,
                                      const struct tally_ref *entity,
                                      const struct tally_ref *attribute,
                                      double *out_base);

// Gives the base after clamping.
tally_status tally_attribute_set_base(tally_world world,
                                      const struct tally_ref *entity,
                                      const struct tally_ref *attribute,
                                      double value,
                                      double *out_base);

// Adds to the clamped base, and gives the base after clamping. It never moves the base against its sign.
tally_status tally_attribute_add_base(tally_world world,
                                      const struct tally_ref *entity,
                                      const struct tally_ref *attribute,
                                      double delta,
                                      double *out_base);

// Like tally_attribute_add_base, but rounds the base and the sum to a float, as a game's own float would.
// The sum saturates.
tally_status tally_attribute_add_base_single(tally_world world,
                                             const struct tally_ref *entity,
                                             const struct tally_ref *attribute,
                                             float delta,
                                             double *out_base);

// Makes the base untouched, and gives the default that it now reads.
tally_status tally_attribute_reset_base(tally_world world,
                                        const struct tally_ref *entity,
                                        const struct tally_ref *attribute,
                                        double *out_base);

// Lists the stored bases of one entity or, with null, of all: by entity name, then in registration order.
tally_status tally_attribute_touched(tally_world world, const struct tally_ref *entity, struct tally_list *out_list);

// Lists, in `entity` and by name, the entities that have any stored bases.
tally_status tally_attribute_entities(tally_world world, struct tally_list *out_list);

// Gives 1 if a base changed since the attributes were last saved or loaded, or differs from what was loaded.
tally_status tally_attribute_is_dirty(tally_world world, uint32_t *out_dirty);

// Like tally_attribute_is_dirty, for one entity's bases. A rollback, reset, merge or purge counts for every entity.
// After removals, it may err towards 1 for a name that holds no base.
tally_status tally_attribute_is_entity_dirty(tally_world world, const struct tally_ref *entity, uint32_t *out_dirty);

// The effective value: the base and the modifiers on the entity's chain, combined and clamped.
tally_status tally_attribute_get(tally_world world,
                                 const struct tally_ref *entity,
                                 const struct tally_ref *attribute,
                                 double *out_value);

tally_status tally_attribute_explain(tally_world world,
                                     const struct tally_ref *entity,
                                     const struct tally_ref *attribute,
                                     struct tally_explanation *out_explanation);

// Attaches a provider, which is asked at each effective read of the entity and of its descendants.
tally_status tally_attribute_attach(tally_world world,
                                    const struct tally_ref *entity,
                                    tally_provider_fn provide,
                                    void *user,
                                    tally_release_fn release,
                                    tally_provider *out_provider);

// Never waits. The provider is released once no read is using it.
tally_status tally_attribute_detach(tally_world world, tally_provider provider);

// For a running provider, with the query that it was given: copies in some modifiers.
tally_status tally_attribute_contribute(const struct tally_query *query,
                                        const struct tally_modifier *modifiers,
                                        uint32_t count);

// Sets the combiner of an entity and its descendants or, with a null entity, the one for all that have none.
// A null `combine` clears it.
tally_status tally_attribute_set_combiner(tally_world world,
                                          const struct tally_ref *entity,
                                          tally_combiner_fn combine,
                                          void *user,
                                          tally_release_fn release);

// Makes `child` also collect from the parent's chain, after its own providers. A null parent detaches it.
tally_status tally_attribute_set_parent(tally_world world,
                                        const struct tally_ref *child,
                                        const struct tally_ref *parent);

// Registers an effect, or replaces its definition. The attributes and quantities that it names must be registered.
tally_status tally_effect_define(tally_world world,
                                 const struct tally_effect_definition *definition,
                                 tally_key *out_key);

// A registered effect's key.
tally_status tally_effect_key(tally_world world, const struct tally_text *name, tally_key *out_key);

// Like tally_effect_key, but an unregistered id gives the key 0 and no error.
tally_status tally_effect_find(tally_world world, const struct tally_ref *effect, tally_key *out_key);

// Reads a definition back. Its text and arrays last until `out_buffer` is freed.
tally_status tally_effect_describe(tally_world world,
                                   const struct tally_ref *effect,
                                   struct tally_effect_definition *out_definition,
                                   tally_buffer *out_buffer);

// Lists the effects that are defined, in `item` and in registration order.
tally_status tally_effect_registered(tally_world world, struct tally_list *out_list);

// Adds a stack and starts the duration afresh. At the maximum the stack replaces the oldest of its source, or else the
// oldest. `application` may be null.
tally_status tally_effect_apply(tally_world world,
                                const struct tally_ref *entity,
                                const struct tally_ref *effect,
                                const struct tally_application *application,
                                uint32_t *out_stacks);

// Removes the stacks that match all that is not null, and counts them. One of the three must be given.
tally_status tally_effect_remove(tally_world world,
                                 const struct tally_ref *entity,
                                 const struct tally_ref *effect,
                                 const struct tally_text *source,
                                 uint64_t *out_removed);

tally_status tally_effect_get(tally_world world,
                              const struct tally_ref *entity,
                              const struct tally_ref *effect,
                              struct tally_effect_status *out_status);

// Lists the effects of one entity or, with null, of all: by entity name, then by folded id.
tally_status tally_effect_list(tally_world world,
                               const struct tally_ref *entity,
                               struct tally_active_effects *out_list);

// Clamps every base of the entity and of its descendants to its bounds, as the end of an effect does.
tally_status tally_attribute_settle(tally_world world, const struct tally_ref *entity);

// The clock. Advances effects by `elapsed`, and consumption by `elapsed` / `day_length` days unless that length is 0.
// Both are in the game's own unit of time.
//
// With `out_ticks`, consumption's whole ticks are not run but given, for a later tally_consumption_advance.
tally_status tally_world_advance(tally_world world, double elapsed, double day_length, uint64_t *out_ticks);

// Applies the steps in order, under one lock, whole or not at all. On a failure, tally_error_get names the step.
//
// `out_results`, if not null, takes the value that each step left in its slot. Strings among them point into
// `out_strings`, which is 0 if there are none. If that is null, only their kind and length are given.
tally_status tally_world_apply(tally_world world,
                               const struct tally_step *steps,
                               uint32_t count,
                               uint32_t options,
                               struct tally_value *out_results,
                               tally_buffer *out_strings);

// The whole save for TALLY_STORE_WORLD, or one store's section alone. Equal states give equal text.
//
// A thread that may deliver first delivers what waits, in a handler too, so handlers may run during the call.
tally_status tally_world_save(tally_world world, tally_store scope, struct tally_string *out_save);

// The whole save in the compact form: bytes, not text.
tally_status tally_world_save_compact(tally_world world, struct tally_string *out_save);

// Loads what tally_world_save gave for the same scope, or a compact save. `options` are TALLY_LOAD_ bits. Raw bytes
// go in as TALLY_UTF8.
tally_status tally_world_load(tally_world world,
                              tally_store scope,
                              const struct tally_text *save,
                              uint32_t options,
                              struct tally_report *out_report);

// Writes the save atomically and durably, creating folders on the way. A path that ends in .tally gets the compact
// form, and any other JSON. A good save in the way becomes PATH.bak; anything else moves to PATH.aside-N, with a copy
// of the backup.
tally_status tally_world_save_file(tally_world world, const struct tally_text *path);

// Never falls back to the backup by itself: the error says whether there is one.
tally_status tally_world_load_file(tally_world world,
                                   const struct tally_text *path,
                                   uint32_t options,
                                   struct tally_report *out_report);

// Reads a save's versions without loading it, even where it is too new to load.
tally_status tally_save_inspect(const struct tally_text *save, struct tally_save_info *out_info);

tally_status tally_save_inspect_file(const struct tally_text *path, struct tally_save_info *out_info);

// The running game's own number, which each save records. A load reports the save's and leaves this one.
tally_status tally_world_get_game_version(tally_world world, int64_t *out_version);

tally_status tally_world_set_game_version(tally_world world, int64_t version);

// From now on, loads give earlier saves' values of the entity `former` to `current`. Values that `former` has now
// or gets later stay its own, through saves too.
tally_status tally_world_rename_entity(tally_world world,
                                       const struct tally_text *former,
                                       const struct tally_text *current);

// From now on, loads read earlier saves' flag `former` as `current`. One that is set now or later keeps its key.
tally_status tally_world_rename_flag(tally_world world,
                                     const struct tally_text *former,
                                     const struct tally_text *current);

// Equal for equal states, on every host. It is never negative, and is no defence against tampering.
tally_status tally_world_hash(tally_world world, int64_t *out_hash);

// Copies the world's state and parent links. Like a save, it first delivers what waits, if this thread may. The
// snapshot outlives the world, until tally_snapshot_destroy.
tally_status tally_snapshot_create(tally_world world, tally_snapshot *out_snapshot);

// Overwrites a snapshot of this world with the present state.
tally_status tally_snapshot_capture(tally_world world, tally_snapshot snapshot);

// Returns to a snapshot of this world, parent links included. An entity removed since comes back, under a new key.
tally_status tally_snapshot_rollback(tally_world world, tally_snapshot snapshot);

// The text that tally_world_save would have given at the capture. Play may go on meanwhile.
tally_status tally_snapshot_save(tally_snapshot snapshot, struct tally_string *out_save);

// The bytes that tally_world_save_compact would have given at the capture.
tally_status tally_snapshot_save_compact(tally_snapshot snapshot, struct tally_string *out_save);

// Like tally_world_save_file. It refuses to replace a later save that this process wrote there.
tally_status tally_snapshot_save_file(tally_snapshot snapshot, const struct tally_text *path);

tally_status tally_snapshot_destroy(tally_snapshot snapshot);

// Sets a section or, with TALLY_PAYLOAD_NONE, removes it. Unless its owner makes the call, the owner is handed the
// payload, and may refuse it.
tally_status tally_section_set(tally_world world, const struct tally_text *name, const struct tally_payload *payload);

// The section of this name, if there is one, or with a null name all of them, sorted. It asks no owner.
tally_status tally_section_list(tally_world world, const struct tally_text *name, struct tally_parts *out_sections);

// Gives a section its one owner. If the section has a payload, the owner is handed it now.
//
// Unless it is 0, `holder` stands for the object that holds the data, and never for another. One that left a payload
// in the section, and returns to find none, has missed a reset and is handed TALLY_PAYLOAD_NONE.
tally_status tally_section_own(tally_world world,
                               const struct tally_text *name,
                               uint64_t holder,
                               tally_section_fn owner,
                               void *user,
                               tally_release_fn release);

// Asks the owner one last time, and lets it go. The section stays.
tally_status tally_section_disown(tally_world world, const struct tally_text *name, uint32_t *out_had_owner);

tally_status tally_section_is_owned(tally_world world, const struct tally_text *name, uint32_t *out_is_owned);

// For a game's own save system: the JSON of each store whose bit, `1 << store`, is in `stores`, and then the game's
// sections, all from one moment.
tally_status tally_world_save_parts(tally_world world, uint32_t stores, struct tally_parts *out_parts);

// Loads all the parts or none. A store whose part has no payload is reset, and one with no part is left alone. The
// game's sections are always loaded, so unless `options` merges, those with no part are removed.
tally_status tally_world_load_parts(tally_world world,
                                    const struct tally_part *parts,
                                    uint32_t count,
                                    uint32_t options,
                                    struct tally_report *out_report);

// What loads have kept aside in one store or all, by store, entity and id. A null `name` stands for every id.
tally_status tally_kept_aside_list(tally_world world,
                                   tally_store scope,
                                   const struct tally_text *name,
                                   struct tally_kept_list *out_entries);

// Like tally_kept_aside_list, and removes the entries from the world.
tally_status tally_kept_aside_take(tally_world world,
                                   tally_store scope,
                                   const struct tally_text *name,
                                   struct tally_kept_list *out_entries);

// Drops all that loads have kept aside, and counts it.
tally_status tally_world_purge(tally_world world, uint64_t *out_count);

// Saves the world and a header, which may be null, in one file. Any text is a name. `out_name` says which slot a
// rotation chose.
tally_status tally_slot_save(tally_world world,
                             const struct tally_text *folder,
                             const struct tally_text *name,
                             const struct tally_slot_header *header,
                             struct tally_string *out_name);

// `options` are TALLY_LOAD_ bits.
tally_status tally_slot_load(tally_world world,
                             const struct tally_text *folder,
                             const struct tally_text *name,
                             uint32_t options,
                             struct tally_report *out_report);

// For a Continue button: loads the newest slot that is neither damaged nor from a later release, and logs those that
// it passes over. If none is left it fails as the newest did, or with TALLY_ERROR_FILE_NOT_FOUND if there is no slot.
tally_status tally_slot_load_latest(tally_world world,
                                    const struct tally_text *folder,
                                    struct tally_string *out_name,
                                    struct tally_report *out_report);

// With a null name, every slot, newest first, from its header alone. With a name, that slot or none, checked whole.
tally_status tally_slot_list(const struct tally_text *folder,
                             const struct tally_text *name,
                             struct tally_slots *out_slots);

// A slot that is in the way becomes its own backup, as in a save.
tally_status tally_slot_copy(const struct tally_text *folder,
                             const struct tally_text *from,
                             const struct tally_text *to);

// Deletes a slot and its backup.
tally_status tally_slot_delete(const struct tally_text *folder, const struct tally_text *name, uint32_t *out_existed);

// Asks the sections' owners and captures the world now, and writes the file on another thread. With a null `slot`,
// `path` is a file and there is no header; otherwise they are as for tally_slot_save.
tally_status tally_task_save(tally_world world,
                             const struct tally_text *path,
                             const struct tally_text *slot,
                             const struct tally_slot_header *header,
                             tally_task *out_task);

// Reads a file or, where `slot` is not null, that slot of the folder `path`, on another thread. The world changes
// only in tally_task_finish.
tally_status tally_task_load(tally_world world,
                             const struct tally_text *path,
                             const struct tally_text *slot,
                             uint32_t options,
                             tally_task *out_task);

// Gives a task that is ready once all that was saved, copied or deleted in a folder so far will last. On the Web it
// tries again what the browser's storage has refused, and fails if that does, or if it is finished before it is ready.
tally_status tally_task_flush(const struct tally_text *folder, tally_task *out_task);

// Waits until the task is ready to finish, or for so long. 0 only asks, and UINT32_MAX sets no limit. On the Web a
// save is ready once the browser's storage has answered, which nothing can wait for: ask each frame.
tally_status tally_task_wait(tally_task task, uint32_t milliseconds, uint32_t *out_is_ready);

// Waits for the task, applies a load on this thread, and returns the task's own status. The handle ends either way.
// A save's report is empty, and so is the name unless a slot was saved.
tally_status tally_task_finish(tally_task task, struct tally_report *out_report, struct tally_string *out_name);

// Never waits. A save goes on, and is logged if it fails; a load is dropped.
tally_status tally_task_destroy(tally_task task);

// Waits for every task that has been started. Call it before quitting; tally_host_shutdown does.
tally_status tally_task_wait_all(void);

// What tally_world_hash gave at the capture.
tally_status tally_snapshot_hash(tally_snapshot snapshot, int64_t *out_hash);

// Lists up to `limit` values that differ, or with 0 all of them. It covers just what the hash does.
//
// For two snapshots of one world, the time follows what was written between them. Others are read whole.
tally_status tally_snapshot_diff(tally_snapshot old_snapshot,
                                 tally_snapshot new_snapshot,
                                 uint32_t limit,
                                 struct tally_diff *out_diff);

// The same for two whole saves of either form, with their game versions too. It needs no world.
tally_status tally_save_diff(const struct tally_text *old_save,
                             const struct tally_text *new_save,
                             uint32_t limit,
                             struct tally_diff *out_diff);

// A feed for one client. It shows everything until tally_feed_set_visible says otherwise.
tally_status tally_feed_create(tally_world world, tally_feed *out_feed);

tally_status tally_feed_destroy(tally_world world, tally_feed feed);

// The bytes that bring the client up to date, whichever earlier ones it got. If it has acknowledged everything, the
// length is 0 and there is no buffer to free.
tally_status tally_feed_next(tally_world world, tally_feed feed, struct tally_string *out_message);

// Takes the bytes of a tally_answer. A repeated or late one is no error.
tally_status tally_feed_acknowledge(tally_world world, tally_feed feed, const struct tally_text *answer);

// Says that the last message went over a reliable, ordered channel, so that later ones need not repeat it.
tally_status tally_feed_mark_delivered(tally_world world, tally_feed feed);

// What is hidden is in no later message, and leaves the replica with the next one.
tally_status tally_feed_set_visible(tally_world world,
                                    tally_feed feed,
                                    const struct tally_scope *scope,
                                    uint32_t is_visible);

// From now on, a call that would change the world's state fails with TALLY_ERROR_READ_ONLY. A world has one replica
// at a time.
tally_status tally_replica_create(tally_world world, tally_replica *out_replica);

// The world keeps its state, and can be written again.
tally_status tally_replica_destroy(tally_world world, tally_replica replica);

// Takes a message whole or not at all, and delivers its changes. A repeated or late one changes nothing, and is no
// error. The first one binds the replica to its feed.
tally_status tally_replica_apply(tally_world world,
                                 tally_replica replica,
                                 const struct tally_text *message,
                                 struct tally_answer *out_answer);

tally_status tally_world_is_replica(tally_world world, uint32_t *out_is_replica);

// Starts recording the world's changes.
tally_status tally_inspector_create(tally_world world, tally_inspector *out_inspector);

// An inspector outlives its world, and must still be destroyed.
tally_status tally_inspector_destroy(tally_inspector inspector);

// Gives all that a view draws, which replaces what the last look gave.
tally_status tally_inspector_look(tally_inspector inspector,
                                  const struct tally_look *look,
                                  struct tally_view *out_view);

// Forgets the recent changes.
tally_status tally_inspector_clear(tally_inspector inspector);

// Sets a value from typed text, whether or not it has a row. For a store with no entities, `entity` is empty.
//
// A flag keeps its kind. A new one takes it from the text: true, 1, 1.0, or else a string.
tally_status tally_value_edit(tally_world world,
                              tally_store store,
                              const struct tally_text *entity,
                              const struct tally_text *item,
                              const struct tally_text *typed);

// Makes a value untouched, unsets a flag, zeroes a counter, or removes an effect or a section.
tally_status tally_value_reset(tally_world world,
                               tally_store store,
                               const struct tally_text *entity,
                               const struct tally_text *item);

// A few lines on why a value is what it is. For an attribute it runs the providers.
tally_status tally_value_explain(tally_world world,
                                 tally_store store,
                                 const struct tally_text *entity,
                                 const struct tally_text *item,
                                 struct tally_string *out_lines);

// The registered ids, and the flags and sections that exist, by store and then by id.
//
// Each word of `search` must be in the id or in the display name, in any case.
tally_status tally_id_choices(tally_world world,
                              tally_store scope,
                              const struct tally_text *search,
                              struct tally_choices *out_choices);

// A source file in a TALLY_LANGUAGE_, with a constant for each registered id.
//
// `name` is the class that holds them, after any namespaces, as in "Game.Ids". An empty one stands for "Ids".
tally_status tally_id_constants(tally_world world,
                                uint32_t language,
                                const struct tally_text *name,
                                struct tally_string *out_source);

// Gives the world's version words, which take 213 KB. They may be read at any time, even after the world has ended.
// Nothing that was read before the first call to this counts as current.
tally_status tally_world_versions(tally_world world, uint64_t **out_words);

// Reads a quantity, a base or, ignoring `entity`, a flag. `memo`, if not null, takes the flag's value or the entity's
// row. It is left as it was if there is no room for the row. An entity may come with a null `item`, and no value.
tally_status tally_world_remember(tally_world world,
                                  tally_store store,
                                  const struct tally_ref *entity,
                                  const struct tally_ref *item,
                                  struct tally_memo *memo,
                                  struct tally_reading *out_reading);

// Gives the next call of this thread's turn. A thread with a turn must go on until that ends, even if the world has:
// until then no other thread delivers, and tally_host_shutdown waits. `options` is a set of TALLY_PULL_ bits.
tally_status tally_world_pull(tally_world world, uint32_t options, struct tally_call *out_call);

// Sets, adds to, spends or resets a quantity or a base, by a TALLY_STEP_ constant. `bits` are those of an int64_t or a
// double. The caller must have made all of the world's subscriptions, here and in the next three.
tally_status tally_world_write(tally_world world,
                               uint32_t verb,
                               const struct tally_ref *entity,
                               tally_key item,
                               uint64_t bits,
                               struct tally_written *out_written);

// Like tally_world_write, for a base. The two `bounds` are the effective values of the attributes that are its minimum
// and its maximum. Null, NaN or infinity stands for one that was not read.
tally_status tally_world_write_within(tally_world world,
                                      uint32_t verb,
                                      const struct tally_ref *entity,
                                      tally_key attribute,
                                      double operand,
                                      const double *bounds,
                                      struct tally_written *out_written);

// A transfer from the first of two `entities` to the second. `options` is 0 or TALLY_WRITE_BRIEFS.
// The payee's change is zeros unless there are calls to make.
tally_status tally_world_write_transfer(tally_world world,
                                        uint32_t options,
                                        const struct tally_ref *entities,
                                        tally_key quantity,
                                        int64_t amount,
                                        struct tally_written *out_written,
                                        struct tally_brief *out_payee);

// Gives a flag a value of the kind of a TALLY_VALUE_ constant, with `bits` as in tally_memo.
tally_status tally_world_write_flag(tally_world world,
                                    uint32_t kind,
                                    const struct tally_ref *flag,
                                    uint64_t bits,
                                    const struct tally_flag_write *rest,
                                    struct tally_written *out_written);

// For a caller that has attached all of the world's providers and combiners, each with user data.
tally_status tally_attribute_plan(tally_world world,
                                  const struct tally_ref *entity,
                                  const struct tally_ref *attribute,
                                  struct tally_plan *out_plan);

// Says that this thread is following a plan, given by the two tags of its query, and fails if that closes a cycle.
// The outermost read may put this off until it, or the game's code within it, makes a call that may ask providers.
tally_status tally_attribute_begin(tally_world world, uint64_t entity_tag, tally_key attribute);

// Tells Tally of a step in a read that has begun. `what` is a TALLY_REPORT_ constant, and `cause` is read only for a
// failure. If this fails, so does the read. Otherwise `out_value` takes `value`, clamped if it was combined.
tally_status tally_attribute_report(tally_world world,
                                    const struct tally_ref *entity,
                                    const struct tally_ref *attribute,
                                    uint32_t what,
                                    double value,
                                    const struct tally_text *cause,
                                    double *out_value);

// Ends the read that this thread last began, however it went, and even if its world has ended.
tally_status tally_attribute_end(tally_world world);

// Registers the contents of a definitions file, whole or not at all. A file's raw bytes go in as TALLY_UTF8.
tally_status tally_world_define(tally_world world, const struct tally_text *definitions);

tally_status tally_world_define_file(tally_world world, const struct tally_text *path);

// Like tally_world_define. The file's name or path tells CSV and TSV from JSON, and may give a table's store.
tally_status tally_world_define_named(tally_world world,
                                      const struct tally_text *name,
                                      const struct tally_text *definitions);

// Lists all that would stop tally_world_define_named, in the file's order, and registers nothing.
tally_status tally_world_check_definitions(tally_world world,
                                           const struct tally_text *name,
                                           const struct tally_text *definitions,
                                           struct tally_mistakes *out_mistakes);

// Replaces all the game's own fields on a definition of this store. Registering its id again clears them.
tally_status tally_world_set_fields(tally_world world,
                                    tally_store store,
                                    const struct tally_ref *item,
                                    const struct tally_field *fields,
                                    uint32_t count);

// One of a definition's fields, or TALLY_VALUE_NONE if it has none of that name. Names are compared as ids are.
tally_status tally_world_get_field(tally_world world,
                                   tally_store store,
                                   const struct tally_ref *item,
                                   const struct tally_text *name,
                                   struct tally_lent_value *out_value);

// A field as the kind of a TALLY_VALUE_ constant. An int and a whole float stand for each other, and any other kind is
// an error. A missing field gives `fallback`, or is an error if that is null.
tally_status tally_world_get_field_as(tally_world world,
                                      tally_store store,
                                      const struct tally_ref *item,
                                      const struct tally_text *name,
                                      uint32_t kind,
                                      const struct tally_value *fallback,
                                      struct tally_lent_value *out_value);

// Lists a definition's fields, in the name of `item` and in `value`.
tally_status tally_world_get_fields(tally_world world,
                                    tally_store store,
                                    const struct tally_ref *item,
                                    struct tally_list *out_list);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus


/* Shorthand for arguments: TALLY_TEXT("slot1.json"), TALLY_NAME("player"), TALLY_KEY(gold).
 * Each is a pointer that is valid for the call it is written in. */

static inline tally_text tally_utf8(const char *terminated) {
    tally_text text;
    size_t length = terminated ? strlen(terminated) : 0;
    text.data = terminated;
#ifdef __cplusplus
    text.length = length < UINT32_MAX ? static_cast<uint32_t>(length) : UINT32_MAX;
#else
    text.length = length < UINT32_MAX ? (uint32_t)length : UINT32_MAX;
#endif
    text.encoding = TALLY_UTF8;
    return text;
}

/* An int or a float as a double, and `fallback` for any other kind. */
static inline double tally_value_number(tally_value value, double fallback) {
#ifdef __cplusplus
    double whole = static_cast<double>(value.integer);
#else
    double whole = (double)value.integer;
#endif
    return value.kind == TALLY_VALUE_FLOAT ? value.number : value.kind == TALLY_VALUE_INT ? whole : fallback;
}

#ifdef __cplusplus
template <typename Value> inline const Value *tally_address(const Value &value) { return &value; }
#define TALLY_TEXT(terminated) tally_address(tally_utf8(terminated))
#define TALLY_NAME(terminated) tally_address(tally_ref{0, tally_utf8(terminated)})
#define TALLY_KEY(resolved) tally_address(tally_ref{(resolved), tally_text{}})
#else
#define TALLY_TEXT(terminated) ((const tally_text[1]){tally_utf8(terminated)})
#define TALLY_NAME(terminated) (&(const tally_ref){0, tally_utf8(terminated)})
#define TALLY_KEY(resolved) (&(const tally_ref){(resolved), {NULL, 0, 0}})
#endif

#endif
