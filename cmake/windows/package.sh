#!/usr/bin/env bash
# Cross-builds the game in build-windows, and prints the path of its zip.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(dirname "$(dirname "$here")")
build=$root/build-windows
prefix=$build/dependencies/prefix

{
    "$here/dependencies.sh" "$build/dependencies"
    mkdir -p "$build/bundle"
    cp -r "$prefix/notices" "$prefix/bin/libfribidi-0.dll" "$build/bundle"
    rm "$build/bundle/notices/doctest.txt"
    cp /usr/share/doc/fonts-inter/copyright "$build/bundle/notices/inter.txt"
    cp /usr/share/doc/mingw-w64-common/copyright "$build/bundle/notices/mingw-w64.txt"
    cp /usr/share/doc/gcc-mingw-w64-base/copyright "$build/bundle/notices/gcc.txt"

    cmake -S "$root" -B "$build" -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_PREFIX_PATH="$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DVIGIL_WERROR="${CI:-OFF}" -DVIGIL_TESTS=OFF \
        -DVIGIL_EXAMPLES=OFF -DVIGIL_BUNDLE="$build/bundle"
    cmake --build "$build" --parallel "$(nproc)" --target package
} >&2
echo "$build"/vigil-*-windows.zip
