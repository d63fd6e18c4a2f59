// A world by itself, which keeps its players on its roster and itself in a file.
#include <fmt/format.h>

#include "native/served_world.hpp"
#include "server/checkpoints.hpp"
#include "server/roster.hpp"
#include "storage/recording_file.hpp"
#include "storage/save_file.hpp"
#include "storage/served_save.hpp"

namespace tickwell::app {
namespace {

class LoneServer final : public ServedWorld {
public:
    LoneServer(const ServeOptions& options, Streams& streams) : ServedWorld(options, streams) {
        if (!options.save.empty()) claim_.emplace(options.save);
        play_scenario();
        if (claim_) restore();
        std::ignore = take_checkpoint();
    }

    void run() {
        serve([this](const std::string& address) { begin(address); },
              [this] { return tick([this] { keep_on_disk(); }); }, [this] { end(); });
    }

    [[nodiscard]] std::string why_not_ready() const override { return {}; }

private:
    void restore() {
        const std::string source = options.checkpoint ? options.save : ServedSave::newest_of(options.save);
        std::error_code counts_as_absent;
        if (!options.checkpoint && !std::filesystem::exists(source, counts_as_absent)) return;
        session.load(source, options.checkpoint);
        report_restored(source);
    }

    NewCheckpoint take_checkpoint() {
        auto snapshot = std::make_shared<const Bytes>(session.world().snapshot());
        session.keep_as_last_good(snapshot);
        return {snapshot};
    }

    void begin(const std::string& address) {
        if (claim_) start_saving();
        if (!options.record.empty()) start_recording();
        announce(address);
        open(roster_);
    }

    /// It saves at once, so that a file that cannot be written is known now, and not at the end.
    void start_saving() {
        claim_->take_up_rescue();
        file_.write(take_checkpoint());
        claim_->make_private();
        checkpoints_.emplace(file_, Checkpoints::Source{[this] { return take_checkpoint(); }}, options.save_seconds,
                             metrics, streams().err);
    }

    void start_recording() {
        // A hash costs about a microsecond for each entity.
        constexpr std::size_t entities_for_each_tick = 2000;
        World& world = session.world();
        const std::uint64_t hash_every = 1 + world.size() / entities_for_each_tick;
        recording_.emplace(options.record);
        world.start_recording({hash_every, 60ULL * static_cast<std::uint64_t>(world.clock().tick_rate())});
        recording_->append(world.take_recording());
        log(fmt::format("recording to {}, with a hash every {}", options.record, counted(hash_every, "tick")));
    }

    template <class Work>
    bool survive(const Work& work) try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        streams().err.write(refusal.diagnostic);
        return false;
    }

    /// A full disk ends the recording, and not the world.
    void keep_recording() {
        if (survive([&] { recording_->append(session.world().take_recording()); })) return;
        std::ignore = session.world().stop_recording();
        recording_.reset();
        log("the world goes on, and is no longer recorded");
    }

    void keep_on_disk() {
        if (recording_) keep_recording();
        if (checkpoints_) checkpoints_->save_if_due();
    }

    void save_at_last() {
        checkpoints_->wait();
        const Bytes snapshot = session.world().snapshot();
        const std::uint64_t tick = session.world().clock().ticks();
        if (survive([&] { file_.write(snapshot); })) return log(fmt::format("saved {} at tick {}", options.save, tick));
        SaveFile{claim_->rescue_path()}.write(snapshot);
        log(fmt::format("saved {} at tick {} instead; the next start carries on from it", claim_->rescue_path(), tick));
    }

    void end() {
        if (session.lost_its_world()) return;
        if (recording_) survive([&] { recording_->append(session.world().stop_recording()); });
        if (checkpoints_) save_at_last();
    }

    RosterKeeper roster_{session};
    std::optional<ServedSave> claim_;
    SaveFile file_{options.save};
    std::optional<Checkpoints> checkpoints_;
    std::optional<RecordingFile> recording_;
};

}  // namespace

void serve_alone(const ServeOptions& options, Streams& streams) { LoneServer{options, streams}.run(); }

}  // namespace tickwell::app
