// Packs, loaded.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tickwell/node.hpp>
#include <tickwell/pack.hpp>
#include <tickwell/result.hpp>
#include <vector>

namespace tickwell {

struct LoadOptions;
struct Registry;
namespace detail {
struct AssetData;
}

enum class AssetKind : std::uint8_t {
    Stat,
    Effect,
    Item,
    RootInteraction,
    Interaction,
    Role,
    Config,
    DamageCause,
    ProjectileConfig,
    Projectile,
    NpcGroup,
    AttitudeGroup,
};

/// Handles for ids, which spare a call the search by name. One stands for its id and not for a place in a list, so it
/// means the same with any assets and in any world. Where the asset is missing, a call fails as it does for the id.
enum class EffectId : std::uint64_t {};
enum class ItemId : std::uint64_t {};
/// Of a root interaction, or else an interaction.
enum class RootId : std::uint64_t {};

/// The built-in stats that the game's code knows by name. Their indices are the same with any packs.
namespace stat {
inline constexpr StatId health{0}, oxygen{1}, stamina{2}, mana{3}, signature_energy{4}, ammo{5};
}

enum class ResetType : std::uint8_t { InitialValue, MaxValue };

/// What a stat's file says, before any modifier.
struct StatType {
    StatId index{};
    std::string id{};
    float initial = 0, min = 0, max = 0;
    bool shared = false, ignore_invulnerability = false, hide_from_tooltip = false;
    ResetType reset = ResetType::InitialValue;
};

/// Immutable and cheap to copy. Worlds on any threads may share it. Ids match in any letter case.
class Assets {
public:
    explicit Assets(std::shared_ptr<const detail::AssetData> data) : data_(std::move(data)) {}

    /// The error suggests the nearest id or, for an asset that was left out, gives the cause.
    Result<StatId> find_stat(std::string_view id) const;
    Result<EffectId> find_effect(std::string_view id) const;
    Result<ItemId> find_item(std::string_view id) const;
    Result<RootId> find_root(std::string_view id) const;
    /// Likewise for any kind. Returns the id as its file spells it.
    Result<std::string> find(AssetKind kind, std::string_view id) const;
    /// The ids of the usable assets of a kind, in order of loading. The built-in pack counts as a base.
    [[nodiscard]] std::vector<std::string> ids(AssetKind kind, bool with_bases = true) const;

    /// Throws UsageError if there is no such stat.
    [[nodiscard]] const StatType& stat(StatId stat) const;
    [[nodiscard]] const LoadOptions& load_options() const;
    /// See LoadOptions::life.
    [[nodiscard]] std::optional<StatId> life() const;
    /// Whether modifiers move its value, and not its bounds. It throws likewise.
    [[nodiscard]] bool is_attribute(StatId stat) const;
    /// Every stat, in index order. Indices may have gaps.
    [[nodiscard]] std::span<const StatId> stats() const;
    /// The types of condition, sensor and filter that the packs name and nobody registered. See Actor::set_stand_in.
    [[nodiscard]] std::span<const std::string> stand_ins() const;
    /// Each way in which the packs let one of those be narrowed, such as `HasSkill[Skill=Mining]`.
    [[nodiscard]] std::span<const std::string> narrowed_stand_ins() const;
    /// Every name of a state, flag, alarm, timer, slot or message that some role uses.
    [[nodiscard]] std::span<const std::string> role_words() const;

    /// What was found while loading, by file and line. An error here means that its asset was left out.
    [[nodiscard]] std::span<const Diagnostic> diagnostics() const;

    /// The same assets, with each stat that `earlier` has at the index that it has there. World::reload needs that, and
    /// it can take as long as reading the packs. So a server calls this on the thread that loaded them.
    [[nodiscard]] Assets numbered_like(const Assets& earlier) const;

private:
    friend struct detail::AssetData;
    std::shared_ptr<const detail::AssetData> data_;
};

struct LoadOptions {
    /// Without the built-in pack there is no stat, effect, cause or config but those of the host's packs. The constants
    /// in `stat` then mean nothing.
    bool built_in = true;
    /// The stat that damage is taken from, and at whose min an entity dies. Wherever these headers say Health, they
    /// mean this one. Empty for a game in which nobody is hurt. The load fails if no pack has it.
    std::string life = "Health";
    /// These stats come first, after any built-in ones, and `restore` never gives them other indices. An id that no
    /// pack has keeps its place free.
    std::vector<std::string> stat_order{};
};

/// Loads the built-in pack and then `packs` in order; a later file replaces an earlier one with the same id.
///
/// A broken asset is left out and reported in Assets::diagnostics. The load fails if a pack cannot be read or is past
/// a limit, or if a broken file of the kinds up to Config would have replaced an earlier pack's.
Result<Assets> load_assets(const std::vector<Pack>& packs = {});
/// The same, with a host's own types.
Result<Assets> load_assets(const std::vector<Pack>& packs, const Registry& registry, const LoadOptions& options = {});

}  // namespace tickwell
