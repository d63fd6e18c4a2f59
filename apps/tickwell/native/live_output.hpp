#pragma once

#include "commands/scenario_run.hpp"
#include "system/terminal.hpp"

namespace tickwell::app {

/// Shows what a session says as it says it, for the console and the server.
class LiveOutput : public Listener {
public:
    explicit LiveOutput(Streams& streams) : streams_(streams) {}

    void printed(const std::string& line) override { said(line); }
    void said(const std::string& text) override;
    void packs_loaded(const Assets& assets) override;
    void warned(const Diagnostic& diagnostic) override;
    void expected(const Words& command, const Diagnostic* failure) override;
    void declined(const Words& command, const Diagnostic& cause) override;

    /// Runs a script to its end, with a progress bar. Throws Refusal, also if one of the StopSignals cuts it short.
    void play(Session& session, Script script);

protected:
    [[nodiscard]] Streams& streams() const { return streams_; }
    /// Empty if that line was last refused for the same kind of cause.
    std::optional<std::string> news_of_declined(const Words& command, const Diagnostic& cause);

private:
    Streams& streams_;
    /// Under `every`, several lines can be refused in each tick. This has what was last said of each.
    std::map<std::shared_ptr<const SourceLine>, std::string> declined_;
};

}  // namespace tickwell::app
