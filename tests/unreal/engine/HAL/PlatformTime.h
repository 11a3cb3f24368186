#pragma once

namespace StandIn {
inline double Seconds = 0;
}

struct FPlatformTime {
    static double Seconds() { return StandIn::Seconds; }
};
