#pragma once

#include <tickwell/contents.hpp>

namespace tickwell::workbench {

/// One number of an asset, and the values that it is to take.
struct Sweep {
    static constexpr std::size_t most_values = 1000;

    /// From `[KIND:]ID/POINTER=VALUES`, where those are a list such as `1,2,5` or a range such as `1..5` or
    /// `0..1:0.25`. Throws Refusal, also if the asset's file has no number there.
    static Sweep parse(const Assets& assets, std::string_view text);

    [[nodiscard]] std::string label() const { return asset.id + pointer; }

    AssetName asset;
    std::string pointer;
    std::vector<double> values;
};

}  // namespace tickwell::workbench
