#!/usr/bin/env bash
# Installs what `make matrix` needs beyond gcc, make and Node. For Debian 12, as root.
set -euo pipefail

BUN_VERSION=1.3.11
bun_folder=${XDG_CACHE_HOME:-$HOME/.cache}/joysim/bun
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

if [ "$("$bun_folder/bin/bun" --version 2>/dev/null)" != "$BUN_VERSION" ]; then
    command -v micromamba >/dev/null || give_up "Bun comes from conda-forge: install micromamba."
    rm -rf "$bun_folder"
    micromamba create -y -q -p "$bun_folder" --override-channels -c conda-forge "bun=$BUN_VERSION"
fi
