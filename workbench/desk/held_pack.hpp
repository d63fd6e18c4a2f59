#pragma once

#include <map>
#include <optional>
#include <tickwell/pack.hpp>

namespace tickwell::workbench {

/// A pack whose host has listed all its files, and has handed over only the bytes of those that Tickwell reads.
class HeldPack {
public:
    /// Text by path, or nothing for a file that is deleted.
    using Edits = std::map<std::string, std::optional<std::string>>;

    struct File {
        std::uint64_t size = 0;
        std::optional<std::string> bytes{};
    };

    HeldPack() = default;
    HeldPack(std::string name, bool is_base) : name_(std::move(name)), is_base_(is_base) {}

    void list(std::string path, std::uint64_t size) { files_[std::move(path)] = {size}; }
    void put(std::string path, std::string_view bytes) { files_[std::move(path)] = {bytes.size(), std::string{bytes}}; }

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::map<std::string, File>& files() const { return files_; }
    /// The paths whose bytes are needed. Throws Refusal if this is no pack, or is past a limit.
    [[nodiscard]] std::vector<std::string> wanted() const;
    /// It holds on to this and to `edits`. Without `lists_unread`, it has only the files whose bytes are here.
    [[nodiscard]] Pack with(const Edits& edits, bool lists_unread = true) const;

private:
    class Source;

    [[nodiscard]] Pack pack_of(std::shared_ptr<PackSource> source) const;

    std::string name_;
    bool is_base_ = false;
    std::map<std::string, File> files_;
};

}  // namespace tickwell::workbench
