// The options of every call that loads packs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "commands/session.hpp"
#include "report/recording.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

struct PackOptions {
    std::vector<std::string> bases{}, packs{};
    /// 0 if it is not given.
    unsigned threads = 0;
    std::optional<int> edition{};

    [[nodiscard]] std::vector<Pack> all() const;
    /// For a scenario at this path, or with an empty path for none.
    [[nodiscard]] Session::Setup setup(const std::filesystem::path& scenario) const;
};

}  // namespace tickwell::app
