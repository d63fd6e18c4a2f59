#pragma once

#include <map>

#include "commands/host.hpp"

namespace tickwell::workbench {

/// Keeps one run's saves to itself, so that runs neither write files nor see each other's.
class PrivateSaves final : public Host {
public:
    explicit PrivateSaves(Host& outer) : outer_(outer) {}

    std::optional<Pack> find_pack(const std::filesystem::path& path) override { return outer_.find_pack(path); }
    bool save(const std::string& file, std::string_view snapshot) override;
    void load(const std::string& file, std::optional<std::int64_t> checkpoint,
              const std::function<Result<>(std::string_view)>& restore) override;

    [[nodiscard]] bool has_saved() const { return !saves_.empty(); }
    [[nodiscard]] bool has_loaded_a_file() const { return has_loaded_a_file_; }

    /// What to tell the user if it has saved.
    static constexpr const char* remark = "`save` wrote no file, and kept its checkpoints for that run alone";

private:
    Host& outer_;
    std::map<std::string, std::vector<Bytes>> saves_;
    bool has_loaded_a_file_ = false;
};

}  // namespace tickwell::workbench
