# shellcheck shell=bash
# The library's dependencies for MinGW-w64, which Debian has only as source. It is sourced from the project's root.
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh

windows_prefix=$PWD/build/windows-prefix
windows_sources=$PWD/build/windows-sources

# The machine's own list of sources is left alone.
fetch_debian_sources() {
    local mirror apt=(-qq -o "Dir::Etc::SourceList=$windows_sources/list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$windows_sources/lists" -o "Dir::Cache=$windows_sources/cache" -o "APT::Sandbox::User=$(id -un)")
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' 'Origin: Debian' | sed -n 1p)
    mkdir -p "$windows_sources"/{lists,cache}
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror bookworm main" >"$windows_sources/list"
    apt-get "${apt[@]}" update
    (cd "$windows_sources" && apt-get "${apt[@]}" source "$@" >/dev/null)
}

# Takes a folder with a CMakeLists.txt, and any options for CMake.
install_for_windows() {
    local work=$windows_sources/work
    rm -rf "$work"
    cmake -S "$1" -B "$work" -G Ninja --toolchain "$PWD/cmake/mingw.cmake" --log-level=ERROR -Wno-dev \
        -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF -DCMAKE_INSTALL_PREFIX="$windows_prefix" "${@:2}"
    cmake --build "$work" --parallel "$(nproc)" --target install >/dev/null
}

copy_header_only_libraries() {
    mkdir -p "$windows_prefix"/{include,share/cmake}
    cp -r /usr/include/{rapidjson,tl,fast_float} "$windows_prefix/include"
    cp -r /usr/share/cmake/{RapidJSON,tl-expected} "$windows_prefix/share/cmake"
    sed -i "s|\"/usr/include\"|\"$windows_prefix/include\"|" "$windows_prefix/share/cmake/RapidJSON/RapidJSONConfig.cmake"
}

need_windows_libraries() {
    need "${library_packages[@]}" "${test_packages[@]}" libjs-chart.js esbuild dpkg-dev wine wine64 \
        g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev
    [[ ! -f $windows_prefix/whole ]] || return 0
    fetch_debian_sources fmtlib highway libzip libzstd utf8proc
    copy_header_only_libraries
    install_for_windows /usr/src/googletest
    install_for_windows "$windows_sources"/fmtlib-*/ -DFMT_TEST=OFF -DFMT_DOC=OFF
    install_for_windows "$windows_sources"/highway-*/ -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
    install_for_windows "$windows_sources"/libzstd-*/build/cmake -DZSTD_BUILD_{SHARED,PROGRAMS}=OFF -DZSTD_LEGACY_SUPPORT=OFF
    install_for_windows "$windows_sources"/utf8proc-*/
    install_for_windows "$windows_sources"/libzip-*/ -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF \
        -DENABLE_{BZIP2,LZMA,ZSTD,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF
    # Their pkg-config files leave out what a static link needs.
    sed -i 's/^Libs: .*/& -lz/' "$windows_prefix/lib/pkgconfig/libzip.pc"
    sed -i 's/^Cflags: .*/& -DUTF8PROC_STATIC/' "$windows_prefix/lib/pkgconfig/libutf8proc.pc"
    touch "$windows_prefix/whole"
}
