#include <cstdlib>
#include <cstring>

#include "support/packs.hpp"

namespace {

std::size_t allocations = 0, bytes_in_use = 0;

/// It lies just before what is handed out.
struct Receipt {
    void* start;
    std::size_t size;
};

void* counted(std::size_t size, std::size_t alignment = alignof(std::max_align_t)) {
    std::size_t room = size + alignment;
    const Receipt receipt{std::malloc(sizeof(Receipt) + room), size};
    if (!receipt.start) throw std::bad_alloc{};
    void* memory = static_cast<Receipt*>(receipt.start) + 1;
    std::align(alignment, size, memory, room);
    std::memcpy(static_cast<Receipt*>(memory) - 1, &receipt, sizeof receipt);
    ++allocations;
    bytes_in_use += size;
    return memory;
}

[[gnu::noinline]] void give_back(void* memory) {
    if (!memory) return;
    const Receipt receipt = static_cast<Receipt*>(memory)[-1];
    bytes_in_use -= receipt.size;
    std::free(receipt.start);
}

}  // namespace

void* operator new(std::size_t size) { return counted(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return counted(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return counted(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* memory) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { give_back(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { give_back(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { give_back(memory); }

namespace tickwell::test {
namespace {

Assets demo_assets() { return load_assets({in_project("packs/arcana"), in_project("packs/farm")}).value(); }

TEST(Memory, ASteadyTickAllocatesNothing) {
    World world{demo_assets()};
    std::vector<Entity> fighters;
    for (int count = 0; count < 300; ++count) {
        fighters.push_back(count % 3 == 0 ? world.spawn_npc("Wild_Calf").value() : world.spawn_player());
        world.gear(fighters.back()).equip(GearSlot::Chest, "Moss_Robe").value();
    }
    std::size_t in_ticks = 0, changes = 0;
    for (std::size_t tick = 0; tick < 3000; ++tick) {
        const Entity fighter = fighters[tick % fighters.size()];
        world.actor(fighter).respawn();
        world.actor(fighter).damage(20);
        world.stats(fighter).set(stat::stamina, -1);
        world.stats(fighter).minimize(StatId{12});
        world.effects(fighter).apply("Nightshade").value();
        const std::size_t before = allocations;
        world.tick();
        if (tick < 2000) continue;
        in_ticks += allocations - before;
        changes += world.events<StatChanged>().size();
    }
    EXPECT_EQ(in_ticks, 0U);
    EXPECT_GT(changes, 10'000U);
}

TEST(Memory, ASteadyMeleeAllocatesNothing) {
    World world{load_assets({in_project("bench/melee-pack")}).value(), {.edition = 2}};
    std::vector<Entity> fighters(200);
    for (Entity& fighter : fighters) {
        fighter = world.spawn_player();
        world.gear(fighter).equip(GearSlot::Weapon, "Sabre").value();
        world.gear(fighter).equip(GearSlot::Chest, "Mail").value();
        world.gear(fighter).recalculate();
        world.stats(fighter).maximize(stat::health);
    }
    for (std::size_t index = 0; index < fighters.size(); ++index) {
        world.combat(fighters[index]).attack(Button::Primary, {{fighters[index ^ 1U]}}).value();
        world.tick();
    }
    run_ticks(world, 300);

    const std::size_t before = allocations;
    std::size_t hits = 0;
    for (int tick = 0; tick < 300; ++tick) {
        world.tick();
        hits += world.events<Hit>().size();
    }
    EXPECT_EQ(allocations - before, 0U);
    // Three hits take 1.5 s, so each has about 20 in these ten seconds.
    EXPECT_NEAR(static_cast<double>(hits), 200 * 20, 200);
}

TEST(Memory, IsFlatOverAMillionRoleChanges) {
    World world{demo_assets()};
    for (int count = 0; count < 1000; ++count) world.spawn_npc("Wild_Calf").value();
    std::size_t early = 0, changes = 0;
    for (int round = 0; round < 1000; ++round) {
        for (const Entity npc : world.entities())
            world.npc(npc).request_role(round % 2 == 0 ? "Barn_Troll" : "Aurochs").value();
        world.tick();
        changes += world.events<RoleChanged>().size();
        if (round == 9) early = bytes_in_use;
    }
    EXPECT_EQ(changes, 1'000'000U);
    EXPECT_LE(bytes_in_use, early + 1000);
}

TEST(Memory, StatsThatNobodyTouchesCostNothingForEachEntity) {
    const auto cost = [](int spare_stats) {
        Files files;
        for (int stat = 0; stat < spare_stats; ++stat)
            files["Stats/S" + std::to_string(stat)] =
                R"({"InitialValue":5,"Max":5,"Regenerating":[{"Amount":1,"RegenType":"Additive"}]})";
        World world{load(files)};
        const std::size_t before = bytes_in_use;
        for (int count = 0; count < 10'000; ++count) world.actor(world.spawn_player()).respawn();
        world.tick();
        return static_cast<double>(bytes_in_use - before);
    };
    EXPECT_NEAR(cost(200), cost(0), 10'000);
}

}  // namespace
}  // namespace tickwell::test
