# shellcheck shell=bash
# The library's dependencies for other platforms, which Debian has only as source. It is sourced from the project's root.

debian_sources=$PWD/build/sources

# The machine's own list of sources is left alone.
fetch_debian_sources() {
    local mirror apt=(-qq -o "Dir::Etc::SourceList=$debian_sources/list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$debian_sources/lists" -o "Dir::Cache=$debian_sources/cache" -o "APT::Sandbox::User=$(id -un)")
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' 'Origin: Debian' | sed -n 1p)
    mkdir -p "$debian_sources"/{lists,cache}
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >"$debian_sources/list"
    apt-get "${apt[@]}" update
    (cd "$debian_sources" && apt-get "${apt[@]}" source "$@" >/dev/null)
}

# Takes a platform that has a file in cmake/, a folder with a CMakeLists.txt, and any options for CMake.
cross_install() {
    local work=$debian_sources/work
    rm -rf "$work"
    CFLAGS=-w CXXFLAGS=-w cmake -S "$2" -B "$work" -G Ninja --toolchain "$PWD/cmake/$1.cmake" --log-level=ERROR -Wno-dev \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX="$PWD/build/$1-prefix" "${@:3}"
    cmake --build "$work" --parallel "$(nproc)" --target install -- --quiet | { grep -v "^-- " || true; }
}

# Takes a platform, which must have zlib already.
cross_install_libraries() {
    local prefix=$PWD/build/$1-prefix
    mkdir -p "$prefix"/{include,share/cmake}
    cp -r /usr/include/{rapidjson,tl,fast_float} "$prefix/include"
    cp -r /usr/share/cmake/{RapidJSON,tl-expected} "$prefix/share/cmake"
    sed -i "s|\"/usr/include\"|\"$prefix/include\"|" "$prefix/share/cmake/RapidJSON/RapidJSONConfig.cmake"

    fetch_debian_sources fmtlib highway libzip libzstd utf8proc
    cross_install "$1" "$debian_sources"/fmtlib-*/ -DFMT_TEST=OFF -DFMT_DOC=OFF
    cross_install "$1" "$debian_sources"/highway-*/ -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    cross_install "$1" "$debian_sources"/libzstd-*/build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
    cross_install "$1" "$debian_sources"/utf8proc-*/
    cross_install "$1" "$debian_sources"/libzip-*/ -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF
    # Their pkg-config files leave out what a static link needs.
    sed -i 's/^Libs: .*/& -lz/' "$prefix/lib/pkgconfig/libzip.pc"
    sed -i 's/^Cflags: .*/& -DUTF8PROC_STATIC/' "$prefix/lib/pkgconfig/libutf8proc.pc"
}
