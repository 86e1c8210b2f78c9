# shellcheck shell=bash disable=SC2034
# The Debian packages that Vigil needs, and how the scripts install them.

build_packages=(
    g++ cmake ninja-build
    libsfml-dev libsdl2-dev libbox2d-dev nlohmann-json3-dev libspdlog-dev doctest-dev libimgui-dev libcli11-dev
    libfmt-dev libstb-dev zlib1g-dev libzstd-dev libpugixml-dev libb64-dev
    libx11-dev libgl-dev libgl1-mesa-dri libfontconfig-dev libfreetype-dev libfribidi-dev fonts-inter
)
test_packages=(xvfb xauth xdotool x11-xkb-utils tiled git make)
windows_packages=(cmake ninja-build make g++-mingw-w64-x86-64-posix dpkg-dev debian-archive-keyring libvulkan-dev fonts-inter)

declare -A oldest_version=(
    [g++]=12 [cmake]=3.25 [libsfml-dev]=2.5 [libsdl2-dev]=2.0.24 [libbox2d-dev]=2.4 [nlohmann-json3-dev]=3.11
    [libspdlog-dev]=1.10 [doctest-dev]=2.4.9 [libimgui-dev]=1.86 [libcli11-dev]=2.1 [libfmt-dev]=9
    [g++-mingw-w64-x86-64-posix]=12
)

installed_version() {
    dpkg-query -W -f '${db:Status-Status} ${Version}\n' "$1" 2>/dev/null | sed -n '/^installed /{s///p;q}' || true
}

# Ends the script, saying why, unless this system has or offers each package in a version that will do.
check_versions() {
    local package version problems=()
    for package in "$@"; do
        version=$(installed_version "$package")
        [[ -n $version ]] || version=$(LC_ALL=C apt-cache policy "$package" | sed -n '0,/^ *Candidate: /s///p')
        if [[ ${version:-(none)} == '(none)' ]]; then
            problems+=("$package is not offered")
        # The tilde sorts before everything, so a repacked 2.4.9~ds-1 counts as 2.4.9.
        elif dpkg --compare-versions "${version#*:}" lt "${oldest_version[$package]:-0}~"; then
            problems+=("$package ${version#*:} is too old; Vigil needs ${oldest_version[$package]} or later")
        fi
    done
    ((${#problems[@]} > 0)) || return 0
    echo "Nothing was installed, because on this system:"
    printf '  %s\n' "${problems[@]}"
    exit 2
}

install_missing() {
    if ! command -v apt-get >/dev/null; then
        if [[ ! -x ${root:?}/build/vigil ]]; then
            echo "There is no apt here. Install your system's equivalents of these Debian packages:"
            printf '  %s\n' "$@"
            command -v cmake >/dev/null || exit 2
        fi
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ -n $(installed_version "$package") ]] || missing+=("$package")
    done
    if ((${#missing[@]} == 0)); then
        [[ -x $root/build/vigil ]] || check_versions "$@"
        return
    fi
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Installing needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            exit 2
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -q
    check_versions "$@"
    echo "Installing: ${missing[*]}"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "${missing[@]}"
}
