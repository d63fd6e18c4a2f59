#pragma once

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "measure.hpp"
#include "workloads.hpp"

namespace bench {

/// Plays a workload's rounds on an engine, which is Tickwell or the baseline.
template <class Engine>
class Driver {
public:
    template <class... Options>
    Driver(const Workload& workload, std::uint64_t count, const Options&... options)
        : workload_(workload),
          fighters_(count / workload.fighter_stride),
          entities_(count),
          replaced_(workload.churn ? count / 100 : 0),
          hits_(fighters_ / 100),
          flips_(fighters_ / 200),
          costs_(fighters_ / 200),
          puts_(std::max<std::uint64_t>(1, fighters_ / 2000)),
          removes_(puts_),
          bites_(workload.rpg ? fighters_ / 1000 : 0),
          lessons_(workload.rpg ? std::max<std::uint64_t>(1, fighters_ / 2500) : 0),
          bytes_before_(peak_resident_bytes()),
          engine_(workload, options...) {
        for (std::uint64_t batch = 1, number = 0; batch <= 30; ++batch) {
            for (; number < (batch == 30 ? count : batch * (count / 30)); ++number) spawn(number);
            engine_.tick(workload.dt);
            engine_.visit_changes([](float /*value*/) {});
        }
    }

    Figures run() {
        constexpr std::uint64_t warm_up = 300, timed = 120;
        Stopwatch discarded, watch;
        for (std::uint64_t round = 0; round < warm_up + timed; ++round)
            play(round, round < warm_up ? discarded : watch);
        std::uint64_t checksum = mix(seen_);
        for (const auto entity : entities_)
            for (std::uint32_t stat = 0; stat < workload_.stats; ++stat) {
                const auto [value, max] = engine_.value_and_max(entity, stat);
                checksum = mix(checksum + (bits(value) << 32U | bits(max)));
            }
        return {watch.nanoseconds_per(timed * entities_.size()),
                (peak_resident_bytes() - bytes_before_) / static_cast<double>(entities_.size()), checksum};
    }

    Engine& engine() { return engine_; }

private:
    static constexpr std::uint64_t modifier_life = 200;

    /// Who is picked for one step of a round, by handle and by number, and a random choice for each.
    struct Draws {
        explicit Draws(std::size_t count) : entities(count), numbers(count), choices(count) {}

        std::vector<typename Engine::Handle> entities;
        std::vector<std::uint32_t> numbers, choices;
    };

    static std::uint64_t bits(float value) { return std::bit_cast<std::uint32_t>(value); }

    void poison_if_carrier(std::uint64_t number) {
        if (workload_.gear && number % 10 == 0) engine_.poison(entities_[number]);
    }

    void spawn(std::uint64_t number) {
        entities_[number] = engine_.spawn(hash(1, number, 0) % 4 == 0, workload_.host_condition && number % 3 != 0);
        poison_if_carrier(number);
    }

    [[nodiscard]] std::uint64_t number_of(std::uint64_t fighter, std::uint64_t round) const {
        const std::uint64_t stride = entities_.size() / fighters_;
        if (workload_.turn_rounds == 0) return fighter * stride;
        const std::uint64_t turn = (round + hash(8, fighter, 0) % workload_.turn_rounds) / workload_.turn_rounds;
        return fighter * stride + hash(9, fighter, turn) % stride;
    }

    void draw(Draws& draws, std::uint64_t stream, std::uint64_t round) const {
        for (std::uint64_t index = 0; index < draws.entities.size(); ++index) {
            const std::uint64_t word = hash(stream, round, index),
                                number = number_of((word >> 32U) * fighters_ >> 32U, round);
            draws.entities[index] = entities_[number];
            draws.numbers[index] = static_cast<std::uint32_t>(number);
            draws.choices[index] = static_cast<std::uint32_t>(stream == 3 ? hash(1, number, 1) : word);
        }
    }

    void play(std::uint64_t round, Stopwatch& watch) {
        draw(replaced_, 7, round);
        if (workload_.churn)
            watch.time([&] {
                for (const std::uint32_t number : replaced_.numbers) {
                    engine_.despawn(entities_[number]);
                    spawn(number);
                }
            });
        draw(hits_, 2, round);
        draw(flips_, 3, round);
        draw(costs_, 4, round);
        draw(puts_, 5, round);
        draw(bites_, 10, round);
        draw(lessons_, 11, round);
        if (round >= modifier_life) draw(removes_, 5, round - modifier_life);
        const std::int64_t tenth = workload_.dt / 10;
        const std::int64_t dt =
            workload_.dt +
            (workload_.jitter ? static_cast<std::int64_t>(hash(6, round, 0) >> 1U) % (2 * tenth + 1) - tenth : 0);
        watch.time([&] {
            act(round >= modifier_life);
            if (workload_.rpg) act_in_rpg();
            engine_.tick(dt);
            std::uint64_t sum = 0;
            engine_.visit_changes([&sum](float value) { sum += bits(value); });
            seen_ += sum;
        });
    }

    void act(bool removing) {
        engine_.batch(hits_.entities, health, [&](std::size_t index) {
            const auto entity = hits_.entities[index];
            if (!engine_.dead(entity))
                return engine_.damage(entity, static_cast<float>(1 + (hits_.choices[index] & 15U)));
            engine_.respawn(entity);
            poison_if_carrier(hits_.numbers[index]);
        });
        engine_.batch(flips_.entities, stamina_regen_delay, [&](std::size_t index) {
            engine_.flip(flips_.entities[index],
                         flips_.choices[index] % 8 == 0 ? Engine::suffocating : Engine::sprinting);
        });
        // Writes to different stats commute, so each stat gets a batch.
        for (const std::uint32_t stat : {mana, focus}) {
            spenders_.clear();
            for (std::size_t index = 0; index < costs_.entities.size(); ++index)
                if ((costs_.choices[index] % 2 == 0) == (stat == mana)) spenders_.push_back(costs_.entities[index]);
            engine_.batch(spenders_, stat, [&](std::size_t index) { engine_.subtract(spenders_[index], stat, 20); });
        }
        for (std::size_t index = 0; index < puts_.entities.size(); ++index) {
            if (removing) engine_.remove_modifier(removes_.entities[index], bonuses_[removes_.choices[index] & 3U]);
            engine_.put_modifier(puts_.entities[index], bonuses_[puts_.choices[index] & 3U]);
        }
    }

    void act_in_rpg() {
        for (std::size_t index = 0; index < bites_.entities.size(); ++index)
            for (std::uint32_t bite = 0; bite <= bites_.choices[index] % 3; ++bite)
                engine_.bite(bites_.entities[index], hits_.entities[index]);
        for (std::size_t index = 0; index < lessons_.entities.size(); ++index) {
            const std::uint32_t choice = lessons_.choices[index];
            if (choice % 2 == 0)
                engine_.slow(lessons_.entities[index]);
            else
                engine_.train(lessons_.entities[index], choice % 4 == 1 ? strength : vitality,
                              static_cast<float>(choice / 4 % 16));
        }
    }

    const std::array<Bonus, 4> bonuses_{
        {{"a", health, false, 20}, {"b", health, true, 1.5F}, {"c", stamina, false, 5}, {"d", mana, false, 25}}};
    Workload workload_;
    std::uint64_t fighters_;
    std::vector<typename Engine::Handle> entities_;
    Draws replaced_, hits_, flips_, costs_, puts_, removes_, bites_, lessons_;
    std::vector<typename Engine::Handle> spenders_;
    double bytes_before_;
    Engine engine_;
    std::uint64_t seen_ = 0;
};

}  // namespace bench
