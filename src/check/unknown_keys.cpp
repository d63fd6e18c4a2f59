#include <fmt/format.h>

#include "check/walker.hpp"
#include "pack/shape.hpp"

namespace tickwell::detail {
namespace {

/// The record that a value of this spec is or holds, if there is just one.
const RecordSpec* record_within(const Spec& spec) {
    if (spec.item) return record_within(*spec.item);
    return spec.may_be_inline && spec.kind && spec.kind->spec ? spec.kind->spec->record : spec.record;
}

/// "NPC.MotionController.Walk" as "the Walk motion controller", and "RootInteraction" as "a root interaction".
std::string record_in_words(std::string_view name) {
    const std::vector<std::string_view> parts = split_at(name, ".");
    if (parts.size() == 3) return fmt::format("the {} {}", parts[2], in_words(parts[1]));
    const std::string_view last = parts.back();
    std::string words = in_words(last.ends_with("Base") ? last.substr(0, last.size() - 4) : last);
    if (words.ends_with('s')) return words;
    return (std::string_view{"aeiou"}.find(words[0]) == std::string_view::npos ? "a " : "an ") + words;
}

std::string home_one_level_down(std::string_view key, const RecordSpec& record) {
    Words homes;
    for (const std::string& name : record.key_names)
        if (const RecordSpec* inner = record_within(*record.find(name)); inner && inner != &record && inner->find(key))
            homes.push_back(name);
    return homes.empty() ? "" : "inside " + word_list(homes, "or", 4);
}

/// A step is often written where a root belongs.
std::string advice_on_roots(std::string_view key, const RecordSpec& record) {
    const Union& steps = Vocabulary::game().unions.at("Interaction");
    const auto has_it = [&](const auto& entry) { return entry.second->find(key) != nullptr; };
    const bool is_of_a_step = key == steps.key || std::ranges::any_of(steps.records, has_it);
    return record.name == "RootInteraction" && is_of_a_step
               ? "to a step. This is a root, whose steps go in its list `Interactions`"
               : "";
}

std::string home_further_up(std::string_view key, const Site& site) {
    for (const Site* level = &site; level && level->record; level = level->outer)
        if (level->record->find(key)) return fmt::format("further out, beside {}", quote(level->label));
    return "";
}

std::string home_in_other_types(std::string_view key, const Union& family) {
    Words types;
    for (const auto& [word, record] : family.records)
        if (record->find(key)) types.emplace_back(word);
    if (2 * types.size() > family.records.size()) return "to most other types";
    return types.empty()
               ? ""
               : fmt::format("to the {} {}", types.size() == 1 ? "type" : "types", word_list(types, "and", 4));
}

/// Whole assets and the nodes of roles come first, since those are what a modder knows by name.
std::string home_anywhere(std::string_view key, bool in_role) {
    const Vocabulary& vocabulary = Vocabulary::game();
    const RecordSpec* best = nullptr;
    const auto rank = [&](const RecordSpec& record) {
        const bool is_known_by_name =
            vocabulary.kinds.contains(record.name) || std::ranges::count(record.name, '.') == 2;
        return std::pair{record.name.starts_with("NPC.") == in_role, is_known_by_name};
    };
    // Heirs share their base's Spec, so these are the records that declare the key.
    std::set<const Spec*> declarations;
    for (const auto& [name, record] : vocabulary.records) {
        if (!record.find(key)) continue;
        declarations.insert(record.find(key));
        if (!best || rank(record) > rank(*best)) best = &record;
    }
    // A word such as `Id` is at home in many places, and naming one would mislead.
    constexpr std::size_t few = 5;
    const bool is_telling = best && declarations.size() <= few && (rank(*best).first || rank(*best).second);
    return is_telling ? "to " + record_in_words(best->name) : "";
}

}  // namespace

void Walker::report_unknown_key(const Json& object, const Json& member, const RecordSpec& record, const Site& site,
                                const Union* family) {
    const std::string_view key = member.key;
    const Span where = member.key_span();
    const auto respelt =
        std::ranges::find_if(record.key_names, [&](const std::string& known) { return squash(known) == squash(key); });
    if (respelt != record.key_names.end()) {
        Remark& remark =
            remarks.warn(where, "unknown-key",
                         fmt::format("the key {} is ignored: it must be spelt {}", quote(key), quote(*respelt)));
        const auto is_twin = [&](const Json* other) { return other != &member && squash(other->key) == squash(key); };
        if (std::ranges::none_of(object.children, is_twin)) remark.mend(json_string(*respelt));
        return;
    }

    Words unused;
    std::ranges::copy_if(record.key_names, std::back_inserter(unused),
                         [&](const std::string& known) { return !object.find(known); });
    const std::string nearest = nearest_name(key, unused);

    std::string home = family ? home_in_other_types(key, *family) : advice_on_roots(key, record);
    if (home.empty()) home = home_one_level_down(key, record);
    if (home.empty()) home = home_further_up(key, site);
    if (home.empty() && nearest.empty()) home = home_anywhere(key, site.in_role);
    if (!home.empty()) {
        const Json* type = family ? object.find(family->key) : nullptr;
        const std::string here = type ? "in the type " + quote(type->text) : "here";
        remarks.warn(where, "misplaced-key", fmt::format("{} does nothing {}: it belongs {}", quote(key), here, home))
            .may_be_newer = true;
        return;
    }
    Remark& remark =
        remarks.warn(where, "unknown-key",
                     fmt::format("the key {} is unknown here, and ignored{}", quote(key), did_you_mean(nearest)));
    remark.suggest(nearest.empty() ? "" : json_string(nearest)).may_be_newer = true;
}

bool Walker::is_registered(const Union& family, const std::string& word) const {
    if (family.name == "Condition") return registry_.conditions.contains(word);
    if (family.name == "Interaction") return registry_.interactions.contains(word) || registry_.steps.contains(word);
    if (family.name == "NPC.Sensor") return registry_.sensors.contains(word);
    return family.name == "NPC.Action" && registry_.actions.contains(word);
}

void Walker::report_unknown_type(const Json& word, const Union& family) {
    const std::string type = fmt::format("the {} {}", family.key == "Id" ? "id" : "type", quote(word.text));
    if (const auto later = family.later.find(word.text); later != family.later.end()) {
        remarks.vouch(word.span);
        remarks.check_life(word.span, {.since = later->second}, type, true);
        foreign_types.emplace(word.text);
        return;
    }

    const auto slip = std::ranges::find_if(family.words, [&](const std::string& known) {
        return is_slip(word.text, known) || squash(known) == squash(word.text);
    });
    const char* outcome = family.fallback ? "the game takes its default in its place" : "the game refuses this file";
    if (slip != family.words.end()) {
        Remark& remark = remarks.warn(
            word.span, "unknown-type",
            fmt::format("{} is unknown{} Unless a plug-in adds it, {}", type, did_you_mean(*slip), outcome));
        remark.suggest(json_string(*slip)).is_certain =
            same_id(*slip, word.text) && !inventory.packs[document_->pack].manifest.may_add_types;
    } else if ((family.is_partial || inventory.packs[document_->pack].manifest.may_add_types) && !word.text.empty()) {
        foreign_types.emplace(word.text);
    } else {
        remarks
            .warn(
                word.span, "unknown-type",
                fmt::format("{} is unknown, and the manifest names no plug-in that could add it, so {}", type, outcome))
            .may_be_newer = true;
    }
}

}  // namespace tickwell::detail
