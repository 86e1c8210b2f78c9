# shellcheck shell=bash disable=SC2034
# The Debian packages that Vigil needs, and how the scripts install them.

build_packages=(
    g++ cmake ninja-build pkgconf
    libsfml-dev libbox2d-dev nlohmann-json3-dev libspdlog-dev doctest-dev libimgui-dev libcli11-dev
    libfmt-dev libstb-dev zlib1g-dev libzstd-dev libpugixml-dev libb64-dev
    libx11-dev libgl-dev libgl1-mesa-dri libfontconfig-dev libfreetype-dev libfribidi-dev fonts-inter
)
test_packages=(xvfb xauth xdotool tiled git)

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
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: apt-get install ${missing[*]}"
            exit 2
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -q
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends "${missing[@]}"
}
