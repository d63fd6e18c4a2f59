#pragma once

#include <set>

#include "commands/scenario_run.hpp"
#include "report/recorder.hpp"

namespace tickwell::workbench {

/// One scenario in a world of its own, from its text to its Recording. Nothing here throws Refusal: what goes wrong
/// ends the run, and is in the Recording.
class RecordedRun final : private Listener {
public:
    enum class Detail : std::uint8_t {
        /// Only expectations and messages, which is fastest.
        Outcome,
        Values,
        /// Bounds, bands and commands too.
        Everything,
    };
    struct Options {
        Detail detail = Detail::Values;
        /// For output that is not shown as it comes.
        bool keeps_printed = false;
        /// Is told at once that the world has `started`, and what is `printed`, `said` and `warned`.
        Listener* live = nullptr;
        /// Whatever is assumed fails the run.
        bool strict = false;
        /// False if the host has done so.
        bool warns_of_packs = true;
    };

    /// `read` gives the scenario, and is called by the first `advance`.
    RecordedRun(Host& host, Session::Setup setup, std::string name, std::function<Script()> read, Options options);

    /// As ScenarioRun's.
    bool advance(std::uint64_t work);
    /// The `wait` that is under way, for a progress bar.
    [[nodiscard]] const Countdown* waiting() const { return session_.wait() ? &session_.wait()->countdown : nullptr; }
    /// Passes over the rest of the script, which has served its purpose. That is no interruption.
    void end_here() { ended_ = true; }
    /// For a host that follows more than `Options::live` is told.
    [[nodiscard]] Session& session() { return session_; }
    /// What has run so far. If that is not all, the Recording says where it was stopped.
    Recording finish() &&;

private:
    void started(World& world) override;
    void printed(const std::string& line) override;
    void said(const std::string& text) override;
    void packs_loaded(const Assets& assets) override;
    void warned(const Diagnostic& diagnostic) override;
    void expected(const Words& command, const Diagnostic* failure) override;
    void declined(const Words& command, const Diagnostic& cause) override;
    void report(const Diagnostic& diagnostic);
    void note_declined();
    void fail_on_assumptions();

    Options options_;
    Recording recording_;
    Session session_;
    Recorder recorder_;
    std::function<Script()> read_;
    std::optional<ScenarioRun> run_;
    bool ended_ = false;
    std::set<std::string> seen_;
    /// Each line's place among the expectations.
    std::map<std::uint32_t, std::size_t> lines_;

    struct Declined {
        std::string command, first_cause;
        double first_time;
        std::uint64_t count = 0;
    };
    /// By line and code.
    std::map<std::pair<std::uint32_t, std::string>, Declined> declined_;
};

/// The first of the packs' warnings, for a call other than `check`. An asset that was left out is a warning there.
void warn_of_packs(const Assets& assets, const std::function<void(const Diagnostic&)>& warn);

}  // namespace tickwell::workbench
