// The table of commands. Each family of commands adds its own rows.
#pragma once

#include "commands/arguments.hpp"
#include "commands/session.hpp"

namespace tickwell::workbench {

struct Command {
    enum class Kind : std::uint8_t {
        /// Comes before the world is made.
        Setup,
        Plain,
        /// Changes nothing in the world.
        Query,
        /// Runs ticks or schedules commands, and so cannot be repeated.
        Flow,
        /// Names a file.
        File,
    };

    /// Its first word is the command's name.
    std::string_view usage;
    std::string_view help;
    Action (*compile)(Session&, Arguments&);
    Kind kind = Kind::Plain;

    [[nodiscard]] std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

using Commands = std::vector<Command>;

Commands setup_commands();
Commands entity_commands();
Commands stat_commands();
Commands combat_commands();
Commands time_commands();
Commands npc_commands();
Commands flow_commands();
Commands why_commands();
Commands save_commands();
Commands travel_commands();

const Commands& all_commands();
const Command& find_command(const Word& name);
Action compile(Session& session, const Words& command);
/// What `help` says in a console: every subject and command.
std::string help_text();

/// An action that does `act` to the entity that `who` names, or to all that are left of its group.
Action for_all(Session& session, Word who, std::function<void(World&, Entity)> act);

/// The stat that a word names. A save brings its own indices, so whatever outlasts one command keeps this, and never a
/// StatId.
class NamedStat {
public:
    /// Refused if there is no such stat.
    NamedStat(Session& session, Word name) : session_(&session), name_(std::move(name)) { look_up(); }

    /// Refused if it is gone by now.
    [[nodiscard]] StatId id() const {
        if (epoch_ != session_->epoch()) look_up();
        return id_;
    }

private:
    void look_up() const;

    Session* session_;
    Word name_;
    mutable StatId id_{};
    mutable std::uint64_t epoch_ = 0;
};
/// The id of an asset, as its file spells it.
std::string asset_named(Session& session, AssetKind kind, const Word& name);

/// The names of GearSlot's values as commands spell them, in its order.
std::vector<std::string> gear_slot_words();
/// Likewise for Button.
std::vector<std::string> button_words();
std::optional<Button> find_button(std::string_view word);

/// The names of Flag's values, in its order.
const std::vector<std::string>& flag_names();

}  // namespace tickwell::workbench
