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
