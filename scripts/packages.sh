# shellcheck shell=bash
# Sourced by the other scripts, from the top of the checkout.

BUILD_PACKAGES=(gcc libc6-dev make cmake pkg-config libmicrohttpd-dev libcjson-dev zlib1g-dev
    nettle-dev libxxhash-dev libsimde-dev libssl-dev libpng-dev libjpeg-dev libzstd-dev
    libexpat1-dev libexif-dev)

# Installs the Debian packages that are missing. Elsewhere it names them and carries on.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            { [[ $package == pkg-config ]] && command -v pkg-config >/dev/null; } ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build DIRECTORY TARGET [CMAKE OPTIONS]
build() {
    local directory=$1 target=$2
    shift 2
    need_packages "${BUILD_PACKAGES[@]}"
    cmake -S . -B "$directory" --log-level=WARNING "$@" >&2
    cmake --build "$directory" --target "$target" --parallel "$(nproc)" >&2
}
