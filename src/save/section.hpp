// How a module takes part in saves.
#pragma once

#include <map>

#include "save/archive.hpp"

namespace tickwell::detail {

/// What all sections share while a save is put into a world.
struct Restoring {
    enum class Purpose : std::uint8_t {
        Restore,
        /// The world's own state is carried over to new assets, so the host's is in place already.
        Reload,
        /// The entity gets a fresh UUID, and with it random numbers of its own.
        Clone,
    };

    Purpose purpose = Purpose::Restore;
    bool packs_changed = false;
    /// Entities come into a world that goes on.
    bool is_arrival = false;
    /// How many entities have each thing that is gone, by its kind and id.
    std::map<std::pair<std::string, std::string>, std::size_t> missing{};
    std::vector<Diagnostic> warnings{};

    void warn_once(std::string code, std::string message) {
        if (std::ranges::count(warnings, message, &Diagnostic::message) == 0)
            warnings.push_back({Severity::Warning, std::move(code), std::move(message)});
    }
    [[nodiscard]] bool reloading() const { return purpose == Purpose::Reload; }
};

/// One part of a save. Restoring is all or nothing, so a save is read twice: `check` finds any fault and changes
/// nothing, and `restore` then cannot fail. Each reading takes all that `save` wrote.
class Section {
public:
    virtual ~Section() = default;

    virtual void save(Saving& out) const = 0;
    /// Throws Malformed. The slots of `in` are the save's, and may mean nothing in this world.
    virtual void check(Loading& in) const = 0;
    /// Into a module that has no rows for the slots of `in`.
    virtual void restore(Loading& in, Restoring& restoring) = 0;
    /// Runs once every section has been restored, even if the save lacks this one.
    virtual void settle(std::span<const Slot> /*slots*/, Restoring& /*restoring*/) {}
    /// Adds what people would want to know, after `check` has passed.
    virtual void describe(Loading& in, SaveContents& /*contents*/) const { check(in); }
};

/// A section as its module registers it. Those with one name share a section, and follow each other in it.
struct SectionEntry {
    enum class Presence : std::uint8_t {
        /// One of format 1's, which every save has.
        Always,
        /// Left out when `save` writes nothing, so that a world that does not use it keeps its bytes and its hash.
        /// A reader that does not know it refuses the save.
        Optional,
        /// Left out likewise. It is not state, so it is not hashed, and a reader that does not know it skips it. Its
        /// name starts with `hint_mark`, which is how that reader can tell.
        Hint,
    };
    static constexpr char hint_mark = '~';

    std::string_view name;
    Section* section;
    Presence presence;
};

}  // namespace tickwell::detail
