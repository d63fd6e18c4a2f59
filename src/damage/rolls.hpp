#pragma once

#include "ecs/store_core.hpp"
#include "save/section.hpp"

namespace tickwell::detail {

/// The draws for damage. Each entity has a stream of its own, so that one fight does not change the rolls of another.
class DamageRolls final : public Section {
public:
    DamageRolls(const EntityTable& entities, Rolls rolls) : entities_(entities), rolls_(rolls) {}

    /// From -`spread` to `spread`.
    float draw(Slot slot, float spread) {
        if (spread == 0 || rolls_ == Rolls::Middle) return 0;
        constexpr std::uint64_t salt = 0xda3a6e;
        const std::uint64_t stream = random_word(entities_.seed() ^ salt, entities_.identity(slot).serial);
        const double unit = unit_interval(random_word(stream, draws_.at(slot)++));
        return to_float((2 * unit - 1) * double{spread});
    }

    void fetch(Slot slot) const { draws_.fetch(slot); }
    void release(Slot slot) { draws_.reset(slot); }

    void save(Saving& out) const override {
        Rows rows;
        for (std::uint32_t position = 0; position < out.slots.size(); ++position)
            if (const std::uint64_t draws = draws_.get(out.slots[position])) rows.emplace_back(position, draws);
        if (!rows.empty()) out(rows);
    }

    void check(Loading& in) const override {
        for (const auto& [position, draws] : in.read<Rows>()) std::ignore = in.slot_at(position);
    }

    void restore(Loading& in, Restoring& /*restoring*/) override {
        for (const auto& [position, draws] : in.read<Rows>()) draws_.at(in.slot_at(position)) = draws;
    }

private:
    /// An entity's position in the save, and how often it has drawn.
    using Rows = std::vector<std::pair<std::uint32_t, std::uint64_t>>;

    const EntityTable& entities_;
    Rolls rolls_;
    Column<std::uint64_t> draws_;
};

}  // namespace tickwell::detail
