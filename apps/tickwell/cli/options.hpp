// What the command line's calls have in common.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "commands/session.hpp"
#include "storage/disk.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

enum Status : std::uint8_t { Fine = 0, Failed = 1, Unusable = 2 };

struct Streams {
    Terminal out, err;
};

struct PackOptions {
    std::vector<std::string> bases{}, packs{};
    unsigned threads = 1;

    [[nodiscard]] std::vector<Pack> all() const;
    /// For a scenario at this path, or with an empty path for none.
    [[nodiscard]] Session::Setup setup(const std::filesystem::path& scenario) const;
};

/// Throws Refusal if it cannot.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// The first of the packs' warnings, for a call other than `check`. An asset that was left out is a warning there.
void warn_of_packs(const Assets& assets, const std::function<void(const Diagnostic&)>& warn);

}  // namespace tickwell::app
