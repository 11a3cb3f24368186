#ifndef DEMO_H
#define DEMO_H

#include <inttypes.h>
#include <stdio.h>

#include "tally.h"

#define PLAYER TALLY_NAME("player")

// The arguments for "%.*s". Tally's text has a length, and need not end in a NUL.
#define SHOWN(text) (int)(text).length, (text).data

// Ends the program with Tally's message, unless the status is TALLY_OK.
void check(tally_status status);

// Prints how the player's effective value came about.
void explain(tally_world world, const char *attribute);

void play_ledger(tally_world world);
void play_flags(tally_world world);
void play_consumption(tally_world world, tally_world classic);
void play_attributes(tally_world world);
void play_effects(tally_world world);
void save_and_load(tally_world world, tally_world next_session, const char *path);
void play_slots(tally_world world, const char *folder);

#endif
