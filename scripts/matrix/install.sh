#!/usr/bin/env bash
# Installs what `make matrix` and `make test-hosts` need beyond gcc, make and Node. For Debian 12, as root.
set -euo pipefail

BUN_VERSION=1.3.11
DENO_VERSION=2.8.0
cache=${XDG_CACHE_HOME:-$HOME/.cache}/joysim
packages=(clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user chromium firefox-esr)

give_up() {
    echo "install.sh: $1" >&2
    exit 1
}

missing=()
for package in "${packages[@]}"; do
    # shellcheck disable=SC2016 # dpkg-query expands this field
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
        missing+=("$package")
done
if [ ${#missing[@]} -gt 0 ]; then
    [ "$(id -u)" = 0 ] || give_up "run this as root, or install: ${missing[*]}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi

# install_runtime NAME VERSION
install_runtime() {
    local folder=$cache/$1
    if ! "$folder/bin/$1" --version 2>/dev/null | grep -Fw "$2" >/dev/null; then
        command -v micromamba >/dev/null || give_up "$1 comes from conda-forge: install micromamba."
        rm -rf "$folder"
        micromamba create -y -q -p "$folder" --override-channels -c conda-forge "$1=$2"
    fi
}
install_runtime bun "$BUN_VERSION"
install_runtime deno "$DENO_VERSION"
