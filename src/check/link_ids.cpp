#include <fmt/format.h>

#include "check/links.hpp"
#include "pack/shape.hpp"

namespace tickwell::detail {
namespace {

/// Other kinds are of no use unless something names them.
bool stands_alone(const GameKind& kind) {
    constexpr std::array names{"Item", "BlockType", "NPCRole", "EntityStatType", "EntityEffect", "GameplayConfig"};
    return has_word(names, kind.name);
}

std::string_view first_word(std::string_view id) { return id.substr(0, id.find('_')); }

}  // namespace

std::string in_words(std::string_view name) {
    const auto is_upper = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
    std::string words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool is_in_acronym = is_upper(at) && (at + 1 == name.size() || is_upper(at + 1));
        if (at > 0 && is_upper(at) && !(is_upper(at - 1) && is_in_acronym)) words += ' ';
        words += is_upper(at) && !is_in_acronym ? fold(name.substr(at, 1)) : std::string{name[at]};
    }
    return words;
}

std::string noun_for(const GameKind& kind) {
    if (kind.loaded_as) return std::string{info(*kind.loaded_as).noun};
    const std::string_view name = kind.name;
    return in_words(name.ends_with("Asset") ? name.substr(0, name.size() - 5) : name);
}

bool Links::exists(const GameKind& kind, std::string_view id) const {
    // The game makes ids with a star for what is written inline, such as a block's states.
    if (id.starts_with('*')) return true;
    if (kind.name != "BlockType" && kind.name != "Item") return false;
    return same_id(id, "Empty") ||
           (kind.name == "BlockType" && inventory_.find(inventory_.vocabulary.kind("Item"), id));
}

void Links::add_id(const Id& id) {
    if (const auto entry = inventory_.find(*id.kind, id.text))
        named_roots_.insert(entry->root);
    else if (!exists(*id.kind, id.text))
        return unresolved_ids_.push_back(id);
    remarks_.vouch(id.where);
}

bool Links::has_own_word(std::string_view name) const {
    const std::string whole = squash(name);
    const std::vector<std::string_view> words = split_at(name, "_/:");
    const auto occurs = [&](const std::string& own) {
        // A short word could be part of a longer one by chance.
        constexpr std::size_t unmistakable = 8;
        if (own.size() >= unmistakable) return whole.find(own) != std::string::npos;
        return std::ranges::any_of(words, [&](std::string_view word) { return same_id(word, own); });
    };
    return std::ranges::any_of(inventory_.packs, [&](const auto& pack) { return occurs(pack.manifest.own_name); });
}

Links::Own& Links::own_of(const GameKind& kind) {
    const auto [entry, fresh] = own_.try_emplace(&kind);
    if (!fresh) return entry->second;
    std::vector<std::string> ids;
    for (const Document& document : inventory_.documents) {
        const bool is_block = kind.name == "BlockType" && document.kind->name == "Item" && document.root &&
                              document.root->find("BlockType");
        if (document.kind != &kind && !is_block) continue;
        entry->second.documents.push_back(&document);
        ids.push_back(document.id);
    }
    entry->second.index.emplace(std::move(ids));
    return entry->second;
}

// Mods name their assets after the game's, with a word more: `Weapon_Sword_Iron_Frost` is made from
// `Weapon_Sword_Iron`. So a word more or less is no sign by itself, and needs a second one.
bool Links::is_evident(const Id& id, const Document& own, Likeness::Way way) const {
    const bool builds_on_it =
        own.source == id.where.source || own.source->text.find(json_string(id.text)) != std::string::npos;
    if (builds_on_it) return false;
    if (way == Likeness::Way::Spelling || way == Likeness::Way::Slip || has_own_word(id.text)) return true;
    if (id.label == "Parent" || id.label == "Reference") return false;

    if (!stands_alone(*id.kind) && own.root && !named_roots_.contains(own.root)) return true;
    const bool is_of_the_game = is_common_word(first_word(id.text));
    if (way == Likeness::Way::LacksPrefix) return !is_of_the_game && has_own_word(first_word(own.id));
    return id.kind->name == "Item" && !is_of_the_game && id.text.find('_') != std::string_view::npos;
}

void Links::judge_id(const Id& id) {
    const GameKind& kind = *id.kind;
    if (has_word(std::array{"Interaction", "RootInteraction", "Item", "ProjectileConfig"}, kind.name) &&
        (kind.name != "Item" || id.label == "Parent"))
        incomplete_sources.insert(id.where.source);

    // With a base, the id is surely wrong, so any likeness is worth telling.
    Own& own = own_of(kind);
    std::string meant;
    const std::string_view bare =
        id.text.ends_with(kind.extension) || id.text.find('/') != std::string_view::npos ? stem_of(id.text) : id.text;
    const bool is_file_name = bare != id.text && inventory_.find(kind, bare);
    for (const Likeness& likeness : own.index->find(id.text))
        if (meant.empty() && (inventory_.has_base || is_evident(id, *own.documents[likeness.index], likeness.way)))
            meant = (*own.index)[likeness.index];
    if (is_file_name) meant = bare;
    if (meant.empty() && !inventory_.has_base && bare == id.text) {
        external[noun_for(kind)].emplace(id.text);
        return;
    }

    const std::string hint =
        bare == id.text ? did_you_mean(meant) : ": an id is only the file's name, without its folder and extension";
    const std::string message = fmt::format("no pack has the {} {}{}", noun_for(kind), quote(id.text), hint);
    const bool is_sure = (inventory_.base_has(kind) || bare != id.text) && !id.is_late;
    Remark& remark = is_sure ? remarks_.refuse(id.where, "missing-reference", message)
                             : remarks_.warn(id.where, "missing-reference", message);
    if (is_file_name)
        remark.mend(json_string(meant));
    else if (!meant.empty())
        remark.suggest(json_string(meant));
}

void Links::judge() {
    for (const Id& id : unresolved_ids_) judge_id(id);
    for (const Path& path : unresolved_paths_) judge_path(path);
}

}  // namespace tickwell::detail
