// Sleeping NPCs, sparse blocks and jumps over ticks, against the plain path that has none of them.
#include <fmt/ranges.h>

#include <tickwell/explain.hpp>

#include "ecs/store_core.hpp"
#include "stats/model_pack.hpp"
#include "support/mayhem.hpp"
#include "world/random_roles.hpp"

namespace tickwell::test {
namespace {

struct Touched {};

Registry shortcut_types() {
    Registry types;
    types.conditions["Even"] = [](const Node&) {
        return [](const ConditionContext& context) { return context.entity.index % 2 == 0; };
    };
    types.sensors["EverySecond"] = [](const Node&) {
        return [](const NpcContext& context) {
            const auto second = std::chrono::floor<std::chrono::seconds>(context.clock.now());
            context.holds_until(second + 1s);
            return second.count() % 2 == 0;
        };
    };
    // It ends the round early now and then, so that the NPCs after it miss a turn.
    types.sensors["Touchy"] = [](const Node&) {
        return [](const NpcContext& context) {
            const auto second = std::chrono::floor<std::chrono::seconds>(context.clock.now());
            if (second.count() % 11 == 10) throw Touched{};
            context.holds_until(second + 1s);
            return false;
        };
    };
    return types;
}

Assets random_assets(Dice& dice) {
    Files files = dice.one_in(3) ? model::RandomPack{dice}.files() : Files{};
    RandomRoles{dice}.add_to(files);
    std::map<std::string, std::string> texts{{"manifest.json", "{}"}};
    for (const auto& [name, text] : files) texts[pack_path(name)] = text;
    return load_assets({in_project("packs/arena"), Pack::from_memory("random", texts)}, shortcut_types()).value();
}

/// One of two worlds to which the same things are done. It writes down all that it is told.
class Witness {
public:
    Witness(const Assets& assets, const WorldOptions& options, bool takes_shortcuts)
        : world(assets, options), dice_(options.seed), takes_shortcuts_(takes_shortcuts) {
        detail::StoreCore::of(world).takes_shortcuts = takes_shortcuts;
        if (dice_.one_in(4))
            world.add_system({.name = "host", .interval = 2s}, [this](Duration dt) {
                log.push_back(fmt::format("host {} {}", world.clock().ticks(), dt.count()));
            });
        for (std::size_t count = 1 + dice_.below(3); count > 0; --count) spawn();
    }

    void meddle() {
        const std::vector<Entity> all = world.entities();
        if (all.empty()) return spawn();
        const Entity entity = dice_.pick(all), other = dice_.pick(all);
        Actor actor = world.actor(entity);
        switch (dice_.below(16)) {
            case 0:
            case 1: return spawn();
            case 2:
            case 3: return actor.set_position(place());
            case 4: std::ignore = actor.damage(dice_.pick({1.0F, 12.0F, 200.0F}), other); break;
            case 5: return actor.respawn();
            case 6: return actor.set_stand_in(dice_.pick({"OnGround", "LineOfSight"}), dice_.one_in(2));
            case 7:
                return world.gear(entity)
                    .equip(GearSlot::Weapon, dice_.pick({"Crop", "Ash_Glaive"}), {.plain = true})
                    .value();
            case 8: return meddle_with_stats(entity);
            case 9: return meddle_with_time();
            case 10: return world.post({Stimulus::Kind::Block, "Damage", place(), entity});
            case 11: return move_in_or_out(entity);
            case 12: return replace_world(entity);
            case 13:
                if (world.edition() == 2) std::ignore = world.combat(entity).press(Button::Primary, {{other}});
                break;
            default:
                if (!actor.is_player()) meddle_with_npc(world.npc(entity), other);
        }
    }

    void pass_time() {
        const std::uint64_t end = world.clock().ticks() + dice_.pick({1, 2, 7, 40, 300});
        const bool is_uneven = dice_.one_in(6), advances = !dice_.one_in(4) && takes_shortcuts_;
        while (world.clock().ticks() < end) {
            try {
                if (advances && !is_uneven) {
                    world.advance(end - world.clock().ticks(),
                                  [this](std::uint64_t ticks) { return read_events(ticks); });
                    continue;
                }
                is_uneven ? world.tick(Duration{dice_.pick({0, 1, 23'520'001, 90'000'000, 900'000'000})})
                          : world.tick();
            } catch (const Touched&) {
                log.emplace_back("the tick ended early");
            }
            read_events(1);
        }
        for (const Assumption& assumed : assumptions(world))
            log.push_back(fmt::format("{} {}", assumed.subject, assumed.count));
    }

    [[nodiscard]] std::size_t idle_npcs() {
        return static_cast<std::size_t>(std::ranges::count_if(world.entities(), [this](Entity entity) {
            return !world.actor(entity).is_player() && explain_npc(world, entity).idle;
        }));
    }

    World world;
    std::vector<std::string> log;
    /// Apart, since a jump does not say in which tick each was sent.
    std::vector<Instant> times;
    std::uint64_t jumped_ticks = 0;

private:
    Position place() { return {dice_.pick({0.0, 3.9, 4.1, -5.0, 33.0, 900.0}), 0, dice_.pick({0.0, 0.0, -4.0, 15.9})}; }

    void spawn() {
        const Entity fresh = dice_.one_in(3)
                                 ? world.spawn_player()
                                 : world.spawn_npc(fmt::format("R{}", dice_.below(RandomRoles::count))).value();
        world.actor(fresh).set_position(place());
    }

    void meddle_with_stats(Entity entity) {
        const std::span<const StatId> stats = world.assets().stats();
        const StatId stat = dice_.one_in(2) ? stat::stamina : stats[dice_.below(stats.size())];
        switch (dice_.below(5)) {
            case 0: return world.stats(entity).put_modifier(stat, "more", {dice_.pick({0.0F, 40.0F})});
            case 1:
                return world.actor(entity).set_flag(dice_.pick({Flag::Sprinting, Flag::Invulnerable}), dice_.one_in(2));
            case 2: std::ignore = world.effects(entity).apply(dice_.pick({"Smouldering", "E0", "E1"})); break;
            case 3: std::ignore = world.gear(entity).equip(GearSlot::Head, "I0"); break;
            default: world.stats(entity).subtract(stat, 4);
        }
    }

    void meddle_with_time() {
        if (dice_.one_in(3)) return world.clock().set_time(default_start).value();
        meddle_with_clock(world.clock(), dice_);
    }

    void move_in_or_out(Entity entity) {
        if (away_)
            world.load(*std::exchange(away_, std::nullopt));
        else if (dice_.one_in(2))
            away_ = world.unload(entity);
        else
            world.despawn(entity);
    }

    void replace_world(Entity entity) {
        if (dice_.one_in(3)) {
            world.restore_entity(world.save_entity(entity), UuidPolicy::Fresh).value();
            return;
        }
        if (away_) return;
        (dice_.one_in(2) ? world.restore(world.snapshot()) : world.reload(world.assets())).value();
    }

    void meddle_with_npc(Npc npc, Entity other) {
        switch (dice_.below(4)) {
            case 0: return npc.set_state(dice_.pick({"A", "B", "C"})).value();
            case 1: return npc.request_role("R0").value();
            case 2: return npc.set_target(other);
            default:
                if (world.actor(other).is_player()) npc.interact(other);
        }
    }

    template <class Event, class Describe>
    void read(const char* kind, const Describe& describe) {
        for (const Event& event : world.events<Event>())
            log.push_back(fmt::format("{} {} {}", world.clock().ticks(), kind, fmt::join(describe(event), " ")));
    }

    bool read_events(std::uint64_t ticks) {
        jumped_ticks += ticks - 1;
        for (std::uint64_t tick = world.clock().ticks() - ticks + 1; tick <= world.clock().ticks(); ++tick)
            for (const ActionReached& event : world.events<ActionReached>())
                log.push_back(
                    fmt::format("{} action {} {} {}", tick, event.npc.index, event.type, event.ticks == ticks));
        for (const TimeMessage& message : world.events<TimeMessage>())
            if (const auto* update = std::get_if<UpdateTime>(&message.content)) times.push_back(update->time);
        const auto number = [](StatId stat) { return static_cast<int>(stat); };
        read<StatChanged>("changed",
                          [&](const auto& e) { return std::tuple{e.entity.index, number(e.stat), e.value}; });
        read<StatTriggered>("triggered", [&](const auto& e) { return std::tuple{e.entity.index, number(e.stat)}; });
        read<JournalEntry>("journal",
                           [&](const auto& e) { return std::tuple{e.entity.index, number(e.stat), e.value}; });
        read<Died>("died", [](const auto& e) { return std::tuple{e.entity.index}; });
        read<Hit>("hit", [](const auto& e) { return std::tuple{e.target.index, e.amount, e.moment.count()}; });
        read<RoleChanged>("role", [](const auto& e) { return std::tuple{e.after.index, e.to}; });
        read<MoonPhaseChanged>("moon", [](const auto& e) { return std::tuple{e.phase}; });
        read<Warning>("warning", [](const auto& e) { return std::tuple{e.diagnostic.message}; });
        return true;
    }

    Dice dice_;
    bool takes_shortcuts_;
    std::optional<Holder> away_;
};

std::uint64_t shortcut_seeds() {
    const char* more = std::getenv("TICKWELL_MODEL_SEEDS");
    return more ? std::stoull(more) : 80;
}

TEST(Shortcuts, ChangeNoBitAndNoEvent) {
    std::uint64_t jumped_ticks = 0, idle_npcs = 0;
    for (std::uint64_t seed = 1; seed <= shortcut_seeds(); ++seed) {
        Dice dice{seed};
        const Assets assets = random_assets(dice);
        const WorldOptions options{.tick_rate = dice.pick({30, 30, 7}),
                                   .seed = seed,
                                   .day_seconds = dice.pick({12, 1728}),
                                   .night_seconds = 8,
                                   .journal = dice.one_in(4),
                                   .edition = dice.pick({1, 2})};
        Witness plain{assets, options, false}, quick{assets, options, true};
        for (int round = 0; round < 60; ++round) {
            for (Witness* witness : {&plain, &quick}) {
                witness->log.clear();
                witness->meddle();
                witness->pass_time();
            }
            const auto [wanted, got] = std::ranges::mismatch(plain.log, quick.log);
            ASSERT_EQ(got == quick.log.end() ? "" : *got, wanted == plain.log.end() ? "" : *wanted)
                << "seed " << seed << ", round " << round;
            ASSERT_TRUE(quick.times == plain.times) << "seed " << seed << ", round " << round;
            // A hash brings timers up to date, which must not be what makes them right.
            if (round % 4 == 3) {
                ASSERT_EQ(quick.world.hash(), plain.world.hash()) << "seed " << seed << ", round " << round;
            }
        }
        jumped_ticks += quick.jumped_ticks;
        idle_npcs += quick.idle_npcs();
        ASSERT_EQ(plain.idle_npcs(), 0U);
    }
    EXPECT_GT(jumped_ticks, 100 * shortcut_seeds());
    EXPECT_GT(idle_npcs, shortcut_seeds());
}

}  // namespace
}  // namespace tickwell::test
