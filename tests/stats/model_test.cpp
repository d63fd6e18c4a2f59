#include "stats/model.hpp"

#include <hwy/targets.h>

#include <bit>

#include "stats/stats_module.hpp"
#include "support/threads.hpp"

namespace tickwell::test {
namespace {

/// Drives the model and the engine with the same operations.
class Twins {
public:
    /// `bystanders` are put between the modelled entities, so that those lie in different blocks and tasks.
    Twins(std::uint64_t seed, std::size_t threads, int bystanders)
        : dice_(seed),
          pack_(dice_),
          rules_{pack_, dice_.one_in(3)},
          world_(load(pack_.files(), types()), {.stacking = rules_.product ? Stacking::Product : Stacking::Sum,
                                                .parallel_for = on_threads(threads)}) {
        for (std::size_t stat = 0; stat < model::own_stats; ++stat)
            ids_.push_back(world_.assets().find_stat(model::stat_name(stat)).value());
        while (beings_.size() < 70) {
            spawn();
            for (int count = 0; count < bystanders; ++count) world_.spawn_player();
        }
    }

    void run(int ticks) {
        const bool jitters = dice_.one_in(2);
        for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
            for (std::size_t count = dice_.below(30); count > 0; --count) operate();
            if (tick % 20 == 3) stir_bystanders(tick % 40 == 3);
            const model::Flicks dt = jitters && dice_.one_in(3)
                                         ? dice_.pick<model::Flicks>({0, 1, 23'520'001, 35'280'000, 176'400'000,
                                                                      2'469'600'000, 5'080'320'000'000})
                                         : 23'520'000;
            world_.tick(Duration{dt});
            rules_.now += dt;
            for (auto& [entity, being] : beings_) being.tick(dt);
            count_crossings();
            SCOPED_TRACE(tick);
            compare();
        }
    }

    /// How often some block went sparse, and dense.
    int thinnings = 0, thickenings = 0;

private:
    /// Winded ones regain Stamina, which is too much for a sparse block. At rest they are unloaded, since a random
    /// rule may keep even idle players busy.
    void stir_bystanders(bool at_rest) {
        for (Holder& holder : std::exchange(resting_, {})) world_.load(std::move(holder));
        for (const Entity entity : world_.entities()) {
            if (beings_.contains(entity)) continue;
            if (at_rest)
                resting_.push_back(world_.unload(entity));
            else
                world_.stats(entity).set(stat::stamina, 1);
        }
    }

    void count_crossings() {
        const std::size_t sparse =
            detail::StoreCore::of(world_).module<detail::StatsModule>().regeneration.sparse_blocks();
        thinnings += sparse > sparse_blocks_ ? 1 : 0;
        thickenings += sparse < sparse_blocks_ ? 1 : 0;
        sparse_blocks_ = sparse;
    }

    static Registry types() {
        return {
            .conditions = {{"Even",
                            [](const Node&) {
                                return [](const ConditionContext& context) { return context.entity.index % 2 == 0; };
                            }}},
            .modifiers = {{"halve", [](float bound, std::span<const float> extra) { return bound / 2 + extra[0]; }}}};
    }

    void spawn() {
        const Entity entity = world_.spawn_player();
        beings_.emplace(entity, model::Being{rules_, entity.index % 2 == 0});
    }

    auto& anyone() { return *std::next(beings_.begin(), static_cast<std::ptrdiff_t>(dice_.below(beings_.size()))); }

    void operate_on_stat(Entity entity, model::Being& being) {
        const std::size_t index = dice_.below(model::own_stats);
        const StatId id = ids_[index];
        const float amount = dice_.pick({-30.0F, -2.5F, 0.0F, 0.1F, 1.5F, 40.0F});
        const std::string key = dice_.pick({"a", "b", "Z"});
        Modifier modifier{amount, static_cast<Calculation>(dice_.below(2)), dice_.one_in(4) ? Bound::Min : Bound::Max};
        if (dice_.one_in(5)) modifier = {0, {}, modifier.target, "halve", {amount}};
        auto& stat = being.stats[index];
        Stats stats = world_.stats(entity);
        switch (dice_.below(8)) {
            case 0: stats.set(id, amount); return being.write(index, amount);
            case 1: stats.add(id, amount); return being.write(index, stat.value + amount);
            case 2: stats.subtract(id, amount); return being.write(index, stat.value - amount);
            case 3: stats.minimize(id); return being.write(index, stat.min);
            case 4: stats.maximize(id); return being.write(index, stat.max);
            case 5:
                stats.put_modifier(id, key, modifier);
                stat.modifiers[key] = modifier;
                break;
            default: stats.remove_modifier(id, key); stat.modifiers.erase(key);
        }
        being.rebound(index);
    }

    void operate_on_gear(Entity entity, model::Being& being) {
        const std::size_t item = dice_.below(model::item_count);
        Gear gear = world_.gear(entity);
        if (dice_.one_in(3)) {
            gear.equip(GearSlot::Weapon, fmt::format("I{}", item)).value();
            being.weapon = item;
            being.to_clear.insert(pack_.items[item].cleared);
        } else if (dice_.one_in(2)) {
            const bool broken = dice_.one_in(4);
            gear.equip(static_cast<GearSlot>(item % 4), fmt::format("I{}", item), {.broken = broken}).value();
            being.armor.insert_or_assign(item % 4, model::Being::Worn{item, broken});
        } else {
            gear.unequip(static_cast<GearSlot>(item % 4));
            if (being.armor.erase(item % 4) == 0) return;
        }
        being.stale = true;
    }

    void operate() {
        auto& [entity, being] = anyone();
        auto& [other, other_being] = anyone();
        Actor actor = world_.actor(entity);
        const std::size_t effect = dice_.below(model::effect_count);
        const bool on = dice_.one_in(2);
        switch (dice_.below(16)) {
            case 0: actor.damage(2.5F, other); return being.damage(2.5F, &other_being);
            case 1: actor.respawn(); return being.respawn();
            case 2: actor.set_flag(Flag::Sprinting, being.sprinting = on); return;
            case 3:
                if (std::exchange(being.charging, on) && !on) being.charge_end = rules_.now;
                return actor.set_flag(Flag::Charging, on);
            case 4: return actor.set_flag(Flag::Invulnerable, being.invulnerable = on && dice_.one_in(2));
            case 5: being.desert = on; return actor.set_environment(on ? "Desert" : "Cave");
            case 6: std::ignore = world_.effects(entity).apply(fmt::format("E{}", effect)); return being.apply(effect);
            case 7: world_.effects(entity).remove(fmt::format("E{}", effect)).value(); return being.remove(effect);
            case 8:
            case 9: return operate_on_gear(entity, being);
            case 10:
                world_.despawn(entity);
                beings_.erase(Entity{entity});
                return spawn();
            default: operate_on_stat(entity, being);
        }
    }

    void compare() {
        std::map<Entity, std::set<std::size_t>> changed;
        std::map<Entity, std::vector<model::Being::Fired>> fired;
        const auto index_of = [&](StatId stat) {
            return static_cast<std::size_t>(std::ranges::find(ids_, stat) - ids_.begin());
        };
        for (const StatChanged& event : world_.events<StatChanged>())
            if (index_of(event.stat) < ids_.size() && beings_.contains(event.entity))
                changed[event.entity].insert(index_of(event.stat));
        for (const StatTriggered& event : world_.events<StatTriggered>())
            if (index_of(event.stat) < ids_.size() && beings_.contains(event.entity))
                fired[event.entity].emplace_back(index_of(event.stat), event.bound);
        for (const auto& [entity, being] : beings_) {
            const Stats stats = world_.stats(entity);
            for (std::size_t index = 0; index < ids_.size(); ++index) {
                const auto& wanted = being.stats[index];
                using Bits = std::array<std::uint32_t, 3>;
                ASSERT_EQ(std::bit_cast<Bits>(
                              std::array{stats.get(ids_[index]), stats.min(ids_[index]), stats.max(ids_[index])}),
                          std::bit_cast<Bits>(std::array{wanted.value, wanted.min, wanted.max}))
                    << "entity " << entity.index << ", stat " << index << ": " << stats.get(ids_[index]) << " for "
                    << wanted.value;
            }
            ASSERT_EQ(world_.actor(entity).alive(), !being.dead);
            ASSERT_EQ(changed[entity], being.reported);
            ASSERT_EQ(fired[entity], being.fired);
        }
    }

    Dice dice_;
    model::RandomPack pack_;
    model::Rules rules_;
    World world_;
    std::vector<StatId> ids_;
    std::map<Entity, model::Being> beings_;
    std::vector<Holder> resting_;
    std::size_t sparse_blocks_ = 0;
};

std::uint64_t model_seeds() {
    const char* more = std::getenv("TICKWELL_MODEL_SEEDS");
    return more ? std::stoull(more) : 5;
}

TEST(Model, AgreesWithTheEngineOnEveryInstructionSet) {
    std::uint64_t seed = 0;
    for (auto targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets & -targets);
        int thinnings = 0, thickenings = 0;
        for (std::uint64_t round = 0; round < model_seeds() && !HasFailure(); ++round) {
            SCOPED_TRACE(fmt::format("{}, seed {}", hwy::TargetName(targets & -targets), ++seed));
            Twins twins{seed, 1, std::array{0, 270, 2, 30, 60}.at(round % 5)};
            twins.run(120);
            thinnings += twins.thinnings;
            thickenings += twins.thickenings;
        }
        EXPECT_GT(std::min(thinnings, thickenings), 1);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Model, AgreesWithTheEngineOnSeveralThreads) {
    for (const std::size_t threads : {2, 4}) {
        Twins twins{1000 + threads, threads, 3000};
        twins.run(30);
        EXPECT_GT(std::min(twins.thinnings, twins.thickenings), 0);
    }
}

}  // namespace
}  // namespace tickwell::test
