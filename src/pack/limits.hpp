// What a pack may hold. docs/reference/packs.md states these.
#pragma once

#include <cstddef>
#include <string>

namespace tickwell::detail::limits {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;
inline constexpr std::size_t file_bytes = 16 * mebibyte;
/// Of the files that Tickwell reads, unpacked.
inline constexpr std::size_t pack_bytes = 128 * mebibyte;
inline constexpr std::size_t pack_files = 100'000;
/// Of any kind, where `check` lists them.
inline constexpr std::size_t listed_files = 1'000'000;
/// Bounds the memory of a pack of tiny values, which its size does not.
inline constexpr std::size_t pack_values = 4'000'000;
inline constexpr std::size_t nesting = 128;
inline constexpr std::size_t parent_chain = 64;
inline constexpr std::size_t stats = 4096;
/// Instructions, sensors, filters and actions, once components are put in.
inline constexpr std::size_t role_nodes = 50'000, all_role_nodes = 10'000'000;
inline constexpr std::size_t expression_steps = 1000;
inline constexpr std::size_t parameter_chain = 16;
inline constexpr std::size_t findings_per_file = 100;

// The messages for those that are tested in more than one place.
inline std::string of_file_bytes() {
    return "a file may have at most " + std::to_string(file_bytes / mebibyte) + " MiB";
}
inline std::string of_pack_bytes() {
    return "a pack's JSON may unpack to at most " + std::to_string(pack_bytes / mebibyte) + " MiB";
}
inline std::string of_stats() { return "there may be at most " + std::to_string(stats) + " stats"; }
inline std::string of_findings() {
    return "only " + std::to_string(findings_per_file) + " findings of one severity are shown for a file";
}

}  // namespace tickwell::detail::limits
