# shellcheck shell=bash
# Building the site and the npm package. It is sourced from the project's root.
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
# shellcheck source=scripts/cross.sh
source scripts/cross.sh

# Takes a folder of build/, a package of conda-forge, and any options for micromamba.
need_from_conda() {
    [[ ! -f build/$1/whole ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba, to install $2 from conda-forge. Install it, and run this again." >&2
        return 1
    fi
    micromamba create -q -y -p "$PWD/build/$1" -c conda-forge "${@:2}" >/dev/null
    touch "build/$1/whole"
}

need_emscripten() {
    need_from_conda emscripten emscripten=4.0.9
    # The binaryen that comes with it is too old to link.
    need_from_conda binaryen binaryen=121
    export EM_BINARYEN_ROOT=$PWD/build/binaryen
    # Emscripten compiles its system libraries on first use, which takes minutes. So they outlive build/.
    export EM_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/tickwell/emscripten-4.0.9
    mkdir -p "$EM_CACHE"
}

need_web_libraries() {
    need "${library_packages[@]}" "${page_packages[@]}" libcli11-dev dpkg-dev python3
    need_emscripten
    local prefix=build/web-prefix
    [[ ! -f $prefix/whole ]] || return 0
    fetch_debian_sources zlib
    # Its CMake file names a resource for Windows, which Debian leaves out. And it builds a shared library too, which
    # here would be a second libz.a.
    sed -i 's,win32/zlib1.rc,,; s/(zlib zlibstatic PROPERTIES/(zlibstatic PROPERTIES/' "$debian_sources"/zlib-*/CMakeLists.txt
    cross_install web "$debian_sources"/zlib-*/ -DINSTALL_PKGCONFIG_DIR="$PWD/$prefix/lib/pkgconfig"
    cross_install_libraries web
    cp -r /usr/include/CLI "$prefix/include"
    touch "$prefix/whole"
}

# Those of Tickwell, and of all that is linked into the engine.
engine_licences() {
    tail -n +1 LICENSE build/emscripten/lib/emscripten-*/{LICENSE,system/lib/libc/musl/COPYRIGHT,system/lib/libcxx/LICENSE.TXT} \
        /usr/share/doc/{rapidjson,libexpected,libfmt,libhwy,libzip,libzstd,libutf8proc,libfast-float,libcli11,zlib1g}-dev/copyright
}

pack_for_npm() {
    local package=build/npm/package version
    version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' build/wasm/CMakeCache.txt)
    rm -rf build/npm
    mkdir -p "$package"
    cp apps/wasm/npm/{*.js,package.json,README.md} build/wasm/bin/command.{mjs,wasm} "$package"
    engine_licences >"$package/licenses.txt"
    (cd "$package" && npm pkg set version="$version" && npm pack --loglevel=error --pack-destination .. >/dev/null)
}

build_web() {
    need_web_libraries
    need_node_modules
    build wasm tickwell-command tickwell-page
    pack_for_npm
    node scripts/site.js
    rm -r build/npm/package
}
