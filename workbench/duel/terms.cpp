#include "duel/terms.hpp"

#include <fmt/format.h>

#include <tickwell/explain.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// A refusal about an option's value names the option, since there is no line to point at.
template <class Check>
auto for_option(std::string_view option, const Check& check) try {
    return check();
} catch (const Refusal& refusal) {
    throw Refusal{refusal.diagnostic.code, fmt::format("{}: {}", option, refusal.diagnostic.message)};
}

Word lone_word(const std::string& text) {
    return {text, std::make_shared<const SourceLine>(SourceLine{"", 0, text}), 0, text.size()};
}

/// The id as its file spells it, as one word of a scenario.
std::string id_word(const Assets& assets, AssetKind kind, const std::string& name) {
    const std::string id = or_refuse(assets.find(kind, name));
    if (id.find_first_of("\"\r\n") != std::string::npos)
        throw Refusal{"bad-value", backquoted(id) + " has a character that a scenario cannot spell"};
    return as_word(id);
}

std::string armor_lines(const Assets& assets, std::string_view who, const std::vector<std::string>& items) {
    std::string lines;
    std::map<GearSlot, std::string> worn;
    for (const std::string& item : items) {
        const ItemExplanation piece = or_refuse(explain_item(assets, item));
        if (!piece.slot || *piece.slot >= GearSlot::Weapon)
            throw Refusal{"wrong-slot", backquoted(item) + " has no Armor.ArmorSlot, so it cannot be worn" +
                                            (piece.missing_parent.empty()
                                                 ? ""
                                                 : "; no pack has its Parent " + backquoted(piece.missing_parent) +
                                                       ", so give the game's Assets.zip as a base (--base)")};
        const std::string slot = gear_slot_words().at(static_cast<std::size_t>(*piece.slot));
        if (const auto [other, fresh] = worn.try_emplace(*piece.slot, item); !fresh)
            throw Refusal{"wrong-slot", fmt::format("{} and {} both go in the {} slot", backquoted(other->second),
                                                    backquoted(item), slot)};
        lines += fmt::format("equip {} {} {}\n", who, slot, id_word(assets, AssetKind::Item, item));
    }
    return lines;
}

std::string duelist_lines(const Assets& assets, const DuelTerms& terms) {
    const std::string weapon = for_option("--weapon", [&] { return id_word(assets, AssetKind::Item, terms.weapon); });
    std::string lines = fmt::format("spawn {0}\nequip {0} weapon {1}\n", duelist_name, weapon);
    lines += for_option("--armor", [&] { return armor_lines(assets, duelist_name, terms.armor); });
    for (const char* stat : {"Health", "Stamina", "Mana"})
        lines += fmt::format("stat maximize {} {}\n", duelist_name, stat);
    return lines;
}

std::string foe_lines(const Assets& assets, const DuelTerms& terms) {
    const std::string role =
        same_id(terms.against, "player") ? "" : " " + for_option("--against", [&] {
                                                    World world{assets};
                                                    or_refuse(world.spawn_npc(terms.against));
                                                    return id_word(assets, AssetKind::Role, terms.against);
                                                });
    std::string lines = fmt::format("spawn {}{}\n", foe_name, role);
    lines += for_option("--their-armor", [&] { return armor_lines(assets, foe_name, terms.their_armor); });
    return terms.their_armor.empty() ? lines : lines + fmt::format("stat maximize {} Health\n", foe_name);
}

std::string fight_lines(const Assets& assets, const DuelTerms& terms) {
    World world{assets};
    const auto check_duration = [&](std::string_view option, const std::string& text) {
        for_option(option, [&] { return WrittenDuration{lone_word(text), world.clock()}; });
    };
    std::string attack = fmt::format("attack {} {} --with {}", duelist_name, foe_name, lower_case(terms.button));
    if (!find_button(terms.button))
        for_option("--with", [&] { lone_word(terms.button).refuse_unknown("button", button_words()); });
    if (!terms.hold.empty()) {
        check_duration("--hold", terms.hold);
        attack += " --hold " + terms.hold;
    }
    check_duration("--within", terms.within);
    return fmt::format("{}\nwait until {}.alive == false within {}\n", attack, foe_name, terms.within);
}

}  // namespace

std::string duel_scenario(const Assets& assets, const DuelTerms& terms) {
    const std::string rolls = terms.seed ? fmt::format("rolls random\nseed {}", *terms.seed) : "rolls middle";
    const std::string duelist = duelist_lines(assets, terms), foe = foe_lines(assets, terms);
    return fmt::format("edition 2\n{0}\n\n{1}\n{2}\n{3}print {4}.presses {4}.hits {4}.dealt {5}.died_at\n", rolls,
                       duelist, foe, fight_lines(assets, terms), duelist_name, foe_name);
}

std::string pack_lines(const std::vector<Pack>& packs) {
    std::string lines;
    for (const Pack& pack : packs) {
        const std::string path = path_text((pack.source ? pack.path : absolute(pack.path)).lexically_normal());
        lines += fmt::format("pack {}{}\n", as_word(from_last_drive(path)), pack.base ? " --base" : "");
    }
    return lines;
}

}  // namespace tickwell::workbench
