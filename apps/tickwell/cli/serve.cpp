#include "cli/serve.hpp"

#include <fmt/format.h>

#include <csignal>
#include <future>

#include "cli/watch.hpp"
#include "server/lobby.hpp"
#include "storage/save_file.hpp"

namespace tickwell::app {
namespace {

using Time = Transport::Clock;
using namespace std::chrono_literals;

template <class T>
bool is_ready(const std::future<T>& future) {
    return future.valid() && future.wait_for(0s) == std::future_status::ready;
}

/// The fixed-rate loop, and the work on the disk that goes on beside it.
class ServerLoop final : public Listener {
public:
    ServerLoop(const ServeOptions& options, Streams& streams)
        : options_(options),
          streams_(streams),
          session_(disk_, options.setup(options.scenario)),
          lobby_(session_, metrics_, token_, options.sight, [this](const std::string& line) { log(line); }) {
        session_.listeners = {this};
        if (options.watch)
            session_.setup.adjust_packs = [this](const std::vector<Pack>& packs) { watcher_.add(packs); };
        if (!options.scenario.empty()) session_.execute(read_script(options.scenario));
        Roster::install(session_.world());
        if (std::error_code error; !options.save.empty() && std::filesystem::exists(options.save, error)) {
            session_.load(options.save, options.checkpoint);
            log(fmt::format("restored {} at tick {}", options.save, session_.world().clock().ticks()));
        }
        session_.remote = true;
    }

    void run() {
        Transport transport{lobby_, options_.address, options_.port, options_.allowed_hosts};
        // So that a save that cannot be written is known now, and not at the end.
        if (!options_.save.empty()) write_checkpoint(options_.save, session_.world().snapshot());
        const bool everywhere = options_.address == "0.0.0.0" || options_.address == "::";
        const std::string host =
            options_.address.find(':') == std::string::npos ? options_.address : "[" + options_.address + "]";
        said(fmt::format("Serving on http://{0}:{1}/\nThe admin's page is http://{0}:{1}/#token={2}",
                         everywhere ? "localhost" : host, transport.port(), token_));
        next_tick_ = last_save_ = Time::now();
        transport.run([this] { return wake(); });
        if (options_.save.empty()) return;
        if (saving_.valid()) saving_.wait();
        write_checkpoint(options_.save, session_.world().snapshot());
        log(fmt::format("saved {} at tick {}", options_.save, session_.world().clock().ticks()));
    }

    void printed(const std::string& line) override { said(line); }
    void said(const std::string& text) override {
        streams_.out.write_lines(text);
        std::fflush(nullptr);
    }
    void packs_loaded(const Assets& assets) override {
        warn_of_packs(assets, [this](const Diagnostic& diagnostic) { warned(diagnostic); });
    }
    void warned(const Diagnostic& diagnostic) override {
        // Something that goes wrong in every tick is said once.
        if (std::exchange(last_warning_, diagnostic.message) != diagnostic.message) streams_.err.write(diagnostic);
    }
    void expected(const Words& /*command*/, const Diagnostic* failure) override {
        if (failure) warned(*failure);
    }

private:
    void log(const std::string& line) const { streams_.err.write_lines(line); }

    template <class Work>
    bool survive(const Work& work) try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        streams_.err.write(refusal.diagnostic);
        return false;
    }

    /// One tick at a time, so that sockets are served between the ticks of catching up.
    Time::time_point wake() {
        constexpr int most_behind = 10;
        const Time::time_point start = Time::now();
        const Time::duration period = Time::duration{1s} / session_.world().clock().tick_rate();
        if (const auto behind = (start - next_tick_) / period; behind > most_behind) {
            metrics_.skipped_ticks += static_cast<std::uint64_t>(behind - most_behind);
            next_tick_ = start - most_behind * period;
            if (start > next_complaint_)
                log(fmt::format("falling behind: {} skipped so far", counted(metrics_.skipped_ticks, "tick")));
            if (start > next_complaint_) next_complaint_ = start + 5s;
        }
        lobby_.update_sights();
        survive([&] { session_.step(); });
        lobby_.send_packets();
        keep_saving(start);
        keep_watching();
        metrics_.add_tick(std::chrono::duration<double>{Time::now() - start}.count());
        return next_tick_ += period;
    }

    void keep_saving(Time::time_point now) {
        if (is_ready(saving_)) ++(survive([&] { saving_.get(); }) ? metrics_.checkpoints : metrics_.failed_checkpoints);
        if (options_.save.empty() || saving_.valid() ||
            now - last_save_ < std::chrono::duration<double>{options_.save_seconds})
            return;
        last_save_ = now;
        saving_ = std::async(std::launch::async, [this, snapshot = session_.world().snapshot()] {
            write_checkpoint(options_.save, snapshot);
        });
    }

    void keep_watching() {
        if (is_ready(watching_) && watching_.get())
            log(survive([&] { session_.reload(); }) ? "reloaded the packs"
                                                    : "the world goes on with the packs as they were");
        if (options_.watch && !watching_.valid())
            watching_ = std::async(std::launch::async, [this] {
                std::this_thread::sleep_for(300ms);
                return watcher_.changed();
            });
    }

    const ServeOptions& options_;
    Streams& streams_;
    Disk disk_;
    Session session_;
    Metrics metrics_;
    std::string token_ = make_secret(), last_warning_;
    Lobby lobby_;
    Watcher watcher_;
    Time::time_point next_tick_, last_save_, next_complaint_;
    std::future<void> saving_;
    std::future<bool> watching_;
};

}  // namespace

Status serve(const ServeOptions& options, Streams& streams) {
    // A log that nobody reads any more must not end the server.
    std::signal(SIGPIPE, SIG_IGN);
    ServerLoop{options, streams}.run();
    return Fine;
}

}  // namespace tickwell::app
