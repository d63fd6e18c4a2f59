#include "commands/session.hpp"

#include "base/text.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {

std::string trigger_tally(const StatType& stat, Bound bound) {
    return stat.id + (bound == Bound::Min ? ".min" : ".max");
}

std::string action_tally(std::string_view type) { return "/" + lower_case(type); }

World& Session::world() {
    if (world_) return *world_;
    if (setup.adjust_packs) std::exchange(setup.adjust_packs, nullptr)(setup.packs);
    const Assets assets = or_refuse(load_assets(setup.packs));
    tell(&Listener::packs_loaded, assets);
    if (setup.config) setup.options.config = setup.config->take(assets.find(AssetKind::Config, setup.config->text));
    world_ = std::make_unique<World>(assets, setup.options);
    world_->put_resource(Cast{});
    world_->add_resource_codec<Cast>(Cast::saved_name, {&Cast::encode, Cast::decode});

    return *world_;
}

void Session::load(const std::string& file, std::optional<std::int64_t> checkpoint) {
    host.load(file, checkpoint, [this](std::string_view snapshot) -> Result<> {
        const auto restored = world().restore(snapshot);
        if (!restored) return tl::unexpected{restored.error()};

        warnings_reported_ = 0;
        for (const Diagnostic& warning : *restored) tell(&Listener::warned, warning);
        return {};
    });
}

void Session::reload() {
    const Assets assets = or_refuse(load_assets(setup.packs));
    const std::vector<Diagnostic> warnings = or_refuse(world().reload(assets));
    tell(&Listener::packs_loaded, assets);
    for (const Diagnostic& warning : warnings) tell(&Listener::warned, warning);
}

void Session::execute(const Words& command) { perform(command, compile(*this, command)); }

void Session::execute(const Script& script) {
    if (script.empty())
        tell(&Listener::warned, Diagnostic{Severity::Warning, "usage", "this scenario has no commands"});
    for (const Words& command : script) find_command(command[0]);
    for (const Words& command : script) execute(command);
    world();
}

void Session::perform(const Words& command, const Action& action) {
    try {
        action();
    } catch (const UsageError& error) {
        command[0].refuse("usage", error.what());
    }
    if (!world_) return;
    report_warnings(world_->upcoming_events<Warning>());
    tell(&Listener::commanded, command);
}

void Session::warn(const Word& at, std::string code, std::string message) {
    Diagnostic warning = at.diagnostic(std::move(code), std::move(message));
    warning.severity = Severity::Warning;
    tell(&Listener::warned, warning);
}

void Session::report_warnings(std::span<const Warning> warnings) {
    for (; warnings_reported_ < warnings.size(); ++warnings_reported_)
        tell(&Listener::warned, warnings[warnings_reported_].diagnostic);
}

void Session::count_events() {
    for (const ActionReached& event : world_->events<ActionReached>())
        cast().count(event.uuid, action_tally(event.type));
    for (const StatTriggered& event : world_->events<StatTriggered>())
        if (world_->contains(event.entity))
            cast().count(world_->uuid(event.entity), trigger_tally(world_->assets().stat(event.stat), event.bound));
}

void Session::step() {
    world().tick();
    report_warnings(world_->events<Warning>());
    warnings_reported_ = 0;
    count_events();
    tell(&Listener::ticked);
    // By index and with a share of each, because a repeated command may be `stop`.
    for (std::size_t index = 0; index < repeats_.size(); ++index) {  // NOLINT(modernize-loop-convert)
        if (--repeats_[index]->left > 0) continue;
        const std::shared_ptr<Repeat> due = repeats_[index];
        due->left = due->period;
        try {
            perform(due->command, due->action);
        } catch (const Refusal&) {
            std::erase(repeats_, due);
            throw;
        }
    }
}

void Session::repeat(std::uint64_t period, Words command, Action action) {
    repeats_.push_back(std::make_shared<Repeat>(Repeat{period, period, std::move(command), std::move(action)}));
}

}  // namespace tickwell::workbench
