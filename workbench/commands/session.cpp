#include "commands/session.hpp"

#include "base/text.hpp"
#include "commands/command.hpp"

namespace tickwell::workbench {

std::string trigger_tally(const StatType& stat, Bound bound) {
    return stat.id + (bound == Bound::Min ? ".min" : ".max");
}

std::string action_tally(std::string_view type) { return "/" + lower_case(type); }

template <class Work>
void Session::guarded(const Words* command, const Work& work) {
    const auto refuse = [&](const char* code, const std::string& message) {
        if (command) command->front().refuse(code, message);
        throw Refusal{code, message};
    };
    try {
        work();
    } catch (const UsageError& error) {
        refuse("usage", error.what());
    } catch (const std::bad_alloc&) {
        const std::string outcome = fall_back();
        refuse("out-of-memory", "there is not enough memory for this, so " + outcome);
    }
}

void Session::keep_as_last_good(std::shared_ptr<const Bytes> snapshot) {
    last_good_ = std::move(snapshot);
    ballast_.reserve(2 * last_good_->size() + (4U << 20U));
}

void Session::renew_last_good() {
    if (last_good_) keep_as_last_good(std::make_shared<const Bytes>(world().snapshot()));
}

std::string Session::fall_back() {
    ballast_ = std::vector<char>{};
    try {
        if (last_good_ && world_->restore(*last_good_)) {
            keep_as_last_good(last_good_);
            after_replacement();
            return "the world went back to its last good state, at tick " + std::to_string(world_->clock().ticks());
        }
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it is reported as a lost world
    }
    world_.reset();
    lost_its_world_ = true;
    return "the world cannot go on";
}

World& Session::world() {
    if (!world_) make_world();
    return *world_;
}

void Session::make_world() {
    if (lost_its_world_) throw Refusal{"out-of-memory", "the world ended when memory ran out"};
    if (setup.adjust_packs) std::exchange(setup.adjust_packs, nullptr)(setup.packs);
    const Assets assets = setup.load();
    tell(&Listener::packs_loaded, assets);
    if (setup.config) setup.options.config = setup.config->take(assets.find(AssetKind::Config, setup.config->text));
    setup.options.traces = true;
    world_ = std::make_unique<World>(assets, setup.options);
    combat_feed_.attach(*world_);
    world_->put_resource(Cast{});
    if (setup.saves_names) world_->add_resource_codec<Cast>(Cast::saved_name, {&Cast::encode, Cast::decode});
    tell(&Listener::started, std::ref(*world_));
}

void Session::after_replacement() {
    ++epoch_;
    combat_feed_.after_replacement(*world_);
    warnings_reported_ = std::min(warnings_reported_, world_->upcoming_events<Warning>().size());
    if (wait_) wait_->countdown.adapt_to(world_->clock());
    for (const auto& repeat : repeats_) repeat->countdown.adapt_to(world_->clock());
    tell(&Listener::replaced);
}

void Session::report_restored(const std::vector<Diagnostic>& warnings) {
    // Commands name stats by their ids.
    for (const Diagnostic& warning : warnings)
        if (warning.code != "stat-order") tell(&Listener::warned, warning);
}

void Session::load(const std::string& file, std::optional<std::int64_t> checkpoint) {
    host.load(file, checkpoint, [this](std::string_view snapshot) { return restore(snapshot); });
}

Result<> Session::restore(std::string_view snapshot) {
    const auto restored = world().restore(snapshot);
    if (!restored) return tl::unexpected{restored.error()};

    warnings_reported_ = 0;
    report_restored(*restored);
    after_replacement();
    return {};
}

void Session::reload(const Assets& assets) {
    const std::vector<Diagnostic> warnings = or_refuse(world().reload(assets));
    tell(&Listener::packs_loaded, assets);
    report_restored(warnings);
    after_replacement();
}

void Session::execute(const Words& command) {
    Action action;
    guarded(&command, [&] { action = compile(*this, command); });
    perform(command, action);
}

void Session::perform(const Words& command, const Action& action) {
    guarded(&command, action);
    if (!world_) return;
    report_warnings(world_->upcoming_events<Warning>());
    report_fight(combat_feed_.after_command(*world_));
    tell(&Listener::commanded, command);
}

void Session::report_fight(const Fight& fight) {
    if (!fight.empty()) tell(&Listener::fought, fight);
}

void Session::require_edition_2(const Word& word) {
    if (world().edition() > 1) return;
    word.refuse("usage", backquoted(word.text) +
                             " needs edition 2, and this world is of edition 1: start with the line `edition 2`");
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
        cast().count(event.uuid, action_tally(event.type), event.ticks);
    for (const StatTriggered& event : world_->events<StatTriggered>())
        if (world_->contains(event.entity))
            cast().count(world_->uuid(event.entity), trigger_tally(world_->assets().stat(event.stat), event.bound));
}

void Session::after_tick() {
    report_warnings(world_->events<Warning>());
    warnings_reported_ = 0;
    count_events();
    report_fight(combat_feed_.after_tick(*world_));
    tell(&Listener::ticked);
}

void Session::step(std::uint64_t most) {
    for (const auto& repeat : repeats_) most = std::clamp<std::uint64_t>(repeat->countdown.left(), 1, most);
    std::uint64_t ticks = 0;
    guarded(wait_ ? &wait_->command : nullptr, [&] {
        for (Listener* listener : listeners) most = most > 1 ? listener->patience(most) : 1;
        ticks = world().advance(most, [](std::uint64_t /*ticks*/) { return false; });
        after_tick();
    });
    if (wait_) wait_->countdown.count(ticks);
    run_repeats(ticks);
}

void Session::go_on_waiting() {
    bool came_true = false;
    if (wait_->until) guarded(&wait_->command, [&] { came_true = wait_->until(); });
    if (!came_true && wait_->countdown.left() > 0)
        return step(longest_jump(wait_->drift, world().clock(), wait_->countdown.left()));
    const Wait ended = *std::exchange(wait_, std::nullopt);
    if (ended.report) ended.report(came_true);
}

void Session::run_repeats(std::uint64_t ticks) {
    // By index and with a share of each, because a repeated command may be `stop`.
    for (std::size_t index = 0; index < repeats_.size(); ++index) {  // NOLINT(modernize-loop-convert)
        repeats_[index]->countdown.count(ticks);
        if (repeats_[index]->countdown.left() > 0) continue;
        const std::shared_ptr<Repeat> due = repeats_[index];
        due->countdown.restart();
        try {
            perform(due->command, due->action);
        } catch (const Refusal& refusal) {
            // Whoever is in another world may come back.
            if (refusal.diagnostic.code == "travelled") {
                tell(&Listener::declined, due->command, refusal.diagnostic);
                continue;
            }
            std::erase(repeats_, due);
            throw;
        }
    }
}

void Session::repeat(Countdown period, Words command, Action action) {
    repeats_.push_back(std::make_shared<Repeat>(Repeat{std::move(period), std::move(command), std::move(action)}));
}

}  // namespace tickwell::workbench
