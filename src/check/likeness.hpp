#pragma once

#include <unordered_map>

#include "core/text.hpp"
#include "pack/near_miss.hpp"

// Finding the pack's own name that an unknown one was meant to be.

namespace tickwell::detail {

/// The parts between any of those characters, without empty ones.
std::vector<std::string_view> split_at(std::string_view text, std::string_view separators);
/// In lower case, without underscores, hyphens and spaces.
std::string squash(std::string_view name);
/// Whether many of the game's own ids start with this word, or it could be in any mod's name.
bool is_common_word(std::string_view word);

/// A name that is like the one that was written.
struct Likeness {
    enum class Way : std::uint8_t {
        /// They differ only in letter case and separators.
        Spelling,
        Slip,
        /// The written one lacks its first or last words.
        LacksPrefix,
        LacksSuffix,
        /// The written one has a word more, at either end.
        HasMore,
    };

    std::size_t index;
    Way way;
};

/// Answers in time that does not grow with the number of names.
class LikenessIndex {
public:
    explicit LikenessIndex(std::vector<std::string> names);
    LikenessIndex(const LikenessIndex&) = delete;
    LikenessIndex& operator=(const LikenessIndex&) = delete;

    /// The closest first.
    [[nodiscard]] std::vector<Likeness> find(std::string_view written) const;
    [[nodiscard]] const std::string& operator[](std::size_t index) const { return names_[index]; }

private:
    std::vector<std::string> names_;
    SlipIndex slips_{names_};
    /// By each squashed name, and by each with one or two words taken off an end.
    std::unordered_map<std::string, std::vector<Likeness>> by_key_;
};

}  // namespace tickwell::detail
