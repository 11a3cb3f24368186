// Runs the tests, in a copy of examples/unreal that has the plugin.

#include "Session.h"

int main() {
    StandIn::GameThread = std::this_thread::get_id();
    return testing::run_all();
}
