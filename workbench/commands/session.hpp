#pragma once

#include <functional>
#include <memory>
#include <tickwell/world.hpp>

#include "commands/cast.hpp"
#include "commands/host.hpp"

namespace tickwell::workbench {

/// A command whose words have been read, ready to run any number of times.
using Action = std::function<void()>;

/// Where a session's output goes, and whoever wants to follow it.
class Listener {
public:
    virtual ~Listener() = default;
    /// A line of `print`.
    virtual void printed(const std::string& /*line*/) {}
    /// What a command says that is not `print`'s.
    virtual void said(const std::string& /*text*/) {}
    virtual void packs_loaded(const Assets& /*assets*/) {}
    virtual void warned(const Diagnostic& /*diagnostic*/) {}
    /// `failure` is null if it held.
    virtual void expected(const Words& /*command*/, const Diagnostic* /*failure*/) {}
    virtual void watched(const Word& /*subject*/) {}
    virtual void commanded(const Words& /*command*/) {}
    virtual void ticked() {}
    virtual void waiting(std::uint64_t /*done*/, std::uint64_t /*total*/) {}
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
    };

    Session(Host& files, Setup initial) : host(files), setup(std::move(initial)) {}

    /// Throws Refusal, as do all commands.
    void execute(const Words& command);
    /// Checks that every command exists before it runs the first.
    void execute(const Script& script);

    /// Made on first use, after which the setup is fixed.
    World& world();
    [[nodiscard]] bool started() const { return world_ != nullptr; }

    Cast& cast() { return world().resource<Cast>(); }

    /// If these are refused, the world is as it was.
    void load(const std::string& file, std::optional<std::int64_t> checkpoint);
    void reload();

    /// One tick, then the `every` commands that are due. One that is refused is not repeated again.
    void step();
    void repeat(std::uint64_t period, Words command, Action action);
    void stop_repeating() { repeats_.clear(); }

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

private:
    struct Repeat {
        std::uint64_t period, left;
        Words command;
        Action action;
    };

    void perform(const Words& command, const Action& action);
    void report_warnings(std::span<const Warning> warnings);
    void count_events();

    std::unique_ptr<World> world_;

    std::vector<std::shared_ptr<Repeat>> repeats_;

    /// How many of the coming tick's warnings a command caused, and so were reported already.
    std::size_t warnings_reported_ = 0;
};

/// The tally of a stat's triggers at one bound.
std::string trigger_tally(const StatType& stat, Bound bound);
/// The tally of a type of action that was handed to the host.
std::string action_tally(std::string_view type);

}  // namespace tickwell::workbench
