#!/usr/bin/env bash
# Fetches one pinned build dependency into a folder, without root.
#   toolchain.sh emscripten|cglm|cjson VERSION FOLDER
set -euo pipefail

what=$1 version=$2 folder=$3
mkdir -p "$folder"
work=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$work"' EXIT

has() { command -v "$1" >/dev/null; }

give_up() {
    echo "joysim: cannot get $what $version. $1" >&2
    [ ! -s "$work/log" ] || tail -n 5 "$work/log" >&2
    exit 1
}

# apt-get on package lists of our own, with sources switched on, so the system's are left alone.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/none" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

# Prints the full version under which the distribution carries our pinned release of a package.
distribution_version() {
    local kind=$1 package=$2
    has apt-get || return 1
    mkdir -p "$work/none" "$work/lists/partial" "$work/cache/archives/partial"
    # shellcheck disable=SC2016 # apt expands these fields
    apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | grep -E '/(debian|ubuntu)[a-z-]*/ [a-z-]+ (main|universe)$' |
        sort -u | sed "s/^/$kind /" >"$work/sources.list"
    private_apt update >>"$work/log" 2>&1 || true
    apt-cache -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts="$work/none" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" madison "$package" |
        awk -v pin="$version-" 'index($3, pin) == 1 && !found++ { print $3 } END { exit !found }'
}

clone() { git clone -q --depth 1 --branch "$2" "$1" "$3" >>"$work/log" 2>&1; }

fetch_cglm() {
    local full headers
    if full=$(distribution_version deb libcglm-dev); then
        (cd "$work" && private_apt download "libcglm-dev=$full" && dpkg -x libcglm-dev*.deb deb)
        headers=$work/deb/usr/include/cglm
    elif clone https://github.com/recp/cglm "v$version" "$work/git"; then
        headers=$work/git/include/cglm
    else
        give_up "Copy its include/cglm folder into $folder and create the file $folder/ready."
    fi
    cp -R "$headers" "$folder/"
}

fetch_cjson() {
    local full
    if has dpkg-source && full=$(distribution_version deb-src cjson); then
        (cd "$work" && private_apt source --download-only "cjson=$full" &&
            dpkg-source -x cjson*.dsc source) >>"$work/log" 2>&1 || give_up "apt-get source failed."
    elif ! clone https://github.com/DaveGamble/cJSON "v$version" "$work/source"; then
        give_up "Copy cJSON.c and cJSON.h into $folder and create the file $folder/ready."
    fi
    cp "$work/source/cJSON.c" "$work/source/cJSON.h" "$folder/"
}

# Leaves FOLDER/run, which runs a command with Emscripten on PATH. Its folder holds another node,
# python and clang, so nothing else may see it.
fetch_emscripten() {
    local conda setup
    conda=$(command -v micromamba mamba conda | head -n 1 || true)
    if has emcc && [ "$(emcc -dumpversion | cut -d. -f1)" -ge "${version%%.*}" ]; then
        setup="PATH=\"$(dirname "$(command -v emcc)"):\$PATH\""
    elif [ -n "$conda" ] && "$conda" create -y -q -p "$folder/conda" --override-channels \
        -c conda-forge "emscripten=$version" >>"$work/log" 2>&1; then
        setup="PATH=\"$folder/conda/bin:\$PATH\""
    elif rm -rf "$folder/emsdk" &&
        clone https://github.com/emscripten-core/emsdk "$version" "$folder/emsdk" &&
        "$folder/emsdk/emsdk" install "$version" && "$folder/emsdk/emsdk" activate "$version"; then
        setup="EMSDK_QUIET=1 . \"$folder/emsdk/emsdk_env.sh\""
    else
        give_up "Install micromamba, or put emcc ${version%%.*} or later on PATH."
    fi
    printf '#!/usr/bin/env bash\n%s\nexec "$@"\n' "$setup" >"$folder/run"
    chmod +x "$folder/run"
    "$folder/run" emcc --version >>"$work/log" 2>&1 || give_up "emcc does not start."
}

echo "joysim: fetching $what $version into $folder"
"fetch_$what"
touch "$folder/ready"
