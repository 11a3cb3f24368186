#!/bin/bash
# Tries the Android libraries of dist/'s Unity package with Google's own tools. It needs an NDK in ANDROID_NDK_HOME, and
# an x86-64 emulator that adb can reach. Run it in the repository's root.
set -euo pipefail

work=$(mktemp --directory)
trap 'rm --recursive "$work"' EXIT
tar --extract --file dist/tally-unity-*.tgz --directory "$work"
plugins=$work/package/Plugins
ndk=$ANDROID_NDK_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin

# The NDK's linker refuses a library that imports what API level 21 lacks.
for pair in arm64:aarch64-linux-android armv7:armv7a-linux-androideabi x64:x86_64-linux-android; do
    "$ndk/${pair#*:}21-clang" -Iinclude tests/packages/unwinding.c -L"$plugins/android-${pair%:*}" -ltally \
        -Wl,--no-allow-shlib-undefined,-z,max-page-size=16384 -o "$work/unwinding-${pair%:*}"
done

mkdir "$work/tally"
cp --recursive tests/scenarios "$work/unwinding-x64" "$plugins/android-x64/libtally.so" "$work/tally"
build() {
    "$ndk/x86_64-linux-android21-clang++" -std=c++17 -static-libstdc++ -Iinclude "${@:2}" -L"$work/tally" -ltally \
        -Wl,-z,max-page-size=16384 -o "$work/tally/$1"
}
build player tests/cpp/player/main.cpp
build wrapper tests/cpp/wrapper/*.cpp

c++ -std=c++17 -Iinclude tests/cpp/player/main.cpp -L"$plugins/linux-x64" -ltally -o "$work/player"
cd "$work/tally"
scenarios=(scenarios/*.json)
LD_LIBRARY_PATH=$plugins/linux-x64 "$work/player" "${scenarios[@]}" > "$work/expected"

adb push "$work/tally" /data/local/tmp
on_device() { adb shell "cd /data/local/tmp/tally && chmod +x $1 && LD_LIBRARY_PATH=. ./$*"; }
on_device player "${scenarios[@]}" | diff "$work/expected" -
on_device wrapper
on_device unwinding-x64
