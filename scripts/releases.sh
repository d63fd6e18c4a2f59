# shellcheck shell=bash
# Holds today's code to what was written against release 1. It is sourced from the project's root.

release_1=9312193
released=$PWD/build/release-1

build_release_1() {
    need libjs-chart.js
    [[ ! -x $released/prefix/bin/tickwell ]] || return 0
    mkdir -p "$released/source"
    git archive "$release_1" | tar -x -C "$released/source"
    cmake -S "$released/source" -B "$released/build" -G Ninja --log-level=NOTICE -DCMAKE_BUILD_TYPE=None \
        -DCMAKE_CXX_COMPILER=clang++-19 -DTICKWELL_BUILD_TESTS=OFF
    cmake --build "$released/build" --parallel "$(nproc)" >/dev/null
    cmake --install "$released/build" --prefix "$released/prefix" >/dev/null
}

# Takes an installed Tickwell, a source file and the program to make.
compile_against() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$1" -name tickwell.pc)") pkg-config --cflags --libs tickwell)
    g++ -std=c++20 -Wall -Wextra -Werror -isystem build/entt/include "$2" "${flags[@]}" -o "$3"
}

check_released_programs() {
    local example
    for example in "$released"/source/examples/*.cpp; do
        compile_against "$released/today" "$example" "$released/example"
        env -C "$released/source/examples" "$released/example" | diff "${example%.cpp}.out" -
    done
    cmake -S "$released/source/tests/consumer" -B "$released/consumer" -G Ninja --log-level=NOTICE -DCMAKE_PREFIX_PATH="$released/today"
    cmake --build "$released/consumer"
    "$released/consumer/consumer"
}

check_released_fixtures() {
    diff -r "$released/source/tests/fixtures/format-1" tests/fixtures/format-1
    cmp "$released/source/tests/fixtures/format-1.save" tests/fixtures/format-1.save
    build/release/bin/tickwell-app-tests --gtest_filter='Fixture.*:Release2.*' --gtest_brief=1
}

check_released_replica() {
    compile_against "$released/today" tests/releases/server.cpp "$released/server"
    compile_against "$released/prefix" tests/releases/client.cpp "$released/client"
    rm -f "$released/requests"
    mkfifo "$released/requests"
    # shellcheck disable=SC2094
    "$released/server" <"$released/requests" | "$released/client" >"$released/requests"
}

verify_releases() {
    need_entt
    build_release_1
    build release tickwell-program tickwell-app-tests
    cmake --install build/release --prefix "$released/today" >/dev/null
    check_released_programs
    check_released_fixtures
    check_released_replica
    RELEASE_SOURCE=$released/source RELEASE_PROGRAM=$released/prefix/bin/tickwell node --test-reporter=spec tests/releases/outputs.test.js
}
