#include "gear/equipment.hpp"

#include <fmt/format.h>

namespace tickwell::detail {
namespace {

auto piece_in(GearSlot place) {
    return [place](const Equipment::Piece& piece) { return piece.place == place; };
}

}  // namespace

const Equipment::Piece* Equipment::find(Slot slot, GearSlot place) const { return pieces_.find(slot, piece_in(place)); }

std::string_view Equipment::id(Slot slot, GearSlot place) const {
    const Piece* piece = find(slot, place);
    return piece ? std::string_view{names_[piece->name]} : "";
}

const RuleSet* Equipment::worn_rules(const Piece& piece) const {
    if (is_hand(piece.place) || !piece.item || !piece.item->rule_set) return nullptr;
    return &stats_.catalogue.rule_sets[*piece.item->rule_set];
}

Result<> Equipment::check(GearSlot place, std::string_view id, bool plain) const {
    const AssetData& data = AssetData::of(stats_.assets);
    if (plain && is_hand(place) && !id.empty() && !data.library->shelf(AssetKind::Item).ids.find(id)) return {};
    const auto index = data.find(AssetKind::Item, id);
    if (!index) return tl::unexpected{index.error()};
    const auto& worn_on = catalogue_.items[*index].armor_place;
    if (is_hand(place) || worn_on == place) return {};
    if (!worn_on)
        return failure("wrong-slot", fmt::format("{} has no Armor.ArmorSlot, so it can only be held", quote(id)));
    return failure("wrong-slot", fmt::format("{} goes in the {} slot", quote(id), fold(name_of(*worn_on))));
}

Equipment::Piece& Equipment::put(Slot slot, GearSlot place, std::string_view id, bool broken) {
    take(slot, place);
    const AssetData& data = AssetData::of(stats_.assets);
    const auto index = data.library->shelf(AssetKind::Item).ids.find(id);
    const bool fits = index && data.usable(AssetKind::Item, *index) &&
                      (is_hand(place) || catalogue_.items[*index].armor_place == place);
    Piece& piece = pieces_.insert(slot, [&](const Piece& other) { return other.place > place; });
    piece = {place, broken, names_.intern(index ? data.id(AssetKind::Item, *index) : id),
             fits ? &catalogue_.items[*index] : nullptr};
    set_marks(slot, piece, true);
    return piece;
}

void Equipment::take(Slot slot, GearSlot place) {
    const Piece* piece = find(slot, place);
    if (!piece) return;
    set_marks(slot, *piece, false);
    pieces_.erase_if(slot, piece_in(place));
    // The other hand may hold the same item.
    for (const Piece& other : of(slot))
        if (is_hand(other.place)) set_marks(slot, other, true);
}

void Equipment::set_marks(Slot slot, const Piece& piece, bool on) {
    // A cooldown is shown with the buttons that wait for it.
    stats_.table.note_for_hud(slot, hud_gear | hud_cooldowns);
    if (is_hand(piece.place)) {
        stats_.facts.on_sensed_change(slot);
        if (const auto mark = stats_.catalogue.marks.find(MarkKind::Holding, names_[piece.name]))
            stats_.facts.set(slot, *mark, on);
    } else if (const RuleSet* rules = worn_rules(piece)) {
        stats_.regeneration.set_worn(slot, *rules, on);
    }
}

}  // namespace tickwell::detail
