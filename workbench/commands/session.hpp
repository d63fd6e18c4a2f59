#pragma once

#include <functional>
#include <memory>
#include <tickwell/registry.hpp>
#include <tickwell/world.hpp>

#include "commands/cast.hpp"
#include "commands/combat_feed.hpp"
#include "commands/countdown.hpp"
#include "commands/drift.hpp"
#include "commands/host.hpp"
#include "commands/value.hpp"

namespace tickwell::workbench {

/// A command whose words have been read, ready to run any number of times.
using Action = std::function<void()>;

/// Where a session's output goes, and whoever wants to follow it.
class Listener {
public:
    virtual ~Listener() = default;
    /// A line of `print`.
    virtual void printed(const std::string& /*line*/) {}
    /// The same, before it was made text.
    virtual void measured(const Word& /*subject*/, const Value& /*value*/) {}
    /// What a command says that is not `print`'s.
    virtual void said(const std::string& /*text*/) {}
    /// The world has been made, and no command has touched it yet.
    virtual void started(World& /*world*/) {}
    /// A save or a reload has replaced it, so handles and StatIds from before may mean something else.
    virtual void replaced() {}
    virtual void packs_loaded(const Assets& /*assets*/) {}
    virtual void warned(const Diagnostic& /*diagnostic*/) {}
    /// `failure` is null if it held.
    virtual void expected(const Words& /*command*/, const Diagnostic* /*failure*/) {}
    /// The rules refused what a command asked for, such as a press during a cooldown. The scenario goes on.
    virtual void declined(const Words& /*command*/, const Diagnostic& /*cause*/) {}
    /// Comes before `commanded` or `ticked`, if there is anything to tell.
    virtual void fought(const Fight& /*fight*/) {}
    virtual void watched(const Word& /*subject*/) {}
    virtual void commanded(const Words& /*command*/) {}
    /// After one tick, or a jump over many in which nothing happened.
    virtual void ticked() {}
    /// How many ticks, from 1 to `most`, may pass before it must be told, even if nothing happens.
    virtual std::uint64_t patience(std::uint64_t most) { return most; }
};

/// One world, and the state of the command language around it.
class Session {
public:
    struct Setup {
        std::vector<Pack> packs{};
        WorldOptions options{};
        /// What `pack` is relative to.
        std::filesystem::path folder{};
        /// The `config` command's word, for the message if there is no such config.
        std::optional<Word> config{};
        /// Lets `--vs` put another version in a pack's place.
        std::function<void(std::vector<Pack>&)> adjust_packs{};
        /// Somebody chose `options.edition`, so that no command may choose for them.
        bool edition_is_given = false;
        /// If the host has loaded the packs already. `reload` then takes these again.
        std::optional<Assets> assets{};

        LoadOptions loading{};
        /// False for a replay, whose world must have no state but the recording's.
        bool saves_names = true;

        [[nodiscard]] Assets load() const { return assets ? *assets : or_refuse(load_assets(packs, {}, loading)); }
        /// For a command that exists only in edition 2.
        void imply_edition_2() { options.edition = edition_is_given ? options.edition : 2; }
    };

    /// A `wait` that is under way.
    struct Wait {
        Words command;
        Countdown countdown;
        /// Tested before each tick and after the last. It may be empty.
        std::function<bool()> until{};
        std::function<void(bool came_true)> report{};
        /// Of what `until` reads.
        Drift drift = Drift::Never;
    };

    Session(Host& files, Setup initial) : host(files), setup(std::move(initial)) {}

    /// Throws Refusal, as do all commands. A `wait` only begins here: see ScenarioRun.
    void execute(const Words& command);

    /// Made on first use, after which the setup is fixed.
    World& world();
    [[nodiscard]] bool started() const { return world_ != nullptr; }

    Cast& cast() { return world().resource<Cast>(); }

    /// If these are refused, the world is as it was.
    void load(const std::string& file, std::optional<std::int64_t> checkpoint);
    Result<> restore(std::string_view snapshot);
    void reload(const Assets& assets);
    /// How often the world has been replaced.
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Running out of memory may leave the world half changed, so it is never used or saved after that. The session
    /// goes back to the snapshot that it was last given here, or else has no world any more.
    void keep_as_last_good(std::shared_ptr<const Bytes> snapshot);
    /// Takes that snapshot anew, if there is one, before a command that needs much memory.
    void renew_last_good();
    [[nodiscard]] bool lost_its_world() const { return lost_its_world_; }

    /// One tick, or a jump over up to `most` in which nothing happens; then the `every` commands that are due. One that
    /// is refused is not repeated again.
    void step(std::uint64_t most = 1);
    /// For a host that moves the world itself: after each tick, and whenever it has been restored or reloaded.
    void after_tick();
    void after_replacement();
    void begin_wait(Wait wait) { wait_ = std::move(wait); }
    [[nodiscard]] const std::optional<Wait>& wait() const { return wait_; }
    /// One step of it, unless it is over.
    void go_on_waiting();
    void end_wait() { wait_.reset(); }
    void repeat(Countdown period, Words command, Action action);
    void stop_repeating() { repeats_.clear(); }
    /// Refused at `word`, which is one of edition 2's, if the world is of edition 1.
    void require_edition_2(const Word& word);

    void warn(const Word& at, std::string code, std::string message);
    template <class... Parameters, class... Values>
    void tell(void (Listener::*event)(Parameters...), const Values&... values) {
        for (Listener* listener : listeners) (listener->*event)(values...);
    }

    Host& host;
    Setup setup;
    std::vector<Listener*> listeners;
    /// Commands come from the network, and so may neither name a file nor hold the world up.
    bool remote = false;
    /// Takes an entity, which has this name here, out of the world and to another. Only a node of a network has one.
    std::function<Result<>(Entity entity, const std::string& name, const std::string& world)> send_away;

private:
    struct Repeat {
        Countdown countdown;
        Words command;
        Action action;
    };

    void make_world();
    void report_restored(const std::vector<Diagnostic>& warnings);
    /// Turns what `work` throws into a Refusal, at `command` if there is one.
    template <class Work>
    void guarded(const Words* command, const Work& work);
    /// Returns what became of the world.
    std::string fall_back();
    void run_repeats(std::uint64_t ticks);
    void perform(const Words& command, const Action& action);
    void report_warnings(std::span<const Warning> warnings);
    void count_events();
    void report_fight(const Fight& fight);

    CombatFeed combat_feed_;
    std::unique_ptr<World> world_;

    std::vector<std::shared_ptr<Repeat>> repeats_;

    /// How many of the coming tick's warnings a command caused, and so were reported already.
    std::size_t warnings_reported_ = 0;
    std::optional<Wait> wait_;
    std::uint64_t epoch_ = 0;
    std::shared_ptr<const Bytes> last_good_;
    /// Never touched. It is given back to make room for restoring.
    std::vector<char> ballast_;
    bool lost_its_world_ = false;
};

/// The tally of a stat's triggers at one bound.
std::string trigger_tally(const StatType& stat, Bound bound);
/// The tally of a type of action that was handed to the host.
std::string action_tally(std::string_view type);

}  // namespace tickwell::workbench
