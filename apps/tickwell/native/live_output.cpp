#include "native/live_output.hpp"

#include "report/recorded_run.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {

void LiveOutput::said(const std::string& text) {
    streams_.err.hide_progress();
    streams_.out.write_lines(text);
    std::fflush(nullptr);
}

void LiveOutput::packs_loaded(const Assets& assets) {
    warn_of_packs(assets, [this](const Diagnostic& diagnostic) { warned(diagnostic); });
}

void LiveOutput::warned(const Diagnostic& diagnostic) {
    streams_.err.hide_progress();
    streams_.err.write(diagnostic);
}

void LiveOutput::expected(const Words& /*command*/, const Diagnostic* failure) {
    if (failure) warned(*failure);
}

std::optional<std::string> LiveOutput::news_of_declined(const Words& command, const Diagnostic& cause) {
    const auto [last, is_first] = declined_.try_emplace(command[0].line, cause.code);
    if (!is_first && std::exchange(last->second, cause.code) == cause.code) return std::nullopt;
    return backquoted(typed(command)) + " did nothing: " + cause.message;
}

void LiveOutput::declined(const Words& command, const Diagnostic& cause) {
    if (const std::optional<std::string> line = news_of_declined(command, cause)) said(*line);
}

void LiveOutput::play(Session& session, Script script) {
    ScenarioRun run{session, std::move(script)};
    while (!run.advance(work_between_looks)) {
        if (StopSignals::received()) run.position()->front().refuse("interrupted", "this was cut short");
        if (const auto& wait = session.wait())
            streams_.err.show_progress(wait->countdown.total() - wait->countdown.left(), wait->countdown.total());
    }
    streams_.err.hide_progress();
}

}  // namespace tickwell::app
