# shellcheck shell=bash
# What a build with MinGW-w64 needs. It is sourced from the project's root.
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
# shellcheck source=scripts/cross.sh
source scripts/cross.sh

need_windows_libraries() {
    need "${library_packages[@]}" "${page_packages[@]}" "${test_packages[@]}" dpkg-dev wine wine64 \
        g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev
    [[ ! -f build/windows-prefix/whole ]] || return 0
    cross_install_libraries windows
    cross_install windows /usr/src/googletest
    touch build/windows-prefix/whole
}
