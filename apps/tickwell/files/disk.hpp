#pragma once

#include "commands/host.hpp"
#include "commands/script.hpp"
#include "system/workbench.hpp"

namespace tickwell::app {

/// The workbench's host on a computer: packs are folders and archives, and saves are SQLite files.
class Disk : public Host {
public:
    /// A scenario's `save` leaves `own_save` alone.
    explicit Disk(std::string own_save = {}) : own_save_(std::move(own_save)) {}

    std::optional<Pack> find_pack(const std::filesystem::path& path) override;
    bool save(const std::string& file, std::string_view snapshot) override;
    void load(const std::string& file, std::optional<std::int64_t> checkpoint,
              const std::function<Result<>(std::string_view snapshot)>& restore) override;

private:
    std::string own_save_;
};

Script read_script(const std::filesystem::path& path);

/// A whole file of at most that many MiB. `what` it is, such as "scenario", is for the Refusal.
std::string read_input(const std::filesystem::path& path, std::string_view what, std::uintmax_t most_mebibytes);

}  // namespace tickwell::app
