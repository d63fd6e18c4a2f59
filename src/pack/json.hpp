// JSON values that know where they were written.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <tickwell/node.hpp>
#include <tickwell/result.hpp>
#include <unordered_map>
#include <vector>

namespace tickwell::detail {

/// Something in a file that has no Json of its own. Tickwell passes over it, and the game may not.
struct Oddity {
    enum class Kind : std::uint8_t { Comment, CommaInList, CommaInObject, NoteKey };

    Kind kind;
    std::uint32_t offset, length;
    /// The offset of the list or object that it is in.
    std::uint32_t within;
};

/// A file's name, as messages show it, and its text.
struct Source {
    std::string name;
    std::string text;
    /// In the built-in pack or a base, whose findings the user cannot act on.
    bool quiet = false;
    std::vector<std::uint32_t> line_starts{};
    /// In order of `within`.
    std::vector<Oddity> oddities{};
};

/// Some bytes of a Source.
struct Span {
    const Source* source = nullptr;
    std::uint32_t offset = 0, length = 0;

    [[nodiscard]] Location location() const;
    [[nodiscard]] std::string_view text() const;
    /// A diagnostic that points here and quotes the line.
    [[nodiscard]] Diagnostic diagnostic(Severity severity, std::string code, std::string message) const;
};

struct Json {
    /// Invalid stands for an expression that failed; its `text` says why.
    enum class Type : std::uint8_t { Null, Boolean, Number, Text, List, Object, Invalid };

    Type type = Type::Null;
    bool boolean = false;
    /// Computed from a random draw, so that it differs between NPCs. The value here is one sample.
    bool varies = false;
    /// Rounded once from the text, which a cast of `number` would not be. Infinite if out of range.
    float single = 0;
    double number = 0;
    std::string_view text{};
    std::span<const Json* const> children{};
    Span span{};
    /// For a member of an object.
    std::string_view key{};
    std::uint32_t key_offset = 0, key_length = 0;

    static const Json* of(const Node& node) { return node.value_; }

    /// Null if absent or `null`.
    [[nodiscard]] const Json* find(std::string_view name) const;
    [[nodiscard]] Span key_span() const { return key_length > 0 ? Span{span.source, key_offset, key_length} : span; }
    [[nodiscard]] bool is(Type wanted) const { return type == wanted; }
};

/// "a number", "a list"...
std::string_view describe(Json::Type type);
/// "`Max` must be a number, not the text `ten`".
std::string wrong_type_message(const Json& value, std::string_view wanted);

/// A condition or sensor in a few words: "NoDamageTaken {Delay 3}".
std::string brief(const Json& node);

/// Comments, spacing and line ends do not count.
std::uint64_t hash_of(const Json& value);

/// Owns values until the assets are dropped.
class Arena {
public:
    const Json* keep(const Json& value);
    std::string_view keep(std::string_view text);
    std::span<const Json* const> keep(std::span<const Json* const> values);

private:
    std::pmr::monotonic_buffer_resource memory_;
};

/// Leaves one member per key, where the key first stood: `combine(earlier, later)`.
template <class Combine>
void combine_equal_keys(std::vector<const Json*>& members, Combine&& combine) {
    constexpr std::size_t few = 24;
    std::unordered_map<std::string_view, std::size_t> positions;
    std::size_t kept = 0;
    for (const Json* member : members) {
        std::size_t position = 0;
        if (members.size() > few)
            position = positions.try_emplace(member->key, kept).first->second;
        else
            while (position < kept && members[position]->key != member->key) ++position;
        if (position == kept)
            members[kept++] = member;
        else
            members[position] = combine(*members[position], *member);
    }
    members.resize(kept);
}

}  // namespace tickwell::detail
