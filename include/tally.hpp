// Tally for C++17: lifetimes and types over tally.h. MIT licence.
//
// Start from tally::World::create(). Every call is safe from any thread, and one that fails changes nothing.

#ifndef TALLY_HPP
#define TALLY_HPP

#include "tally/slots.hpp"
#include "tally/world.hpp"

#endif
