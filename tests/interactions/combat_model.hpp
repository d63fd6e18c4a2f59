#pragma once

#include <cmath>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

// Combat as docs/reference/combat.md describes it, written plainly and without the library. Times are in milliseconds.

namespace tickwell::test::combat_model {

struct Step {
    enum class Type : std::uint8_t { Simple, Spend, Afford, Serial, Parallel, Repeat, Chaining, Charging, Strike };

    Type type = Type::Simple;
    int run_time = 0;
    /// The cost, the rounds, the allowance, or the time for a full charge.
    int amount = 0;
    /// Members, or the branches: Next and Failed for Afford, short and full for Charging.
    std::vector<Step> parts{};
    std::vector<std::pair<std::string, float>> damage{};
    float sequence_step = 0;
};

struct Piece {
    /// By cause.
    std::map<std::string, float> flat, share, bonus;
    bool broken = false;
};

struct Weapon {
    Step step;
    int cooldown = 350;
    std::vector<int> charges{};
    bool broken = false;
};

struct Blow {
    int moment, target;
    std::string cause;
    float amount;

    friend bool operator==(const Blow&, const Blow&) = default;
};

/// One attacker, and targets who never die.
class Fight {
public:
    Fight(const Weapon& weapon, std::vector<Piece> own_armor, std::vector<std::vector<Piece>> targets)
        : weapon_(weapon),
          own_armor_(std::move(own_armor)),
          targets_(std::move(targets)),
          held_(weapon.charges.size()) {}

    void advance_to(int moment) {
        while (!due_.empty() && due_.begin()->first <= moment) {
            const auto next = due_.extract(due_.begin());
            now_ = next.key();
            next.mapped()();
        }
        now_ = moment;
    }

    bool press(int hold) {
        regain_charges();
        const bool has_charges = weapon_.charges.size() > 1;
        if (busy > 0 || now_ < ready_at_ || (has_charges && held_ == 0)) return false;
        ready_at_ = now_ + weapon_.cooldown;
        if (has_charges && held_-- == weapon_.charges.size()) recharge_began_ = now_;
        // With one fewer in hand, the next return may lie in the past. It then comes at once.
        if (has_charges && recharge_began_ + weapon_.charges[held_] <= now_) {
            ++held_;
            recharge_began_ = now_;
        }
        released_at_ = now_ + hold;
        fork(weapon_.step, [](bool /*failed*/) {});
        advance_to(now_);
        return true;
    }

    int busy = 0;
    float grit = 100;
    std::vector<Blow> blows;

private:
    using Then = std::function<void(bool failed)>;

    void regain_charges() {
        while (held_ < weapon_.charges.size() && recharge_began_ + weapon_.charges[held_] <= now_)
            recharge_began_ += weapon_.charges[held_++];
    }

    void fork(const Step& step, const Then& then) {
        ++busy;
        due_.emplace(now_, [=, this, &step] {
            run(step, [=, this](bool failed) {
                --busy;
                then(failed);
            });
        });
    }

    void after(int length, const std::function<void()>& action) {
        if (length == 0)
            action();
        else
            due_.emplace(now_ + length, action);
    }

    void run_from(const Step& list, std::size_t index, const Then& then) {
        if (index + 1 == list.parts.size()) return run(list.parts[index], then);
        run(list.parts[index], [=, this, &list](bool /*failed*/) { run_from(list, index + 1, then); });
    }

    void repeat(const Step& step, int rounds, const Then& then) {
        if (rounds == 0) return then(false);
        fork(step.parts[0], [=, this, &step](bool failed) {
            due_.emplace(now_, [=, this, &step] { failed ? then(true) : repeat(step, rounds - 1, then); });
        });
    }

    const Step& next_in_combo(const Step& step) {
        const auto [last, fresh] = combos_.try_emplace(&step);
        auto& [entry, visited] = last->second;
        const bool is_late = step.amount > 0 && now_ - visited > step.amount;
        entry = fresh || is_late ? 0 : (entry + 1) % step.parts.size();
        visited = now_;
        return step.parts[entry];
    }

    void run(const Step& step, const Then& then) {
        const auto succeed = [=] { then(false); };
        switch (step.type) {
            case Step::Type::Simple: return after(step.run_time, succeed);
            case Step::Type::Spend:
                grit = std::max(0.0F, grit - static_cast<float>(step.amount));
                return after(step.run_time, succeed);
            case Step::Type::Afford:
                if (grit >= static_cast<float>(step.amount))
                    return after(step.run_time, [=, this, &step] { run(step.parts[0], then); });
                return step.parts.size() > 1 ? run(step.parts[1], then) : then(true);
            case Step::Type::Serial: return run_from(step, 0, then);
            case Step::Type::Parallel:
                for (std::size_t index = 1; index < step.parts.size(); ++index)
                    fork(step.parts[index], [](bool /*failed*/) {});
                return run(step.parts[0], then);
            case Step::Type::Repeat: return repeat(step, step.amount, then);
            case Step::Type::Chaining: return run(next_in_combo(step), then);
            case Step::Type::Charging: {
                const int lasts = std::clamp(released_at_ - now_, 0, step.amount);
                return after(lasts, [=, this, &step] { run(step.parts[lasts == step.amount ? 1 : 0], then); });
            }
            case Step::Type::Strike: {
                const auto earlier_hits = std::make_shared<int>(0);
                for (int target = 0; target < std::ssize(targets_); ++target)
                    due_.emplace(now_, [=, this, &step] { hit(step, target, *earlier_hits); });
                return after(step.run_time, succeed);
            }
        }
    }

    static float in(const std::map<std::string, float>& amounts, const std::string& cause) {
        return amounts.contains(cause) ? amounts.at(cause) : 0;
    }

    [[nodiscard]] float resisted(float amount, std::string cause, int target) const {
        const std::map<std::string, std::string> parents{{"Slashing", "Physical"}, {"Fire", "Elemental"}};
        for (; !cause.empty() && cause != "Command"; cause = parents.contains(cause) ? parents.at(cause) : "") {
            float flat = 0, share = 0;
            for (const Piece& piece : targets_[static_cast<std::size_t>(target)]) {
                flat += in(piece.flat, cause) * (piece.broken ? 0.25F : 1);
                share += in(piece.share, cause) * (piece.broken ? 0.25F : 1);
            }
            amount = std::max(0.0F, amount - flat) * std::max(0.0F, 1 - share);
        }
        return amount;
    }

    void hit(const Step& step, int target, int& earlier_hits) {
        float factor = 1;
        for (const Piece& piece : own_armor_)
            for (const auto& [cause, base] : step.damage) factor += in(piece.bonus, cause);

        for (const auto& [cause, base] : step.damage) {
            const float raw = weapon_.broken && cause == "Physical" ? base * 0.25F : base;
            float amount = resisted(raw * factor, cause, target);
            if (cause == step.damage[0].first && amount > 0)
                amount *= std::max(1 - step.sequence_step * static_cast<float>(earlier_hits++), 0.0F);
            blows.push_back({now_, target, cause, std::floor(amount + 0.5F)});
        }
    }

    const Weapon& weapon_;
    std::vector<Piece> own_armor_;
    std::vector<std::vector<Piece>> targets_;
    /// Among equal moments, a multimap keeps the order of insertion.
    std::multimap<int, std::function<void()>> due_;
    std::map<const Step*, std::pair<std::size_t, int>> combos_;
    int now_ = 0, ready_at_ = 0, released_at_ = 0, recharge_began_ = 0;
    std::size_t held_;
};

}  // namespace tickwell::test::combat_model
