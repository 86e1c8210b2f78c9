#!/usr/bin/env bash
# dependencies.sh FOLDER: cross-builds Vigil's libraries from Debian 13's source packages into FOLDER/prefix, with
# their notices. Each is built once.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
mkdir -p "$1"/{apt/lists/partial,sources,built,prefix/notices}
cd "$1"
prefix=$PWD/prefix

# A list of our own leaves the system's alone, and gives the same versions on every Debian.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$PWD/lists" \
        -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)" "$@"
}

unpack() (
    [[ ! -d sources/$1 ]] || exit 0
    cd apt
    if [[ ! -f sources.list ]]; then
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?apt has no Debian mirror} trixie main" >sources.list
        private_apt update || { rm sources.list; exit 2; }
    fi
    private_apt source --download-only "$1"
    rm -rf unpacked
    dpkg-source -q --no-check --no-copy -x "$1"_*.dsc unpacked
    cp unpacked/debian/copyright "$prefix/notices/$1.txt"
    mv unpacked "../sources/$1"
)

# build NAME FOLDER OPTION...
build() {
    [[ ! -f built/$1/done ]] || return 0
    echo "Building $1 for Windows"
    {
        cmake -S "$2" -B "built/$1" -G Ninja --toolchain "$here/toolchain.cmake" -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O1 -DNDEBUG -ffp-contract=off' -DBUILD_SHARED_LIBS=OFF \
            -DCMAKE_{INSTALL_PREFIX,PREFIX_PATH}="$prefix" -DCMAKE_POLICY_VERSION_MINIMUM=3.5 "${@:3}" &&
            cmake --build "built/$1" --parallel "$(nproc)" --target install
    } >"built/$1.log" 2>&1 || { tail -n 40 "built/$1.log"; exit 2; }
    touch "built/$1/done"
}

package() {
    unpack "$1"
    build "$1" "sources/$1" "${@:2}"
}

package nlohmann-json3 -DJSON_BuildTests=OFF
package doctest -DDOCTEST_WITH_{TESTS,MAIN_IN_STATIC_LIB}=OFF
package cli11 -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
package fmtlib -DFMT_{TEST,DOC}=OFF
package spdlog -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF
package pugixml
package box2d -DBOX2D_BUILD_{UNIT_TESTS,TESTBED}=OFF -DCMAKE_CXX_FLAGS=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG
unpack libzstd
build libzstd sources/libzstd/build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED,COMPRESSION,DICTBUILDER,TESTS}=OFF \
    -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
package freetype -DFT_DISABLE_{ZLIB,BZIP2,PNG,HARFBUZZ,BROTLI}=ON
package libsdl2 -DSDL_{SHARED,TEST,RENDER,OPENGL,OPENGLES,VULKAN}=OFF
for loose in libstb libb64 zlib imgui; do
    unpack "$loose"
done
build loose "$here/loose" -DSOURCES="$PWD/sources"

# Debian's SFML asks for the system's Vulkan and stb. Only their headers are needed, and the game links stb.
unpack libsfml
sed -i -E '/Vulkan REQUIRED|Vulkan::Vulkan|PkgConfig|pkg_check_modules/d' sources/libsfml/src/SFML/{Window,Graphics}/CMakeLists.txt
sed -i s/OpenGL32/opengl32/ sources/libsfml/cmake/SFMLConfigDependencies.cmake.in
cp -r /usr/include/{vulkan,vk_video} "$prefix/include"
package libsfml -DSFML_USE_SYSTEM_DEPS=ON -DSFML_BUILD_{AUDIO,NETWORK}=OFF \
    -DCMAKE_CXX_FLAGS="-I$prefix/include -I$prefix/include/stb"

# FriBidi is under the LGPL, so it stays a file of its own that users can replace.
unpack fribidi
if [[ ! -f $prefix/bin/libfribidi-0.dll ]]; then
    echo "Building fribidi for Windows"
    (cd sources/fribidi && ./configure --host=x86_64-w64-mingw32 --prefix="$prefix" --disable-static &&
        make -C lib install) >built/fribidi.log 2>&1 || { tail -n 40 built/fribidi.log; exit 2; }
fi
