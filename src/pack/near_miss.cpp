#include "pack/near_miss.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace tickwell::detail {
namespace {

/// Hashes the name, and the name without each one of its letters. Names one edit apart share one of these.
template <class Visit>
void for_each_variant(std::string_view name, Visit&& visit) {
    constexpr std::uint64_t base = 0x100000001b3;
    std::uint64_t whole = 0;
    for (const char letter : name) whole = whole * base + static_cast<unsigned char>(letter);
    visit(whole);
    std::uint64_t suffix = 0, weight = 1, prefix_part = whole;
    // Going backwards, `prefix_part` holds the letters up to here at their weights in the whole name.
    constexpr std::uint64_t inverse_of_base = 0xce965057aff6957b;
    static_assert(base * inverse_of_base == 1);
    for (std::size_t at = name.size(); at-- > 0; weight *= base) {
        const std::uint64_t term = weight * static_cast<unsigned char>(name[at]);
        prefix_part -= term;
        visit(prefix_part * inverse_of_base + suffix);
        suffix += term;
    }
}

/// The word of `name` around `at`, where words are divided by underscores.
std::string_view word_at(std::string_view name, std::size_t at) {
    const std::size_t start = at == 0 ? 0 : name.rfind('_', at - 1) + 1;
    return name.substr(start, name.find('_', at) - start);
}

}  // namespace

bool is_slip(std::string_view typed, std::string_view name) {
    if (std::max(typed.size(), name.size()) - std::min(typed.size(), name.size()) > 1) return false;
    std::string shorter = fold(typed), longer = fold(name);
    if (shorter == longer) return true;
    if (edit_distance(shorter, longer, 1) > 1) return false;
    if (shorter.size() > longer.size()) std::swap(shorter, longer);
    const auto at = static_cast<std::size_t>(std::ranges::mismatch(shorter, longer).in2 - longer.begin());
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    const bool same_length = shorter.size() == longer.size();
    if (is_digit(longer[at]) || (same_length && is_digit(shorter[at]))) return false;
    if (longer[at] == '_') return true;
    const bool swapped = same_length && shorter.substr(at + 1) != longer.substr(at + 1);
    const std::size_t length = word_at(longer, at).size();
    return swapped ? length >= 3 : length >= 5 + static_cast<std::size_t>(same_length);
}

SlipIndex::SlipIndex(std::span<const std::string> names) : names_(names) {
    for (std::uint32_t index = 0; index < names.size(); ++index)
        for_each_variant(fold(names[index]), [&](std::uint64_t hash) { variants_.emplace_back(hash, index); });
    std::ranges::sort(variants_);
}

std::string SlipIndex::find(std::string_view typed, bool another) const {
    auto first = static_cast<std::uint32_t>(names_.size());
    for_each_variant(fold(typed), [&](std::uint64_t hash) {
        for (const auto& variant :
             std::ranges::equal_range(variants_, hash, {}, [](auto entry) { return entry.first; }))
            if (variant.second < first && (!another || typed != names_[variant.second]) &&
                is_slip(typed, names_[variant.second]))
                first = variant.second;
    });
    return first < names_.size() ? names_[first] : "";
}

}  // namespace tickwell::detail
