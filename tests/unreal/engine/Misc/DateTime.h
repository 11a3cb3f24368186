#pragma once

struct FDateTime {
    static FDateTime FromUnixTimestamp(int64 Seconds) { return {Seconds}; }
    int64 ToUnixTimestamp() const { return StandInSeconds; }

    int64 StandInSeconds = 0;
};
