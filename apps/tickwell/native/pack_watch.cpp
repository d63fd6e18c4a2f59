#include "native/pack_watch.hpp"

#include <fmt/format.h>

namespace tickwell::app {

PackWatch::PackWatch(Session& session, Chronicle& chronicle, std::string scenario, const Terminal& log)
    : session_(session), chronicle_(chronicle), scenario_(std::move(scenario)), log_(log) {
    session.setup.adjust_packs = [this](const std::vector<Pack>& packs) { packs_.add(packs); };
    if (!scenario_.empty()) scenario_file_.add(scenario_);
}

void PackWatch::reload(const Result<Assets>& assets) try {
    session_.reload(or_refuse(assets));
    const auto errors =
        static_cast<std::size_t>(std::ranges::count(assets->diagnostics(), Severity::Error, &Diagnostic::severity));
    const std::string outcome =
        errors == 0 ? "reloaded the packs"
                    : fmt::format("reloaded the packs, but for the assets with {}", counted(errors, "error"));
    log_.write_lines(outcome);
    chronicle_.note("", outcome);
} catch (const Refusal& refusal) {
    log_.write(refusal.diagnostic);
    log_.write_lines("the world goes on with the packs as they were");
    Diagnostic problem = refusal.diagnostic;
    problem.message += " (the world goes on with the packs as they were)";
    chronicle_.set_problems(Chronicle::Topic::Reload, {problem});
}

void PackWatch::report_edited_scenario() {
    const Diagnostic problem{Severity::Warning,
                             "skipped",
                             "this scenario has changed, and is only read when the server starts",
                             {scenario_}};
    log_.write(problem);
    chronicle_.set_problems(Chronicle::Topic::Scenario, {problem});
}

void PackWatch::update() {
    using namespace std::chrono_literals;
    if (looking_.valid()) {
        if (looking_.wait_for(0s) != std::future_status::ready) return;
        const Changes changes = looking_.get();
        if (changes.packs) reload(*changes.packs);
        if (changes.scenario) report_edited_scenario();
    }

    const auto look = [this, packs = session_.setup.packs, loading = session_.setup.loading,
                       present = session_.world().assets()] {
        std::this_thread::sleep_for(300ms);
        Changes changes{.scenario = scenario_file_.changed()};
        if (!packs_.changed()) return changes;
        const Result<Assets> loaded = load_assets(packs, {}, loading);
        changes.packs = loaded ? loaded->numbered_like(present) : loaded;
        return changes;
    };
    looking_ = std::async(std::launch::async, look);
}

}  // namespace tickwell::app
