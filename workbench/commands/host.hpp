#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <tickwell/assets.hpp>
#include <tickwell/save.hpp>

namespace tickwell::workbench {

/// Where a scenario's packs and saves are: on a disk, or in a page's memory. Each call throws Refusal if it cannot.
class Host {
public:
    virtual ~Host() = default;

    /// The pack that a `pack` line names. Empty if there is none.
    virtual std::optional<Pack> find_pack(const std::filesystem::path& path) = 0;
    /// Returns false if the host has a use of its own for this file, and so has left it alone.
    virtual bool save(const std::string& file, std::string_view snapshot) = 0;
    /// Gives `restore` the newest snapshot in this file, or the one with that number.
    virtual void load(const std::string& file, std::optional<std::int64_t> checkpoint,
                      const std::function<Result<>(std::string_view snapshot)>& restore) = 0;
};

}  // namespace tickwell::workbench
