#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>

#include "pack/asset_kinds.hpp"
#include "pack/json.hpp"

// The game's keys, types, words and ranges, as vocabulary.json gives them. docs/reference/vocabulary.md has that file's
// form.

namespace tickwell::detail {

/// A position in Vocabulary::versions.
using Version = std::uint8_t;
/// A bit for each Version.
using Versions = std::uint32_t;
inline constexpr Versions all_versions = ~Versions{0};
constexpr Versions versions_from(Version first) { return all_versions << first; }
constexpr bool has_version(Versions versions, std::size_t version) { return (versions >> version & 1U) != 0; }

using Words = std::vector<std::string>;

/// When a key, word or type exists.
struct Life {
    /// The first versions that are known to have it, to lack it, and to have something better.
    std::optional<Version> since{}, gone{}, deprecated{};
    Words successors{};
};

struct RecordSpec;
struct Union;
struct Enum;
struct PathRule;
struct GameKind;

/// What a value must be.
struct Spec {
    enum class Type : std::uint8_t {
        Bool,
        Int,
        Number,
        String,
        Color,
        Duration,
        Any,
        Modify,
        Array,
        Map,
        Either,
        Record,
        Union,
        Enum,
        Path,
        Ref
    };

    Type type = Type::Any;
    /// Of an array's or a map's values, and of a map's keys.
    const Spec *item = nullptr, *key = nullptr;
    std::vector<const Spec*> options{};
    const RecordSpec* record = nullptr;
    const Union* family = nullptr;
    const Enum* words = nullptr;
    const PathRule* path = nullptr;
    /// Null for a reference to a kind that has no folder.
    const GameKind* kind = nullptr;

    std::optional<double> min{}, max{}, above{}, below{}, also{}, fallback{}, min_size{}, max_size{};
    bool non_empty = false, sorted = false, not_null = false, required = false;
    bool may_be_inline = false, may_be_empty = false, may_be_drop_list = false;
    /// The game looks the id up only when it is used.
    bool is_late = false;
    /// In a role: it may be `{"Compute": ...}`, or a Reference to a component.
    bool may_compute = false, may_refer = false;
    Life life{};
};

/// An object's keys, and the rules between them, with all that it extends worked in.
struct RecordSpec {
    using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

    /// A node needs one of `needs` from its sensor when `key` has the value `is`.
    struct ConditionalNeed {
        std::string_view key;
        /// Null stands for a key that is left out.
        const Json* is;
        bool by_default;
        Words needs;
    };

    [[nodiscard]] const Spec* find(std::string_view key) const {
        const auto found = keys.find(key);
        return found == keys.end() ? nullptr : found->second;
    }

    std::string_view name{};
    std::unordered_map<std::string_view, const Spec*> keys{};
    /// Sorted.
    Words key_names{};
    std::vector<std::string_view> required{};
    bool is_open = false;
    Pairs ordered{}, exclusive{}, not_both_true{};
    Life life{};

    /// For the nodes of roles.
    Words needs{}, provides{}, only{}, controllers{};
    std::optional<ConditionalNeed> needs_if{};
    bool not_in_self = false;
};

/// Records of which the word under one key picks one.
struct Union {
    std::string_view name{}, key{};
    std::map<std::string_view, const RecordSpec*> records{};
    Words words{};
    const RecordSpec* fallback = nullptr;
    /// The game has more words than these, so an unknown one says nothing.
    bool is_partial = false;
    /// Newer words, whose keys are unknown.
    std::map<std::string_view, Version> later{};
};

struct Enum {
    /// With the later ones.
    Words words{};
    std::map<std::string_view, Life> lives{};
    bool any_case = false;
};

struct PathRule {
    Words roots{};
    std::string_view extension{};
};

struct GameKind {
    std::string_view name{}, folder{}, extension = ".json";
    /// Null if its keys are unknown.
    const Spec* spec = nullptr;
    /// If Tickwell loads it.
    std::optional<AssetKind> loaded_as{};
    std::size_t index = 0;
};

class Vocabulary {
public:
    /// Built on first use, and never changed.
    static const Vocabulary& game();

    [[nodiscard]] const GameKind& kind(std::string_view name) const { return kinds.at(name); }
    /// The kind of a file at this path under Server/. Null if it has none.
    [[nodiscard]] const GameKind* kind_at(std::string_view path) const;

    Words versions;
    /// The one version whose every key is known.
    Version complete = 0;
    /// Keys that any record ignores, those that a role's also does, and those of a Modify that are no parameters.
    Words notes, role_notes, modify_keys;

    std::map<std::string_view, GameKind> kinds;
    /// The Content of a component, by its Class.
    std::map<std::string_view, const Spec*> classes;
    std::map<std::string_view, RecordSpec> records;
    std::map<std::string_view, Union> unions;
    std::map<std::string_view, Enum> enums;
    std::map<std::string_view, PathRule> paths;

private:
    Vocabulary();

    [[nodiscard]] std::optional<Version> version_in(const Json* text) const;
    [[nodiscard]] Life read_life(const Json& object) const;
    const Spec* read_spec(const Json& object);
    void link_spec(Spec& spec, const Json& of);
    void read_record(const Json& all, const Json& object);
    void read_union(const Json& object);
    void read_enum(const Json& object);
    void read_kind(const Json& object);

    Source source_;
    Arena arena_;
    std::deque<Spec> specs_;
};

template <class Range, class Word>
bool has_word(const Range& words, const Word& word) {
    return std::ranges::find(words, word) != std::ranges::end(words);
}

}  // namespace tickwell::detail
