#include "gear/equipment.hpp"

#include <fmt/format.h>

namespace tickwell::detail {
namespace {

constexpr std::array slot_names{"head", "chest", "hands", "legs"};

auto piece_in(GearSlot slot) {
    return [slot](const Equipment::Piece& piece) { return piece.slot == slot; };
}

}  // namespace

const Equipment::Piece* Equipment::find(Slot slot, GearSlot gear_slot) const {
    return pieces_.find(slot, piece_in(gear_slot));
}

std::string_view Equipment::id(Slot slot, GearSlot gear_slot) const {
    const Piece* piece = find(slot, gear_slot);
    return piece ? std::string_view{names_[piece->name]} : "";
}

const RuleSet* Equipment::worn_rules(const Piece& piece) const {
    if (is_hand(piece.slot) || !piece.item || !piece.item->rule_set) return nullptr;
    return &stats_.catalogue.rule_sets[*piece.item->rule_set];
}

Result<> Equipment::check(GearSlot gear_slot, std::string_view id, bool plain) const {
    const AssetData& data = AssetData::of(stats_.assets);
    if (plain && is_hand(gear_slot) && !id.empty() && !data.library->shelf(AssetKind::Item).ids.find(id)) return {};
    const auto index = data.find(AssetKind::Item, id);
    if (!index) return tl::unexpected{index.error()};
    const auto& worn_on = catalogue_.items[*index].armor_slot;
    if (is_hand(gear_slot) || worn_on == gear_slot) return {};
    if (!worn_on)
        return failure("wrong-slot", fmt::format("{} has no Armor.ArmorSlot, so it can only be held", quote(id)));
    return failure("wrong-slot",
                   fmt::format("{} goes in the {} slot", quote(id), slot_names.at(static_cast<std::size_t>(*worn_on))));
}

Equipment::Piece& Equipment::put(Slot slot, GearSlot gear_slot, std::string_view id, bool broken) {
    take(slot, gear_slot);
    const AssetData& data = AssetData::of(stats_.assets);
    const auto index = data.library->shelf(AssetKind::Item).ids.find(id);
    const bool fits = index && data.usable(AssetKind::Item, *index) &&
                      (is_hand(gear_slot) || catalogue_.items[*index].armor_slot == gear_slot);
    Piece& piece = pieces_.insert(slot, [&](const Piece& other) { return other.slot > gear_slot; });
    piece = {gear_slot, broken, names_.intern(index ? data.id(AssetKind::Item, *index) : id),
             fits ? &catalogue_.items[*index] : nullptr};
    set_marks(slot, piece, true);
    return piece;
}

void Equipment::take(Slot slot, GearSlot gear_slot) {
    const Piece* piece = find(slot, gear_slot);
    if (!piece) return;
    set_marks(slot, *piece, false);
    pieces_.erase_if(slot, piece_in(gear_slot));
    // The other hand may hold the same item.
    for (const Piece& other : of(slot))
        if (is_hand(other.slot)) set_marks(slot, other, true);
}

void Equipment::set_marks(Slot slot, const Piece& piece, bool on) {
    if (is_hand(piece.slot)) {
        if (const auto mark = stats_.catalogue.marks.find(MarkKind::Holding, names_[piece.name]))
            stats_.facts.set(slot, *mark, on);
    } else if (const RuleSet* rules = worn_rules(piece)) {
        stats_.regeneration.set_worn(slot, *rules, on);
    }
}

}  // namespace tickwell::detail
