#pragma once

#include <filesystem>
#include <string>

#include "system/descriptor.hpp"

namespace tickwell::app {

/// The save file of a running server, which is its alone. The claim is a lock on `FILE.lock`, so it ends with the
/// process however that ends. Its calls throw Refusal.
class ServedSave {
public:
    /// Refused if another server has the file.
    explicit ServedSave(std::string path);
    ServedSave(const ServedSave&) = delete;
    ServedSave& operator=(const ServedSave&) = delete;
    ~ServedSave();

    /// Refused if a server has this file, whose next checkpoint would bury whatever else is written there.
    static void require_unclaimed(const std::string& path);
    /// This file, or the rescue file that its last server had to leave beside it.
    static std::string newest_of(const std::string& path);

    [[nodiscard]] const std::string& path() const { return path_; }
    /// Where the last checkpoint goes if the file itself cannot be written.
    [[nodiscard]] const std::string& rescue_path() const { return rescue_path_; }
    /// Moves the rescue file's checkpoint, if there is one, into the file itself.
    void take_up_rescue() const;
    /// Takes the file from other users, since it holds the players' secrets.
    void make_private() const;

private:
    std::string path_, rescue_path_;
    std::filesystem::path lock_path_;
    Descriptor lock_;
};

}  // namespace tickwell::app
