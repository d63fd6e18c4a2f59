#pragma once

#include "files/disk.hpp"
#include "native/live_output.hpp"
#include "native/pack_watch.hpp"
#include "native/serve.hpp"
#include "server/lobby.hpp"

namespace tickwell::app {

/// A world in real time with its clients: what a server by itself and a node of a network have in common.
class ServedWorld : public LiveOutput, public Service {
public:
    ServedWorld(const ServeOptions& options, Streams& streams);

    std::optional<Page> get(std::string_view path) override;
    void received(Link& link, std::string_view message, bool text) override;
    void closed(Link& link, const std::string& reason) override;

    void started(World& world) override;
    void packs_loaded(const Assets& assets) override;
    void declined(const Words& command, const Diagnostic& cause) override;
    void warned(const Diagnostic& diagnostic) override;

protected:
    using Time = Transport::Clock;

    void play_scenario();
    /// Says that a save has replaced what the scenario set up, and which of the scenario's names it lacks.
    void report_restored(const std::string& source);
    /// Listens, and calls `begin` with the page's address. It then calls `wake` at each time that the last call
    /// returned, until a signal comes. The sockets are closed before `end`, so that a last save has descriptors to use.
    /// That is called after a failure too.
    void serve(const std::function<void(const std::string&)>& begin, const std::function<Time::time_point()>& wake,
               const std::function<void()>& end);
    void announce(const std::string& address);

    /// Only in between may clients come, and the world be ticked.
    void open(Doorkeeper& doorkeeper);
    void close(const std::string& reason);
    /// One at a time, so that sockets are served between the ticks of catching up. `afterwards` counts as part of it.
    /// Returns when the next is due.
    Time::time_point tick(const std::function<void()>& afterwards);

    void log(const std::string& line) const { streams().err.write_lines(line); }

    const ServeOptions& options;
    Disk disk;
    Session session;
    Chronicle chronicle{session};
    Metrics metrics;

private:
    void skip_ticks_if_behind(Time::time_point now, Time::duration period);

    std::string token_ = make_secret(), last_warning_;
    /// The size of each group that the scenario made.
    std::map<std::string, std::size_t> scenario_groups_;
    std::optional<PackWatch> watch_;
    std::optional<Lobby> lobby_;
    Time::time_point next_tick_, next_complaint_;
};

}  // namespace tickwell::app
