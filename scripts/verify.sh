#!/usr/bin/env bash
# The checks that are too slow for every change. With no argument it runs all but `bare`.
set -euo pipefail
# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh
# shellcheck source=scripts/windows.sh
source scripts/windows.sh
# shellcheck source=scripts/web.sh
source scripts/web.sh
# shellcheck source=scripts/releases.sh
source scripts/releases.sh
need clang-19 libclang-rt-19-dev gcovr git

# The pinned hash in both release builds. `threads` and `coverage` run it in both debug builds.
verify_compilers() {
    run_tests release -R Determinism
    build clang tickwell-tests
    build/clang/bin/tickwell-tests --gtest_filter='Determinism.*:Model.*:Snapshots.*'
}

# The library's own sources, with another standard library and with a newer fmt. Debian's fmt and GoogleTest are built
# for libstdc++, so nothing is linked against libc++.
verify_libraries() {
    need libc++-19-dev
    [[ -d build/fmt11 ]] || micromamba create -q -y -p "$PWD/build/fmt11" -c conda-forge 'fmt=11' --no-deps >/dev/null
    build libcxx tickwell tickwell-workbench
    build newer-fmt tickwell tickwell-workbench tickwell-app
}

# The library, the workbench, their tests and the examples. The program needs POSIX, and the benchmark TBB.
verify_windows() {
    need_windows_libraries
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8
    wineboot --init 2>/dev/null
    run_tests windows
    build_web
    need_from_conda node-for-windows nodejs=20 --platform win-64
    winecfg -v win10
    node tests/web/windows.js build/node-for-windows/node.exe
}

verify_threads() {
    need_postgres
    need_node_modules
    build threads tickwell-tests tickwell-program
    export TSAN_OPTIONS=halt_on_error=1
    build/threads/bin/tickwell-tests --gtest_filter='Determinism.*:Model.*Threads'
    TICKWELL=$PWD/build/threads/bin/tickwell node --test --test-concurrency=1 tests/program/server.test.js tests/cluster/{ownership,travel}.test.js
}

# Takes a file, a sed script that takes a safeguard out of it, and what the fault test must then say.
expect_fault_test_to_catch() {
    local copy=build/mutant
    sed "$2" "$1" >"$copy/$1"
    if cmp -s "$1" "$copy/$1"; then echo "$1 no longer has what this takes out: $2" >&2 && return 1; fi
    cmake --build "$copy/build" --parallel "$(nproc)" --target tickwell-program >/dev/null
    TICKWELL=$PWD/$copy/build/bin/tickwell node --test-reporter=spec tests/cluster/faults.test.js >"$copy/log" || true
    grep -m 1 -E "AssertionError.*($3)" "$copy/log"
    cp "$1" "$copy/$1"
}

# Ten minutes of faults. Then the short schedule on a copy without the epoch's check, and on one that does not test its
# entities against their rows, to show that the test can fail.
verify_faults() {
    need_postgres
    build release tickwell-program
    FAULT_SECONDS=600 FAULT_SEED=${FAULT_SEED:-2} node --test-reporter=spec tests/cluster/faults.test.js

    mkdir -p build/mutant
    git ls-files -z | xargs -0 cp --parents -t build/mutant
    ln -sfn "$PWD/node_modules" build/mutant/node_modules
    cmake -S build/mutant -B build/mutant/build -G Ninja -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_COMPILER=clang++-19 >/dev/null
    expect_fault_test_to_catch apps/tickwell/storage/lease.cpp '/if (owned.empty()) throw/d' 'an old owner has written'
    expect_fault_test_to_catch apps/tickwell/cluster/succession.cpp 's/rows = find_travellers(.*/rows;/' 'set back|exactly one world'
}

verify_fuzz() {
    build fuzz tickwell-fuzz
    export SECONDS_EACH=${FUZZ_SECONDS:-300}
    # The manual's keys, types and commands, which mutation alone would hardly hit.
    # shellcheck disable=SC2016
    grep -ohE '`[^`]+`' docs/reference/{stats,effects,combat,roles,scenarios,time}.md | grep -oE '[A-Za-z_]{3,}' | sort -u |
        sed 's/.*/"&"/' >build/fuzz/words
    # Every asset file of the project is a starting point too.
    mkdir -p build/fuzz/corpus/assets
    find packs tests/scenarios/packs -path '*/Server/*.json' -exec cp {} build/fuzz/corpus/assets \;
    # shellcheck disable=SC2016
    find fuzz/corpus -mindepth 1 -type d -printf '%f\n' | xargs -P "$(nproc)" -I{} bash -c '
        mkdir -p build/fuzz/corpus/$0
        TICKWELL_FUZZ=$0 build/fuzz/bin/tickwell-fuzz build/fuzz/corpus/$0 fuzz/corpus/$0 -max_total_time=$SECONDS_EACH \
            -dict=build/fuzz/words -timeout=20 -artifact_prefix=build/fuzz/$0- 2>build/fuzz/$0.log ||
            { tail -n 60 build/fuzz/$0.log; exit 1; }
        echo "$0: $(tail -n 1 build/fuzz/$0.log)"' {}
}

verify_coverage() {
    build coverage all
    find build/coverage -name '*.gcda' -delete
    run_tests coverage
    gcovr --root . --filter src/ --gcov-ignore-parse-errors --fail-under-line 90 --txt build/coverage/lines.txt --print-summary build/coverage/src
}

verify_install() {
    ./dev package
    build_web
    local work root=$PWD way
    work=$(mktemp -d)
    dpkg-deb --extract build/release/tickwell_*.deb "$work/deb"
    cp -r tests/consumer examples/rpg packs/arena "$work"
    (
        cd "$work"
        deb/usr/bin/tickwell run deb/usr/share/tickwell/packs/arcana/caster.tick --quiet
        npm install --loglevel=error --global --prefix npm "$root"/build/npm/tickwell-*.tgz
        for way in deb/usr npm; do
            "$way/bin/tickwell" check arena
            "$way/bin/tickwell" run arena/sentry.tick --quiet
        done
        cmake -S consumer -B found -G Ninja -DCMAKE_PREFIX_PATH="$work/deb/usr"
        cmake -S consumer -B fetched -G Ninja -DBUILD_SHARED_LIBS=ON -DFETCH_FROM="file://$root"
        for way in found fetched; do
            cmake --build "$way" --parallel "$(nproc)"
            "$way/consumer"
        done
        cmake -S rpg -B game -G Ninja -DCMAKE_PREFIX_PATH="$work/deb/usr"
        cmake --build game
        game/rpg | diff rpg/main.out -
        read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find deb -name tickwell.pc)") pkg-config --cflags --libs tickwell)
        g++ -std=c++20 consumer/main.cpp "${flags[@]}" -o by-pkg-config
        ./by-pkg-config
        # With pkg-config finding nothing, as where libzip is missing.
        PKG_CONFIG_LIBDIR=$work cmake -S consumer -B optional -G Ninja -DCMAKE_PREFIX_PATH="$work/deb/usr" -DEXPECT_MISSING=ON
    )
    rm -r "$work"
}

# The package, and the README's two commands, each where nothing is installed yet. It needs root, and so runs only when
# it is named.
verify_bare() {
    need debootstrap
    ./dev package
    local roots=build/bare
    rm -rf "$roots"
    mkdir -p "$roots"
    debootstrap --variant=minbase bookworm "$roots/source" >/dev/null
    cp -a "$roots/source" "$roots/package"
    cp build/release/tickwell_*.deb "$roots/package/tickwell.deb"
    chroot "$roots/package" apt-get install -y -qq --no-install-recommends /tickwell.deb >/dev/null
    chroot "$roots/package" env -C /srv tickwell run /usr/share/tickwell/packs/arcana/caster.tick
    git archive --prefix=tickwell/ HEAD | tar -x -C "$roots/source"
    # Certificates that npm is told to trust are needed there too, under a name that no package will write over.
    if [[ -n ${NODE_EXTRA_CA_CERTS:-} ]]; then
        cp "$NODE_EXTRA_CA_CERTS" "$roots/source/extra-certificates.pem"
        local -x NODE_EXTRA_CA_CERTS=/extra-certificates.pem
    fi
    chroot "$roots/source" bash -c 'cd tickwell && ./dev demo && ./dev test'
    rm -rf "$roots"
}

(($#)) || set -- releases compilers libraries windows threads faults coverage install fuzz
for step; do
    echo "== $step"
    "verify_$step"
done
echo "Verified: $*"
