// Telling a typing mistake from a name that Tickwell simply does not know.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tickwell::detail {

/// Whether `typed` is almost surely a slip for `name`. Names that differ as siblings do (`Tier2` and `Tier3`,
/// `Cow` and `Crow`) are not.
bool is_slip(std::string_view typed, std::string_view name);

/// Finds slips among many names in time that does not grow with their number.
class SlipIndex {
public:
    explicit SlipIndex(std::span<const std::string> names);
    /// Empty if there is none. With `another`, `typed` itself does not count.
    [[nodiscard]] std::string find(std::string_view typed, bool another = false) const;

private:
    std::span<const std::string> names_;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> variants_;
};

}  // namespace tickwell::detail
