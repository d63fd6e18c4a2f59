#pragma once

#include "base/json_writer.hpp"
#include "commands/session.hpp"
#include "desk/desk.hpp"
#include "desk/request.hpp"

// What a desk can be asked. Each of these writes the members of its answer, or throws Refusal.

namespace tickwell::workbench {

struct Asking {
    const Request& request;
    HeldVersions& versions;
    const Desk::Progress& progress;
    JsonWriter& json;
};

/// A page has no packs but the two that it holds, and no save files.
class NoFiles final : public Host {
public:
    std::optional<Pack> find_pack(const std::filesystem::path& /*path*/) override { return std::nullopt; }
    bool save(const std::string& /*file*/, std::string_view /*snapshot*/) override { return false; }
    void load(const std::string& /*file*/, std::optional<std::int64_t> /*checkpoint*/,
              const std::function<Result<>(std::string_view)>& /*restore*/) override {
        throw Refusal{"usage", "the page has no save files, and loads only what this run has saved"};
    }
};

void ask_to_begin(const Asking& asking);
void ask_wanted(const Asking& asking);
void ask_to_unpack(const Asking& asking);

void ask_check(const Asking& asking);
void ask_fixes(const Asking& asking);
void ask_schemas(const Asking& asking);
void ask_choices(const Asking& asking);
void ask_completions(const Asking& asking);

void ask_tables(const Asking& asking);
void ask_duel(const Asking& asking);
void ask_scenario(const Asking& asking);

}  // namespace tickwell::workbench
