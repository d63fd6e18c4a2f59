#pragma once

#include <map>

#include "base/refusal.hpp"
#include "commands/host.hpp"

namespace tickwell::test {

/// Keeps saves in memory, and takes packs from where they are.
struct MemoryHost final : workbench::Host {
    std::optional<Pack> find_pack(const std::filesystem::path& path) override {
        return exists(path) ? std::optional<Pack>{path} : std::nullopt;
    }
    bool save(const std::string& file, std::string_view snapshot) override {
        saves[file] = snapshot;
        return true;
    }
    void load(const std::string& file, std::optional<std::int64_t> /*checkpoint*/,
              const std::function<Result<>(std::string_view)>& restore) override {
        workbench::or_refuse(restore(saves.at(file)));
    }

    std::map<std::string, Bytes> saves;
};

}  // namespace tickwell::test
