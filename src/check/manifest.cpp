#include "check/manifest.hpp"

#include <charconv>

#include "check/likeness.hpp"

namespace tickwell::detail {
namespace {

/// The first three numbers of `0.5.3` or `2026.02.19-1a311a592`.
using Triple = std::array<int, 3>;

std::optional<Triple> parse_triple(std::string_view text) {
    Triple parts{};
    const char *at = text.data(), *end = text.data() + text.size();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto [next, error] = std::from_chars(at, end, parts.at(index));
        if (error != std::errc{}) return index >= 2 ? std::optional{parts} : std::nullopt;
        if (next == end || *next != '.') return index >= 1 ? std::optional{parts} : std::nullopt;
        at = next + 1;
    }
    return parts;
}

/// Dated builds came before the numbered versions.
std::tuple<bool, int, int> release_of(const Triple& triple) { return {triple[0] < 2000, triple[0], triple[1]}; }

/// The last known version that is not newer.
Version version_of(const Triple& triple) {
    const Words& known = Vocabulary::game().versions;
    Version version = 0;
    for (std::size_t index = 0; index < known.size(); ++index)
        if (release_of(parse_triple(known[index]).value_or(Triple{})) <= release_of(triple))
            version = static_cast<Version>(index);
    return version;
}

std::optional<Versions> parse_comparison(std::string_view text) {
    const std::size_t digits = text.find_first_not_of("<>=^~v");
    const std::optional<Triple> triple =
        digits == std::string_view::npos ? std::nullopt : parse_triple(text.substr(digits));
    if (!triple) return std::nullopt;

    const Version version = version_of(*triple);
    if (text.starts_with('>')) return versions_from(version);
    if (!text.starts_with('<')) return Versions{1} << version;
    const bool is_its_start =
        release_of(*triple) == release_of(parse_triple(Vocabulary::game().versions[version]).value_or(Triple{}));
    const bool leaves_it_out = is_its_start && (*triple)[2] == 0 && !text.starts_with("<=");
    return ~versions_from(leaves_it_out ? version : version + 1);
}

}  // namespace

std::optional<Versions> parse_versions(std::string_view text) {
    Versions any = 0, all = all_versions;
    std::string comparison;
    bool is_empty = true;
    for (const std::string_view part : split_at(text, " ,")) {
        if (part == "||") {
            any |= std::exchange(all, all_versions);
            continue;
        }
        // A sign may stand apart from its number.
        comparison += part;
        if (part.find_first_not_of("<>=^~") == std::string_view::npos) continue;
        const std::optional<Versions> allowed = parse_comparison(std::exchange(comparison, {}));
        if (!allowed) return std::nullopt;
        all &= *allowed;
        is_empty = false;
    }
    const Versions known = ~versions_from(static_cast<Version>(Vocabulary::game().versions.size()));
    const Versions result = (any | all) & known;
    return is_empty || result == 0 ? std::nullopt : std::optional{result};
}

Manifest read_manifest(const Json& root) {
    Manifest manifest;
    if (const Json* version = root.find("ServerVersion"))
        manifest.versions = parse_versions(version->text).value_or(all_versions);

    const auto is_mod = [](const Json* dependency) { return !dependency->key.starts_with("Hytale:"); };
    manifest.may_add_types = root.find("Main") || root.find("SubPlugins");
    for (const char* key : {"Dependencies", "OptionalDependencies"})
        if (const Json* needed = root.find(key))
            manifest.may_add_types |= std::ranges::any_of(needed->children, is_mod);

    // A name with a placeholder in it is the build's to fill in.
    if (const Json* name = root.find("Name");
        name && name->text.size() >= 3 && name->text.find('$') == std::string_view::npos && !is_common_word(name->text))
        manifest.own_name = squash(name->text);
    return manifest;
}

}  // namespace tickwell::detail
