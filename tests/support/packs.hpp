// Packs that a test writes for itself.
#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <sstream>
#include <tickwell/tickwell.hpp>

#include "pack/sources.hpp"

namespace tickwell::test {

using detail::from_utf8;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using namespace std::chrono_literals;

/// By "Stats/Focus", "Roles/Cow" and so on, or by a path with its extension.
using Files = std::map<std::string, std::string>;

inline std::string pack_path(const std::string& name) {
    static const Files folders{{"Stats", "Entity/Stats"},
                               {"Effects", "Entity/Effects"},
                               {"Items", "Item/Items"},
                               {"Roots", "Item/RootInteractions"},
                               {"Interactions", "Item/Interactions"},
                               {"Roles", "NPC/Roles"},
                               {"Configs", "GameplayConfigs"},
                               {"Causes", "Entity/Damage"},
                               {"Shots", "ProjectileConfigs"},
                               {"Arrows", "Projectiles"},
                               {"Groups", "NPC/Groups"},
                               {"Attitudes", "NPC/Attitude/Roles"}};
    const auto folder = folders.find(name.substr(0, name.find('/')));
    return folder == folders.end() ? name : "Server/" + folder->second + name.substr(folder->first.size()) + ".json";
}

inline std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << std::ifstream{path, std::ios::binary}.rdbuf();
    return text.str();
}

inline std::filesystem::path in_project(const std::string& path) {
    return absolute(std::filesystem::path{TICKWELL_ROOT} / path);
}

struct Folder {
    explicit Folder(const Files& files = {}) {
        create_directories(path);
        for (const auto& [name, text] : files) write(name, text);
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { remove_all(path); }

    void write(const std::string& name, const std::string& text) const {
        const std::filesystem::path file = path / from_utf8(pack_path(name));
        create_directories(file.parent_path());
        std::ofstream{file, std::ios::binary} << text;
    }
    [[nodiscard]] std::string operator/(const std::string& name) const { return (path / name).string(); }

    // Constant, so that it is not moved out of a temporary and left behind.
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / from_utf8("tickwell tést " + std::to_string(std::random_device{}()));
};

inline Assets load(Files files, const Registry& registry = {}) {
    files["manifest.json"] = "{}";
    return load_assets({Folder{files}.path}, registry).value();
}

/// What loading finds, each as "LINE:COLUMN code: message". Test packs leave out much that the game requires, which is
/// for tests/check to find.
inline std::vector<std::string> findings(Files files) {
    files.emplace("manifest.json", "{}");
    std::vector<std::string> lines;
    const Assets assets = load_assets({Folder{files}.path}).value();
    for (const Diagnostic& found : assets.diagnostics())
        lines.push_back(std::to_string(found.where.line) + ":" + std::to_string(found.where.column) + " " + found.code +
                        ": " + found.message);
    return lines;
}

inline void run_ticks(World& world, int count) {
    for (int tick = 0; tick < count; ++tick) world.tick();
}

/// The same numbers with every standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t chances) { return below(chances) == 0; }
    template <class T>
    T pick(std::initializer_list<T> choices) {
        return std::data(choices)[below(choices.size())];
    }
    template <class T>
    const T& pick(const std::vector<T>& choices) {
        return choices[below(choices.size())];
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace tickwell::test
