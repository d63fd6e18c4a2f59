#include "effects/effect_save.hpp"

#include "effects/effects_module.hpp"

namespace tickwell::detail {

struct EffectArchive::SavedPiece {
    /// Those of its rules for one stat.
    struct Countdowns {
        std::string stat;
        std::uint64_t rhythm = 0;
        std::vector<Duration> times{};

        void fields(auto& io) { io(stat, rhythm, times); }
    };

    GearSlot place{};
    std::string id;
    bool broken = false, known = false;
    std::vector<Countdowns> countdowns{};

    void fields(auto& io) { io(UpTo{place, GearSlot::Utility}, id, broken, known, countdowns); }
};

struct EffectArchive::Row {
    std::vector<SavedEffect> effects;
    std::vector<SavedPiece> gear;
    std::vector<std::string> clears;
    bool stale = false;

    void fields(auto& io) { io(effects, gear, clears, stale); }
};

void EffectArchive::capture(Slot slot, Row& row) const {
    const StatsModule& stats = module_.stats;
    row.effects.clear();
    row.gear.clear();
    row.clears.clear();
    for (const auto& instance : module_.effects.of(slot))
        row.effects.push_back({module_.catalogue.effects[instance.effect].id, instance.infinite, instance.started,
                               instance.time_left, instance.pulse_clock});
    if (const auto kept = kept_.find(slot); kept != kept_.end())
        std::ranges::copy(kept->second, std::back_inserter(row.effects));
    for (const Equipment::Piece& piece : module_.gear.equipment.of(slot)) {
        auto& saved = row.gear.emplace_back(SavedPiece{piece.place, module_.gear.equipment.names()[piece.name],
                                                       piece.broken, piece.item != nullptr || piece.lost});
        const RuleSet* set = module_.gear.equipment.worn_rules(piece);
        if (!set) continue;
        for (const auto& [stat, rules] : set->rules) {
            auto& times =
                saved.countdowns.emplace_back(SavedPiece::Countdowns{stats.catalogue[stat].id, rhythm_of(rules)}).times;
            for (const auto& timer : stats.regeneration.find(stat, set)->timers)
                times.push_back(timer.countdowns.time_left(slot));
        }
    }
    for (const StatId stat : module_.gear.queued_clears.of(slot)) row.clears.push_back(stats.catalogue[stat].id);
    row.stale = module_.gear.stale.test(slot);
}

void EffectArchive::save(Saving& out) const {
    Row row;
    for (const Slot slot : out.slots) {
        capture(slot, row);
        out(row);
    }
}

void EffectArchive::apply(Slot slot, const Row& row, Restoring& restoring) {
    StatsModule& stats = module_.stats;
    for (const SavedEffect& saved : row.effects) {
        const auto effect = module_.catalogue.effect_ids.find(saved.id);
        if (!effect || !module_.catalogue.effects[*effect].defined) {
            kept_[slot].push_back(saved);
            ++restoring.missing[{"effect", saved.id}];
        } else if (!module_.effects.has(slot, *effect)) {
            module_.effects.add(slot,
                                {*effect, saved.infinite, saved.started, std::max(saved.time_left, Duration::zero()),
                                 std::max(saved.pulse_clock, Duration::zero())});
        }
    }
    for (const SavedPiece& saved : row.gear) {
        Equipment::Piece& piece = module_.gear.equipment.put(slot, saved.place, saved.id, saved.broken);
        piece.lost = saved.known && !piece.item;
        if (piece.lost) ++restoring.missing[{"item", saved.id}];
        const RuleSet* set = module_.gear.equipment.worn_rules(piece);
        if (!set) continue;
        for (const auto& [stat, rules] : set->rules)
            for (const auto& [id, rhythm, times] : saved.countdowns)
                for (std::size_t timer = 0;
                     timer < times.size() && rhythm == rhythm_of(rules) && same_id(id, stats.catalogue[stat].id);
                     ++timer)
                    restore_countdown(stats.regeneration.obtain(stat, set, rules), timer, slot, times[timer]);
    }
    for (const std::string& id : row.clears)
        if (const auto stat = stats.catalogue.ids.find(id)) module_.gear.queue_clear(slot, StatId{*stat});
    module_.gear.stale.assign(slot, row.stale);
    if (restoring.packs_changed) module_.recalculation.update_modifiers(slot);
}

void EffectArchive::check(Loading& in) const {
    Row row;
    for (std::size_t position = 0; position < in.slots.size(); ++position) in(row);
}

void EffectArchive::describe(Loading& in, SaveContents& contents) const {
    Row row;
    for (SavedEntity& entity : contents.entities) {
        in(row);
        for (const SavedEffect& effect : row.effects) entity.effects.push_back(effect.id);
        for (const SavedPiece& piece : row.gear) entity.gear.push_back(piece.id);
    }
}

void EffectArchive::restore(Loading& in, Restoring& restoring) {
    Row row;
    for (const Slot slot : in.slots) {
        in(row);
        for (SavedEffect& effect : row.effects) effect.id = module_.inline_effects.present_id(effect.id, restoring);
        apply(slot, row, restoring);
    }
    module_.inline_effects.forget();
}

}  // namespace tickwell::detail
