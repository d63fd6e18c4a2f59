#!/usr/bin/env bash
# Prints the table of docs/performance.md, or the rows whose name matches $1. A figure is the median of RUNS runs,
# in which the two sides take turns.
set -euo pipefail
bin=build/release/bin
pattern=${1:-.}
runs=${RUNS:-5}
declare -A measured

median() { grep -o "\b$1=[^ ]*" | cut -d= -f2 | sort -g | sed -n "$(((runs + 1) / 2))p"; }

# Prints the time for each of `count` runs of a scenario: all in one call, or with a call for each.
time_runs() {
    local how=$1 count=$2 start call
    start=$(date +%s%N)
    if [[ $how == runs ]]; then
        "$bin/tickwell" run bench/duel.tick --runs "$count" >/dev/null
    else
        for ((call = 0; call < count; ++call)); do "$bin/tickwell" run bench/duel.tick >/dev/null; done
    fi
    echo "ns=$((($(date +%s%N) - start) / count)) bytes=0"
}

measure() {
    if [[ $2 == runs || $2 == calls ]]; then time_runs "${@:2}"; else "$bin/$1" "${@:2}"; fi
}

# Takes a name, Tickwell's arguments, the other side's call, the ratio to reach, and "same" if checksums must agree.
row() {
    local name=$1 own='' other='' floor='' run
    [[ $name =~ $pattern ]] || return 0
    read -ra own_call <<<"tickwell-bench $2"
    read -ra other_call <<<"$3"
    for ((run = 0; run < runs; ++run)); do
        # A row with no common checksum takes the runs that an earlier row made.
        [[ -z ${5:-} && -n ${measured[${own_call[*]}]:-} ]] || own+=$(measure "${own_call[@]}")$'\n'
        [[ -z ${5:-} && -n ${measured[$3]:-} || ! -x $bin/${other_call[0]} ]] || other+=$(measure "${other_call[@]}")$'\n'
    done
    own=${own:-${measured[${own_call[*]}]}} other=${other:-${measured[$3]:-}}
    measured[${own_call[*]}]=$own measured[$3]=$other
    if [[ ${5:-} == same && $(grep -o 'checksum=.*' <<<"$own$other" | sort -u | wc -l) != 1 ]]; then
        printf 'The checksums of "%s" differ:\n%s%s' "$name" "$own" "$other" >&2
        exit 1
    fi
    # A hundred entities never leave the cache, and only workloads of stats have a floor.
    if [[ $3 == *" ${own_call[1]} ${own_call[2]}" && ${own_call[1]} != role-change ]] && ((own_call[2] > 100)); then
        : "${measured[floor ${own_call[*]:1:2}]:=$("$bin/tickwell-bench" "floor-${own_call[1]}" "${own_call[2]}")}"
        floor=$(grep -o 'ns=[^ ]*' <<<"${measured[floor ${own_call[*]:1:2}]}" | cut -d= -f2)
    fi
    awk -v floor="$floor" -v name="$name" -v own="$(median ns <<<"$own")" -v other="$(median ns <<<"$other" || true)" \
        -v bytes="$(median bytes <<<"$own")" -v against="${3#tickwell-* }" -v target="$4" 'BEGIN {
        printf "| %s | %s | %s | ", name, own, (floor > 0 ? sprintf("%.1f", own / floor) : "")
        printf "%s | %s | ", (bytes > 0 && bytes < 1000 ? bytes : ""), against
        if (other == "") printf "skipped | | %s |\n", target
        else printf "%s | %.3g | %s%s |\n", other, other / own, target, (other / own < target ? " **missed**" : "")
    }'
}

versus_flat() { row "$1, $2" "$1 $2" "tickwell-baseline flat $1 $2" "$3" same; }

[[ -x $bin/tickwell-baseline ]] || echo "EnTT was not found, so the baseline is skipped." >&2
echo '| Workload | ns | Floors | Bytes | Against | Its ns | Ratio | Target |'
echo '|---|---|---|---|---|---|---|---|'
row 'skirmish, 100000' 'skirmish 100000' 'tickwell-baseline objects skirmish 100000' 20 same
versus_flat skirmish 100000 8
versus_flat skirmish 1000000 6
row 'skirmish, 1000000, two threads' 'skirmish 1000000 2' 'tickwell-bench skirmish 1000000' 1.3 same
row 'skirmish, 120000, two threads' 'skirmish 120000 2' 'tickwell-bench skirmish 120000' 1 same
versus_flat unbatched 100000 1
versus_flat unbatched 1000000 1
versus_flat town 100000 50
versus_flat town 1000000 50
versus_flat changing-town 100000 1
versus_flat skirmish 100 1
versus_flat town 100 1
for cliff in jitter slow-ticks dilated churn gear wide host; do versus_flat "$cliff" 100000 1; done
versus_flat rpg 100000 3
versus_flat rpg 1000000 3
row 'role change, 100000' 'role-change 100000' 'tickwell-baseline objects role-change 100000' 3 same
row 'idle NPCs, 100000' 'idle-npcs 100000' 'tickwell-baseline flat skirmish 100000' 1
row 'melee, 100000' 'melee 100000' 'tickwell-baseline flat skirmish 100000' 0.0667
row 'a week, 20 NPCs' 'week 20' 'tickwell-baseline flat skirmish 100000' 0.5
for step in snapshot restore; do
    row "$step, 1000000" "$step 1000000" 'tickwell-baseline flat skirmish 1000000' 0.0667
    row "$step, growth" "$step 1000000" "tickwell-bench $step 100000" 0.5
done
row 'many runs, 10000' 'runs 10000' 'tickwell-bench calls 200' 50
row 'check, 5000 files' 'check 5000' 'tickwell-bench parse 5000' 0.2
row 'check, growth' 'check 50000' 'tickwell-bench check 5000' 0.5
for call in rollback{,-snapshot,-restore,-ticks}' 1000' predict-{server,client}' 100'; do
    [[ $call =~ $pattern ]] || continue
    read -ra arguments <<<"$call"
    figures=$(for ((run = 0; run < runs; ++run)); do "$bin/tickwell-bench" "${arguments[@]}"; done)
    echo "| ${call/ /, } | $(median ns <<<"$figures") |  | $(median bytes <<<"$figures") |  |  |  |  |"
done
if [[ memory =~ $pattern ]]; then
    printf '\nReading memory takes %s ns for 64 bytes.\n' "$($bin/tickwell-bench memory 8000000 | grep -o 'ns=[^ ]*' | cut -d= -f2)"
fi
