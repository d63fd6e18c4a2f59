#pragma once

#include "check/inventory.hpp"
#include "check/likeness.hpp"
#include "check/remarks.hpp"

namespace tickwell::detail {

/// The ids and paths that files name. Those that lead nowhere are judged at the end, because the best sign that one
/// was meant for an asset of the pack's own is that nothing else names that asset.
class Links {
public:
    Links(const Inventory& inventory, Remarks& remarks) : inventory_(inventory), remarks_(remarks) {}

    struct Id {
        const GameKind* kind;
        std::string_view text;
        Span where;
        /// The key that it stands under.
        std::string_view label;
        bool is_late = false;
    };
    void add_id(const Id& id);
    /// Without a rule it is only taken for a path because it looks like one, so it is never an error.
    void add_path(const Json& value, const PathRule* rule);

    void judge();

    /// The files that name an interaction, an item or a projectile config that no pack has.
    std::set<const Source*> incomplete_sources;
    /// What leads nowhere and is probably the game's, by the noun for it.
    std::map<std::string, std::set<std::string>> external;

private:
    struct Path {
        const Json* value;
        bool is_required;
    };
    /// The pack's own assets of one kind.
    struct Own {
        std::vector<const Document*> documents;
        std::optional<LikenessIndex> index;
    };

    [[nodiscard]] bool exists(const GameKind& kind, std::string_view id) const;
    [[nodiscard]] bool has_own_word(std::string_view name) const;
    Own& own_of(const GameKind& kind);
    [[nodiscard]] bool is_evident(const Id& id, const Document& own, Likeness::Way way) const;
    void judge_id(const Id& id);

    void check_path_rule(const Json& value, const PathRule& rule);
    /// The pack's own file that a path was meant for. Empty if there is none.
    std::string meant_file(std::string_view path);
    [[nodiscard]] bool is_evidently_own(const Json& path) const;
    void judge_path(const Path& path);

    const Inventory& inventory_;
    Remarks& remarks_;
    std::vector<Id> unresolved_ids_;
    std::vector<Path> unresolved_paths_;
    std::unordered_set<const Json*> named_roots_;
    std::unordered_set<std::string> named_files_;
    std::map<const GameKind*, Own> own_;
    /// Of the stems of Inventory::own_common_files.
    std::optional<LikenessIndex> file_index_;
};

/// "root interaction", "sound event".
std::string noun_for(const GameKind& kind);
/// "RootInteraction" as "root interaction".
std::string in_words(std::string_view name);

}  // namespace tickwell::detail
