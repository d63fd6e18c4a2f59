#include "effects/effect_save.hpp"

#include <fmt/format.h>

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

void EffectArchive::capture_effects(Slot slot, std::vector<SavedEffect>& effects) const {
    effects.clear();
    for (const auto& instance : module_.effects.of(slot))
        effects.push_back({module_.catalogue.effects[instance.effect].id, instance.infinite, instance.started,
                           instance.time_left, instance.pulse_clock,
                           Extras{instance.stacks, instance.scale, instance.source}});
    if (const auto kept = kept_.find(slot); kept != kept_.end())
        std::ranges::copy(kept->second, std::back_inserter(effects));
}

void EffectArchive::capture(Slot slot, Row& row) const {
    const StatsModule& stats = module_.stats;
    capture_effects(slot, row.effects);
    row.gear.clear();
    row.clears.clear();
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

void EffectArchive::resume_effect(Slot slot, const SavedEffect& saved, Restoring& restoring) {
    const auto effect = module_.catalogue.effect_ids.find(saved.id);
    if (!effect || !module_.catalogue.effects[*effect].defined) {
        kept_[slot].push_back(saved);
        ++restoring.missing[{"effect", saved.id}];
        return;
    }
    // One of its party may have got a fresh UUID.
    std::optional<Uuid> source = saved.extras.source;
    if (const auto present = source ? module_.core.entities.find(*source) : std::nullopt)
        source = module_.core.entities.uuid(*present);
    const ActiveEffects::Instance instance{*effect,
                                           saved.infinite,
                                           saved.started,
                                           std::min(saved.extras.stacks, module_.catalogue.effects[*effect].max_stacks),
                                           std::max(saved.time_left, Duration::zero()),
                                           std::max(saved.pulse_clock, Duration::zero()),
                                           saved.extras.scale,
                                           source};
    if (!module_.effects.resume(slot, instance))
        restoring.warn_once("effect-ended",
                            fmt::format("the effect {} is no longer PerSource, so each bearer keeps only its "
                                        "first instance",
                                        quote(saved.id)));
}

void EffectArchive::apply(Slot slot, const Row& row, Restoring& restoring) {
    StatsModule& stats = module_.stats;
    for (const SavedEffect& saved : row.effects) resume_effect(slot, saved, restoring);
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
    // Another world may stack factors in another way, or have another config. A pending recalculation sees to that.
    if (restoring.packs_changed || (restoring.is_arrival && !row.stale)) module_.recalculation.update_modifiers(slot);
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
        for (std::uint32_t place = 0; place < row.effects.size(); ++place) {
            SavedEffect& effect = row.effects[place];
            effect.id = module_.inline_effects.present_id(effect.id, restoring);
            if (const auto extras = extras_.find({slot, place}); extras != extras_.end())
                effect.extras = extras->second;
        }
        apply(slot, row, restoring);
    }
    module_.inline_effects.forget();
    extras_.clear();
}

void StacksArchive::save(Saving& out) const {
    std::vector<Row> rows;
    for (std::uint32_t position = 0; position < out.slots.size(); ++position) {
        std::uint32_t place = 0;
        const auto note = [&](const EffectArchive::Extras& extras) {
            if (extras != EffectArchive::Extras{}) rows.push_back({position, place, extras});
            ++place;
        };
        // In the order of capture_effects.
        const Slot slot = out.slots[position];
        for (const auto& active : effects_.module_.effects.of(slot)) note({active.stacks, active.scale, active.source});
        if (const auto kept = effects_.kept_.find(slot); kept != effects_.kept_.end())
            for (const EffectArchive::SavedEffect& effect : kept->second) note(effect.extras);
    }
    if (!rows.empty()) out(rows);
}

void StacksArchive::check(Loading& in) const {
    for (const Row& row : in.read<std::vector<Row>>()) {
        std::ignore = in.slot_at(row.position);
        require_sound(row.extras.stacks > 0 && row.extras.scale >= 0, "an effect's strength is out of range");
    }
}

void StacksArchive::restore(Loading& in, Restoring& /*restoring*/) {
    for (const auto& [position, place, extras] : in.read<std::vector<Row>>())
        effects_.extras_[{in.slot_at(position), place}] = extras;
}

}  // namespace tickwell::detail
