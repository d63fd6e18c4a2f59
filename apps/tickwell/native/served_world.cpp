#include "native/served_world.hpp"

#include <fmt/format.h>

#include "server/roster.hpp"
#include "server/routes.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {

ServedWorld::ServedWorld(const ServeOptions& options, Streams& streams)
    : LiveOutput(streams), options(options), disk(options.save), session(disk, options.setup(options.scenario)) {
    session.listeners = {this, &chronicle};
    if (options.watch) watch_.emplace(session, chronicle, options.scenario, streams.err);
}

std::optional<Page> ServedWorld::get(std::string_view path) {
    return page_at(path, *this, [this] {
        return lobby_ ? metrics.text(session.world().size(), lobby_->clients()) : metrics.text(0, 0);
    });
}

void ServedWorld::received(Link& link, std::string_view message, bool text) {
    if (!lobby_) return link.drop("this node no longer has the world");
    lobby_->received(link, message, text);
}

void ServedWorld::closed(Link& link, const std::string& reason) {
    if (lobby_) lobby_->closed(link, reason);
}

void ServedWorld::started(World& world) { Roster::install(world); }

void ServedWorld::packs_loaded(const Assets& assets) {
    last_warning_.clear();
    LiveOutput::packs_loaded(assets);
}

void ServedWorld::declined(const Words& command, const Diagnostic& cause) {
    if (const std::optional<std::string> line = news_of_declined(command, cause)) {
        said(*line);
        chronicle.said(*line);
    }
}

void ServedWorld::warned(const Diagnostic& diagnostic) {
    // Something that goes wrong in every tick is said once.
    const std::string line = to_string(diagnostic);
    if (std::exchange(last_warning_, line) == line) return;
    LiveOutput::warned(diagnostic);
    chronicle.said(line);
}

void ServedWorld::play_scenario() {
    if (!options.scenario.empty()) play(session, read_script(options.scenario));
    for (const auto& [name, group] : session.cast().groups) scenario_groups_[name] = group.members.size();
    session.remote = true;
}

void ServedWorld::report_restored(const std::string& source) {
    const char* remark = options.scenario.empty() ? "" : ", in place of the world that the scenario sets up";
    log(fmt::format("restored {} at tick {}{}", source, session.world().clock().ticks(), remark));

    std::vector<std::string> missing;
    const auto& groups = session.cast().groups;
    for (const auto& [name, size] : scenario_groups_) {
        const auto group = groups.find(name);
        if (group == groups.end())
            missing.push_back(backquoted(name));
        else if (group->second.members.size() < size)
            missing.push_back(
                fmt::format("{} of the {} in {}", size - group->second.members.size(), size, backquoted(name)));
    }
    if (missing.empty()) return chronicle.set_problems(Chronicle::Topic::Save, {});
    const Diagnostic problem{
        Severity::Warning,
        "skipped",
        fmt::format(
            "the saved world replaces what this scenario spawns, and lacks {}: use `spawn` in the admin's console",
            some_of(missing, 10)),
        {options.scenario}};
    warned(problem);
    chronicle.set_problems(Chronicle::Topic::Save, {problem});
}

void ServedWorld::serve(const std::function<void(const std::string&)>& begin,
                        const std::function<Time::time_point()>& wake, const std::function<void()>& end) {
    // A shell starts a job in the background with SIGINT ignored, and its script still stops a server that way.
    std::signal(SIGINT, SIG_DFL);
    const StopSignals signals{{SIGINT, SIGTERM, SIGHUP}, StopSignals::Repeated::Noted};
    std::optional<Transport> transport{std::in_place, *this, options.address, options.port, options.allowed_hosts};
    if (transport->seats() < server_limits::connections)
        log(fmt::format("the limit on open files leaves room for {}; see `ulimit -n`",
                        counted(transport->seats(), "connection")));
    begin(local_url(options.address, transport->port()));

    std::exception_ptr failure;
    try {
        transport->run([&] { return StopSignals::received() ? std::nullopt : std::optional{wake()}; });
    } catch (const std::exception&) {
        failure = std::current_exception();
    }
    transport.reset();
    lobby_.reset();
    end();
    if (failure) std::rethrow_exception(failure);
}

void ServedWorld::announce(const std::string& address) {
    said(fmt::format("Serving on {0}\nThe admin's page is {0}#token={1}", address, token_));
}

void ServedWorld::open(Doorkeeper& doorkeeper) {
    lobby_.emplace(session, doorkeeper, chronicle, metrics,
                   Lobby::Settings{token_, options.sight, [this](const std::string& line) { log(line); }});
    next_tick_ = Time::now();
}

void ServedWorld::close(const std::string& reason) {
    lobby_->drop_all(reason);
    lobby_.reset();
}

void ServedWorld::skip_ticks_if_behind(Time::time_point now, Time::duration period) {
    constexpr int most_behind = 10;
    const auto behind = (now - next_tick_) / period;
    if (behind <= most_behind) return;
    metrics.skipped_ticks += static_cast<std::uint64_t>(behind - most_behind);
    next_tick_ = now - most_behind * period;
    if (now <= next_complaint_) return;
    log(fmt::format("falling behind: {} skipped so far", counted(metrics.skipped_ticks, "tick")));
    next_complaint_ = now + std::chrono::seconds{5};
}

ServedWorld::Time::time_point ServedWorld::tick(const std::function<void()>& afterwards) {
    const Time::time_point start = Time::now();
    const Time::duration period = Time::duration{std::chrono::seconds{1}} / session.world().clock().tick_rate();
    skip_ticks_if_behind(start, period);

    lobby_->before_tick();
    try {
        session.step();
    } catch (const Refusal& refusal) {
        last_warning_.clear();
        warned(refusal.diagnostic);
    }
    lobby_->after_tick();
    afterwards();
    if (watch_) watch_->update();

    metrics.add_tick(std::chrono::duration<double>{Time::now() - start}.count());
    return next_tick_ += period;
}

}  // namespace tickwell::app
