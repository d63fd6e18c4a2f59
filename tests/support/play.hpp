#pragma once

#include "commands/scenario_run.hpp"
#include "support/memory_host.hpp"
#include "support/packs.hpp"

namespace tickwell::test {

/// Runs scenario text on a pack. A failed `expect` fails the test, and so does a warning that nobody takes.
class Play final : public workbench::Listener {
public:
    explicit Play(const Files& files = {}, workbench::Host* host = nullptr)
        : pack(files), session(host ? *host : memory, {.packs = {pack.path}, .folder = pack.path}) {
        pack.write("manifest.json", "{}");
        session.listeners = {this};
    }
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;
    ~Play() override { EXPECT_THAT(warnings_, IsEmpty()); }

    /// Semicolons divide commands too. Returns what they said.
    std::string operator()(std::string script) {
        std::ranges::replace(script, ';', '\n');
        workbench::ScenarioRun{session, workbench::split_script("test", script)}.advance();
        return std::exchange(output_, {});
    }
    std::string refusal(const std::string& script) try {
        (*this)(script);
        return "nothing was refused";
    } catch (const workbench::Refusal& refused) {
        return refused.what();
    }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

    void printed(const std::string& line) override { output_ += line + "\n"; }
    void said(const std::string& text) override { output_ += text; }
    void packs_loaded(const Assets& assets) override {
        for (const Diagnostic& found : assets.diagnostics())
            if (found.severity == Severity::Error) warned(found);
    }
    void warned(const Diagnostic& diagnostic) override { warnings_.push_back(to_string(diagnostic)); }
    void expected(const workbench::Words& /*command*/, const Diagnostic* failure) override {
        if (failure) ADD_FAILURE() << to_string(*failure);
    }

    Folder pack;
    MemoryHost memory;
    workbench::Session session;

private:
    std::string output_;
    std::vector<std::string> warnings_;
};

}  // namespace tickwell::test
