#include "commands/scenario_run.hpp"

#include "commands/command.hpp"

namespace tickwell::workbench {

namespace {

bool presses_a_button(const Words& command) {
    const Word& name = command[0].is("every") && command.size() > 2 ? command[2] : command[0];
    return name.is("press") || name.is("attack") || name.is("/press") || name.is("/attack");
}

}  // namespace

ScenarioRun::ScenarioRun(Session& session, Script script) : session_(session), script_(std::move(script)) {
    if (script_.empty())
        session.tell(&Listener::warned, Diagnostic{Severity::Warning, "usage", "this scenario has no commands"});
    for (const Words& command : script_) find_command(command[0]);
    if (!session_.started() && std::ranges::any_of(script_, presses_a_button)) session_.setup.imply_edition_2();
}

const Words* ScenarioRun::position() const {
    if (session_.wait()) return &session_.wait()->command;
    return next_ < script_.size() ? &script_[next_] : nullptr;
}

bool ScenarioRun::advance(std::uint64_t work) try {
    for (; work > 0 && position(); --work) {
        if (session_.wait())
            session_.go_on_waiting();
        else
            session_.execute(script_[next_++]);
    }
    return position() == nullptr;
} catch (const Refusal&) {
    session_.end_wait();
    next_ = script_.size();
    throw;
}

}  // namespace tickwell::workbench
