// What is measured besides a tick of stats. Each figure is for one of `count` things.
#pragma once

#include <rapidjson/reader.h>

#include <numeric>
#include <set>
#include <sstream>

#include "driver.hpp"
#include "engine.hpp"

namespace bench {

inline tickwell::Assets farm_assets() {
    return tickwell::load_assets({std::filesystem::path{TICKWELL_BENCH_DIR} / "../tests/fixtures/first-farm"}).value();
}

inline Figures role_changes(std::uint64_t count) {
    tickwell::World world{farm_assets()};
    std::vector<tickwell::Entity> herd(count);
    for (tickwell::Entity& npc : herd) npc = world.spawn_npc("Wild_Calf").value();
    Stopwatch watch;
    std::uint64_t checksum = 0;
    for (std::uint64_t round = 0; round < role_change_rounds; ++round) {
        watch.time([&] {
            for (const tickwell::Entity npc : herd)
                world.npc(npc).request_role(round % 2 == 0 ? "Tame_Calf" : "Wild_Calf").value();
            world.tick();
            std::ranges::transform(world.events<tickwell::RoleChanged>(), herd.begin(), &tickwell::RoleChanged::after);
        });
        for (const tickwell::Entity npc : herd)
            checksum = mix(checksum + static_cast<std::uint64_t>(world.stats(npc).get(tickwell::stat::health)));
    }
    return {watch.nanoseconds_per(role_change_rounds * count), 0, checksum};
}

/// Calves that have nothing to do but sleep, wake and grow up.
inline Figures idle_npcs(std::uint64_t count) {
    constexpr std::uint64_t ticks = 120;
    tickwell::World world{farm_assets()};
    for (std::uint64_t npc = 0; npc < count; ++npc) world.spawn_npc("Wild_Calf").value();
    for (int tick = 0; tick < 50; ++tick) world.tick();
    Stopwatch watch;
    watch.time([&] {
        for (std::uint64_t tick = 0; tick < ticks; ++tick) world.tick();
    });
    return {watch.nanoseconds_per(ticks * count), 0, world.hash()};
}

/// Such calves for a game week, with the ticks in which nothing happens jumped over.
inline Figures week(std::uint64_t count) {
    constexpr std::uint64_t ticks = std::uint64_t{7} * 2880 * 30;
    tickwell::World world{farm_assets()};
    for (std::uint64_t npc = 0; npc < count; ++npc) world.spawn_npc("Wild_Calf").value();
    Stopwatch watch;
    watch.time([&] { world.advance(ticks, [](std::uint64_t /*passed*/) { return true; }); });
    return {watch.nanoseconds_per(ticks * count), 0, world.hash()};
}

/// Armoured pairs who keep attacking with a three-step combo. The figure is for one hit, and has the whole tick in it.
inline Figures melee(std::uint64_t count) {
    constexpr std::size_t warm_up_ticks = 90, timed_ticks = 120, starting_ticks = 45;
    const auto assets = tickwell::load_assets({std::filesystem::path{TICKWELL_BENCH_DIR} / "melee-pack"}).value();
    tickwell::World world{assets, {.edition = 2}};
    std::vector<tickwell::Entity> fighters(count - count % 2);
    for (tickwell::Entity& fighter : fighters) {
        fighter = world.spawn_player();
        world.gear(fighter).equip(tickwell::GearSlot::Weapon, "Sabre").value();
        world.gear(fighter).equip(tickwell::GearSlot::Chest, "Mail").value();
        world.gear(fighter).recalculate();
        world.stats(fighter).maximize(tickwell::stat::health);
    }
    // They start in different ticks, so that those who strike together do not lie together in memory.
    for (std::size_t tick = 0; tick < warm_up_ticks; ++tick) {
        for (std::size_t index = 0; index < fighters.size(); ++index)
            if (mix(index) % starting_ticks == tick)
                world.combat(fighters[index]).attack(tickwell::Button::Primary, {{fighters[index ^ 1U]}}).value();
        world.tick();
    }

    Stopwatch watch;
    std::uint64_t hits = 0;
    for (std::size_t tick = 0; tick < timed_ticks; ++tick) {
        watch.time([&] { world.tick(); });
        hits += world.events<tickwell::Hit>().size();
    }
    const double bytes = peak_resident_bytes() / static_cast<double>(count);
    return {watch.nanoseconds_per(hits), bytes, world.hash()};
}

/// Of a skirmish at its end.
inline Figures saving(std::uint64_t count, bool restores) {
    Driver<Engine> driver{workloads[0], count, tickwell::WorldOptions{}};
    driver.run();
    const tickwell::World& world = driver.engine().world;
    tickwell::World other{world.assets()};
    Stopwatch snapshot_watch, restore_watch;
    tickwell::Bytes bytes;
    snapshot_watch.time([&] { bytes = world.snapshot(); });
    restore_watch.time([&] { other.restore(bytes).value(); });
    if (other.hash() != world.hash()) throw std::logic_error{"the restored world differs"};
    return {(restores ? restore_watch : snapshot_watch).nanoseconds_per(count),
            static_cast<double>(bytes.size()) / static_cast<double>(count), world.hash()};
}

/// A pack of items and effects that name each other and the game's assets. The other side reads it with RapidJSON.
inline Figures checking(std::uint64_t count, bool only_parses) {
    const ScratchFolder pack;
    for (std::uint64_t file = 0; file < count; ++file) {
        const std::string bonus = R"({"Health": [{"Amount": 5, "CalculationType": "Additive"}]})";
        if (file % 2 == 0)
            pack.write(
                fmt::format("Server/Item/Items/Blade_{}.json", file),
                fmt::format(
                    R"({{"Parent": "Template_{}", "Icon": "Icons/Blade.png", "Recipe": {{"Input": [{{"ItemId": "Bar", "Quantity": 3}}]}}, "Weapon": {{"StatModifiers": {}}}}})",
                    file % 97, bonus));
        else
            pack.write(
                fmt::format("Server/Entity/Effects/Charm_{}.json", file),
                fmt::format(
                    R"({{"Duration": 5, "RawStatModifiers": {}, "ApplyConditions": [{{"Id": "HasEffect", "EffectId": "Charm_{}"}}]}})",
                    bonus, file / 2));
    }
    Stopwatch watch;
    std::uint64_t seen = 0;
    watch.time([&] {
        if (!only_parses) {
            seen = tickwell::check_packs({pack.path}).value().size();
            return;
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator{pack.path}) {
            if (!entry.is_regular_file()) continue;
            std::ostringstream text;
            text << std::ifstream{entry.path()}.rdbuf();
            const std::string bytes = text.str();
            rapidjson::StringStream stream{bytes.c_str()};
            rapidjson::BaseReaderHandler<> ignore;
            seen += rapidjson::Reader{}.Parse(stream, ignore).IsError() ? 0 : 1;
        }
    });
    return {watch.nanoseconds_per(count), 0, seen};
}

/// Reading `count` cache lines in order, for the floor that memory sets.
inline Figures memory(std::uint64_t count) {
    std::vector<std::uint64_t> words(count * 8);
    std::iota(words.begin(), words.end(), count);
    Stopwatch watch;
    // Volatile, so that the reading is neither dropped nor moved out of the timing.
    volatile std::uint64_t sum = 0;
    watch.time([&] { sum = std::accumulate(words.begin(), words.end(), std::uint64_t{sum}); });
    return {watch.nanoseconds_per(count), 0, sum};
}

/// What memory would take to move only what a workload's last tick had to: each line of values with a change in it,
/// in and out, and each event, out and in.
inline Figures memory_floor(const Workload& workload, std::uint64_t count) {
    constexpr std::size_t line_bytes = 64, lines_read = 8'000'000;
    Driver<Engine> driver{workload, count, tickwell::WorldOptions{}};
    const std::uint64_t checksum = driver.run().checksum;
    const auto changes = driver.engine().world.events<tickwell::StatChanged>();
    std::set<std::pair<tickwell::StatId, std::size_t>> lines;
    for (const auto& change : changes) lines.emplace(change.stat, change.entity.index * sizeof(float) / line_bytes);
    const double bytes =
        2.0 * static_cast<double>(lines.size() * line_bytes + changes.size_bytes()) / static_cast<double>(count);
    return {bytes / line_bytes * memory(lines_read).nanoseconds, bytes, checksum};
}

}  // namespace bench
