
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
