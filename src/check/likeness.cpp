#include "check/likeness.hpp"

#include <set>

namespace tickwell::detail {
namespace {

constexpr std::string_view word_separators = "_:";

/// `name` less its first `count` words. Empty if that leaves none.
std::string_view without_first(std::string_view name, int count) {
    for (; count > 0 && !name.empty(); --count) {
        const std::size_t end = name.find_first_of(word_separators);
        name = end == std::string_view::npos ? "" : name.substr(end + 1);
    }
    return name;
}

std::string_view without_last(std::string_view name, int count) {
    for (; count > 0 && !name.empty(); --count) {
        const std::size_t start = name.find_last_of(word_separators);
        name = start == std::string_view::npos ? "" : name.substr(0, start);
    }
    return name;
}

}  // namespace

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) != std::string_view::npos;
         at += parts.back().size())
        parts.push_back(text.substr(at, text.find_first_of(separators, at) - at));
    return parts;
}

std::string squash(std::string_view name) {
    std::string squashed = fold(name);
    std::erase_if(squashed, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return squashed;
}

bool is_common_word(std::string_view word) {
    static const std::set<std::string_view> words{
        "addon",      "armor",  "bandage", "bench",     "block",   "build",  "cloth",      "component",
        "container",  "debug",  "deco",    "default",   "drop",    "drops",  "effect",     "egg",
        "fish",       "fluid",  "food",    "furniture", "glider",  "hytale", "ingredient", "item",
        "metal",      "more",   "ore",     "pack",      "plant",   "plugin", "portal",     "potion",
        "projectile", "recipe", "rock",    "root",      "rubble",  "sfx",    "soil",       "template",
        "test",       "tool",   "trap",    "upgrade",   "utility", "weapon", "wood"};
    return words.contains(fold(word));
}

LikenessIndex::LikenessIndex(std::vector<std::string> names) : names_(std::move(names)) {
    // Many names may share a stem, and a few of them are enough to suggest.
    constexpr std::size_t most_for_a_key = 4;
    const auto add = [this](std::string_view key, Likeness likeness) {
        if (key.empty()) return;
        std::vector<Likeness>& alike = by_key_[squash(key)];
        if (alike.size() < most_for_a_key) alike.push_back(likeness);
    };
    for (std::size_t index = 0; index < names_.size(); ++index) add(names_[index], {index, Likeness::Way::Spelling});
    for (const int count : {1, 2})
        for (std::size_t index = 0; index < names_.size(); ++index) {
            add(without_first(names_[index], count), {index, Likeness::Way::LacksPrefix});
            add(without_last(names_[index], count), {index, Likeness::Way::LacksSuffix});
        }
}

std::vector<Likeness> LikenessIndex::find(std::string_view written) const {
    const auto under = [this](std::string_view key) {
        const auto found = by_key_.find(squash(key));
        return found == by_key_.end() ? std::span<const Likeness>{} : std::span{found->second};
    };
    std::vector<Likeness> all{under(written).begin(), under(written).end()};
    const auto add_whole = [&](std::string_view name, Likeness::Way way) {
        for (const Likeness& likeness : name.empty() ? std::span<const Likeness>{} : under(name))
            if (likeness.way == Likeness::Way::Spelling) all.push_back({likeness.index, way});
    };
    add_whole(slips_.find(written), Likeness::Way::Slip);
    add_whole(without_first(written, 1), Likeness::Way::HasMore);
    add_whole(without_last(written, 1), Likeness::Way::HasMore);
    std::ranges::stable_sort(
        all, {}, [](const Likeness& likeness) { return std::min(likeness.way, Likeness::Way::LacksPrefix); });
    return all;
}

}  // namespace tickwell::detail
