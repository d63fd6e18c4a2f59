#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tickwell/result.hpp>
#include <unordered_map>

namespace tickwell::detail {

/// The form in which ids are compared: lower case, with accents composed (a Mac's file names have them apart).
std::string fold(std::string_view id);

/// `text` in backquotes, cut if it is long.
std::string quote(std::string_view text);

/// Insertions, deletions, substitutions and swaps of neighbours. Any result above `limit` means "too far".
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit);

/// ": did you mean `name`?", or nothing for an empty name.
std::string did_you_mean(std::string_view name);

/// The offset of the first byte that is not UTF-8 text.
std::optional<std::size_t> find_invalid_utf8(std::string_view text);

inline bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

inline tl::unexpected<Diagnostic> failure(std::string code, std::string message, Location where = {}) {
    return tl::unexpected{
        Diagnostic{.code = std::move(code), .message = std::move(message), .where = std::move(where)}};
}

/// A map from ids. It cannot be iterated, so nothing depends on hash order.
template <class T>
class IdMap {
public:
    [[nodiscard]] const T* find(std::string_view id) const {
        const auto found = entries_.find(fold(id));
        return found == entries_.end() ? nullptr : &found->second;
    }
    /// The id's entry, which becomes `value` if there was none.
    T& obtain(std::string_view id, T value = {}) {
        return entries_.try_emplace(fold(id), std::move(value)).first->second;
    }

private:
    std::unordered_map<std::string, T> entries_;
};

/// Numbers ids in order of first use, and keeps that first spelling.
class Names {
public:
    std::uint32_t intern(std::string_view name) {
        const std::uint32_t index = indices_.obtain(name, size());
        if (index == size()) names_.emplace_back(name);
        return index;
    }
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const {
        const std::uint32_t* index = indices_.find(name);
        return index ? std::optional{*index} : std::nullopt;
    }
    [[nodiscard]] const std::string& operator[](std::size_t index) const { return names_[index]; }
    [[nodiscard]] const std::vector<std::string>& all() const { return names_; }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

private:
    IdMap<std::uint32_t> indices_;
    std::vector<std::string> names_;
};

}  // namespace tickwell::detail
