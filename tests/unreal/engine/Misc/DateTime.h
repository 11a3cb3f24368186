#pragma once

struct FDateTime {
    FDateTime() = default;
    FDateTime(int64 InTicks) : Ticks(InTicks) {}

    static FDateTime FromUnixTimestamp(int64 Seconds) { return UnixEpoch + Seconds * TicksPerSecond; }
    int64 ToUnixTimestamp() const { return (Ticks - UnixEpoch) / TicksPerSecond; }
    int64 GetTicks() const { return Ticks; }

private:
    static constexpr int64 TicksPerSecond = 10'000'000;
    static constexpr int64 UnixEpoch = 62'135'596'800 * TicksPerSecond;

    /** Since the year 1 began. */
    int64 Ticks = 0;
};
