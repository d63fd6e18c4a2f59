#pragma once

#include <functional>
#include <span>

#include "pack/fields.hpp"
#include "stats/definitions.hpp"

namespace tickwell::detail {

/// Reads a trigger's interactions. The module that runs chains puts it in the Loader's scratch.
struct ChainReader {
    std::function<std::optional<ChainId>(Fields&, const Key&)> read;
};

/// The ids that come before all others.
Names built_in_stats(const LoadOptions& options);
/// Gives every stat its index: `kept_order` first, if a world already has one, then those that the host has pinned, and
/// the rest in order of loading.
void number_stats(Loader& loader, std::span<const std::string> kept_order);
void load_stats(Loader& loader);

void read_stat(Fields& fields, StatDef& stat);
std::vector<Rule> read_rules(Fields& owner, const Key& key);

}  // namespace tickwell::detail
