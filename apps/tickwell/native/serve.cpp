#include "native/serve.hpp"

#include <fmt/format.h>

#include <future>

#include "cli/watch.hpp"
#include "files/disk.hpp"
#include "native/checkpoints.hpp"
#include "native/live_output.hpp"
#include "server/lobby.hpp"
#include "storage/recording_file.hpp"
#include "system/stop_signals.hpp"

namespace tickwell::app {
namespace {

using Time = Transport::Clock;
using namespace std::chrono_literals;

/// The fixed-rate loop, and the work on the disk that goes on beside it.
class ServerLoop final : public LiveOutput {
public:
    ServerLoop(const ServeOptions& options, Streams& streams)
        : LiveOutput(streams),
          options_(options),
          disk_(options.save),
          session_(disk_, options.setup(options.scenario)),
          lobby_(session_, metrics_, token_, options.sight, [this](const std::string& line) { log(line); }) {
        session_.listeners = {this};
        if (!options.save.empty()) checkpoints_.emplace(options, session_, metrics_, streams.err);
        if (options.watch)
            session_.setup.adjust_packs = [this](const std::vector<Pack>& packs) { watcher_.add(packs); };
        if (!options.scenario.empty()) play(session_, read_script(options.scenario));
        if (checkpoints_) checkpoints_->restore();
        session_.keep_as_last_good(std::make_shared<const Bytes>(session_.world().snapshot()));
        session_.remote = true;
    }

    /// The sockets are closed before the last save, so that it has descriptors to use.
    void run() {
        // A shell starts a job in the background with SIGINT ignored, and its script still stops a server that way.
        std::signal(SIGINT, SIG_DFL);
        const StopSignals signals{{SIGINT, SIGTERM, SIGHUP}, StopSignals::Repeated::Noted};
        std::optional<Transport> transport{std::in_place, lobby_, options_.address, options_.port,
                                           options_.allowed_hosts};
        if (checkpoints_) checkpoints_->begin();
        if (!options_.record.empty()) start_recording();
        announce(*transport);
        next_tick_ = Time::now();

        std::exception_ptr failure;
        try {
            transport->run([this] { return StopSignals::received() ? std::nullopt : std::optional{wake()}; });
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
        transport.reset();
        if (recording_ && !session_.lost_its_world())
            survive([&] { recording_->append(session_.world().stop_recording()); });
        if (checkpoints_ && !session_.lost_its_world()) checkpoints_->finish();
        if (failure) std::rethrow_exception(failure);
    }

    void started(World& world) override { Roster::install(world); }
    void warned(const Diagnostic& diagnostic) override {
        // Something that goes wrong in every tick is said once.
        if (std::exchange(last_warning_, diagnostic.message) != diagnostic.message) LiveOutput::warned(diagnostic);
    }

private:
    void log(const std::string& line) const { streams().err.write_lines(line); }

    void announce(const Transport& transport) {
        if (transport.seats() < server_limits::connections)
            log(fmt::format("the limit on open files leaves room for {}; see `ulimit -n`",
                            counted(transport.seats(), "connection")));
        const bool everywhere = options_.address == "0.0.0.0" || options_.address == "::";
        const std::string host =
            options_.address.find(':') == std::string::npos ? options_.address : "[" + options_.address + "]";
        said(fmt::format("Serving on http://{0}:{1}/\nThe admin's page is http://{0}:{1}/#token={2}",
                         everywhere ? "localhost" : host, transport.port(), token_));
    }

    void start_recording() {
        // A hash costs about a microsecond for each entity.
        constexpr std::size_t entities_for_each_tick = 2000;
        World& world = session_.world();
        const std::uint64_t hash_every = 1 + world.size() / entities_for_each_tick;
        recording_.emplace(options_.record);
        world.start_recording({hash_every, 60ULL * static_cast<std::uint64_t>(world.clock().tick_rate())});
        recording_->append(world.take_recording());
        log(fmt::format("recording to {}, with a hash every {}", options_.record, counted(hash_every, "tick")));
    }

    /// A full disk ends the recording, and not the world.
    void keep_recording() {
        if (survive([&] { recording_->append(session_.world().take_recording()); })) return;
        std::ignore = session_.world().stop_recording();
        recording_.reset();
        log("the world goes on, and is no longer recorded");
    }

    template <class Work>
    bool survive(const Work& work) try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        streams().err.write(refusal.diagnostic);
        return false;
    }

    void skip_ticks_if_behind(Time::time_point now, Time::duration period) {
        constexpr int most_behind = 10;
        const auto behind = (now - next_tick_) / period;
        if (behind <= most_behind) return;
        metrics_.skipped_ticks += static_cast<std::uint64_t>(behind - most_behind);
        next_tick_ = now - most_behind * period;
        if (now <= next_complaint_) return;
        log(fmt::format("falling behind: {} skipped so far", counted(metrics_.skipped_ticks, "tick")));
        next_complaint_ = now + 5s;
    }

    /// One tick at a time, so that sockets are served between the ticks of catching up.
    Time::time_point wake() {
        const Time::time_point start = Time::now();
        const Time::duration period = Time::duration{1s} / session_.world().clock().tick_rate();
        skip_ticks_if_behind(start, period);
        lobby_.update_sights();
        survive([&] { session_.step(); });
        lobby_.send_packets();
        if (recording_ && !session_.lost_its_world()) keep_recording();
        if (checkpoints_) checkpoints_->save_if_due();
        if (options_.watch) keep_watching();
        metrics_.add_tick(std::chrono::duration<double>{Time::now() - start}.count());
        return next_tick_ += period;
    }

    /// Another thread looks for a change, and reads the packs if there is one. This one only puts them in.
    void keep_watching() {
        if (watching_.valid() && watching_.wait_for(0s) != std::future_status::ready) return;
        const auto take_new_packs = [this] {
            const std::optional<Assets> assets = watching_.get();
            if (!assets) return;
            session_.reload(*assets);
            log("reloaded the packs");
        };
        if (watching_.valid() && !survive(take_new_packs)) log("the world goes on with the packs as they were");

        const auto read_if_changed = [this, packs = session_.setup.packs, loading = session_.setup.loading,
                                      present = session_.world().assets()]() -> std::optional<Assets> {
            std::this_thread::sleep_for(300ms);
            if (!watcher_.changed()) return std::nullopt;
            return or_refuse(load_assets(packs, {}, loading)).numbered_like(present);
        };
        watching_ = std::async(std::launch::async, read_if_changed);
    }

    const ServeOptions& options_;
    Disk disk_;
    Session session_;
    Metrics metrics_;
    std::string token_ = make_secret(), last_warning_;
    Lobby lobby_;
    std::optional<Checkpoints> checkpoints_;
    std::optional<RecordingFile> recording_;
    Watcher watcher_;
    Time::time_point next_tick_, next_complaint_;
    std::future<std::optional<Assets>> watching_;
};

}  // namespace

Status serve(const ServeOptions& options, Streams& streams) {
    // A log that nobody reads any more must not end the server.
    std::signal(SIGPIPE, SIG_IGN);
    ServerLoop{options, streams}.run();
    return Fine;
}

}  // namespace tickwell::app
