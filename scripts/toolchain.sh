# shellcheck shell=bash
# Installing what is missing, and building. It is sourced from the project's root.

library_packages=(g++ cmake ninja-build ccache pkg-config rapidjson-dev libexpected-dev libfmt-dev libhwy-dev libzip-dev
    libzstd-dev libutf8proc-dev libfast-float-dev)
program_packages=(libcli11-dev libedit-dev libsqlite3-dev libpq-dev libssl-dev libtbb-dev libboost1.81-dev)
page_packages=(esbuild)
test_packages=(libgtest-dev libgmock-dev)
# shellcheck disable=SC2034 # .ci/run and dev use it
sanitizer_packages=(clang-19 libclang-rt-19-dev mold)

# Takes Debian 12's names of packages.
need() {
    local missing=() package sudo=()
    if ! grep -qs '^VERSION_CODENAME=bookworm' /etc/os-release; then
        echo "This is not Debian 12, so install your system's counterparts of: $*" >&2
        return
    fi
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Debian's package would also make a database for the whole machine, and start it.
need_postgres() {
    need libpq-dev
    [[ ! -x $(pg_config --bindir)/initdb ]] || return 0
    need postgresql-common
    local setting=/etc/postgresql-common/createcluster.d/tickwell.conf sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" install -D -m 644 /dev/stdin "$setting" <<<'create_main_cluster = false'
    need postgresql
    "${sudo[@]}" rm "$setting"
}

need_node_modules() {
    command -v npm >/dev/null || need nodejs npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --loglevel=error >/dev/null
}

# EnTT is optional: without it there is no baseline, and one example less.
need_entt() {
    if [[ ! -d build/entt ]] && command -v micromamba >/dev/null; then
        micromamba create -q -y -p "$PWD/build/entt" -c conda-forge 'entt=3.16' >/dev/null || echo "EnTT could not be installed." >&2
    fi
}

configure() {
    need "${library_packages[@]}" "${program_packages[@]}" "${page_packages[@]}" "${test_packages[@]}"
    need_node_modules
    local launcher=
    if command -v ccache >/dev/null; then launcher=ccache; fi
    cmake --preset "$1" --log-level=NOTICE -DCMAKE_CXX_COMPILER_LAUNCHER="$launcher" >&2
}

# Takes a preset, and any targets.
build() {
    [[ -f build/$1/build.ninja ]] || configure "$1"
    cmake --build "build/$1" --parallel "$(nproc)" --target "${@:2}" >&2
}

# Takes a preset, and any options for ctest.
run_tests() {
    build "$1" all
    ctest --test-dir "build/$1" --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
}
