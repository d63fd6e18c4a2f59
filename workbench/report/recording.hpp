// What a run of a scenario leaves behind. Every output is made from this.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tickwell/assumptions.hpp>
#include <tickwell/clock.hpp>
#include <tickwell/result.hpp>

#include "report/series.hpp"

namespace tickwell::workbench {

/// How a run or a call ended, which is also the program's exit status.
enum Status : std::uint8_t { Fine = 0, Failed = 1, Unusable = 2 };

/// A stat of one entity, or a subject of `watch`. Times are simulated seconds since the start.
struct Track {
    std::string entity{}, name{};

    bool watched = false;
    Series value{};
    /// Only in a detailed recording.
    Series min{}, max{};

    [[nodiscard]] std::string label() const { return entity.empty() ? name : entity + "." + name; }
};

/// When something held: night, an effect, a flag, an NPC's state. Its series is 1 or 0.
struct Band {
    std::string entity{}, kind{}, name{};
    Series on{};

    [[nodiscard]] std::string subject() const { return entity.empty() ? "the world" : entity; }
    [[nodiscard]] std::string label() const { return kind == "effect" || kind == "state" ? kind + " " + name : name; }
};

struct Happening {
    double time;
    Instant game_time;
    /// "command", "trigger", "death", "role", "spawn", "press" or "hit"; "print", or "answer" for `why` and the like.
    std::string kind;
    std::string entity, text;
    /// The scenario's line, of a print.
    std::uint32_t line = 0;

    [[nodiscard]] bool is_output() const { return kind == "print" || kind == "answer"; }
    [[nodiscard]] std::string subject() const { return line == 0 ? entity : "line " + std::to_string(line); }
};

/// One line of a scenario, which `every` may test many times.
struct Expectation {
    Location where;
    std::string text;
    /// Of the first failure, or else of the first test.
    double time = 0;
    std::uint64_t passed = 0, failed = 0;
    std::string failure{};
};

struct Recording {
    std::string scenario{};
    Status status = Fine;
    std::uint64_t ticks = 0;
    double seconds = 0;
    /// How long it took, which only the host can tell.
    double real_seconds = 0;
    /// Whether its host stopped it before its end.
    bool interrupted = false;
    Instant end = default_start;
    std::size_t entities = 0, recorded_entities = 0;

    std::deque<Track> tracks{};
    /// By entity, and name in lower case.
    std::map<std::pair<std::string, std::string>, std::size_t> track_places{};
    std::deque<Band> bands{};
    std::vector<Happening> happenings{};
    /// How many happenings of each kind there was no room for.
    std::map<std::string, std::uint64_t> dropped{};
    std::vector<Expectation> expectations{};
    std::vector<std::string> printed{}, notes{};
    std::vector<Diagnostic> diagnostics{};
    std::vector<Assumption> assumed{};

    // Only a detailed recording has these.
    /// By subject and kind, of all happenings, those that had no room too.
    std::map<std::pair<std::string, std::string>, Trail> trails{};
    /// The day of the game, from 1.
    Series days{};
    /// Why assets did not load.
    std::vector<Diagnostic> left_out{};

    [[nodiscard]] const Track* find_track(const std::string& entity, const std::string& name) const;
    /// Adds it if it is new.
    Track& track(const std::string& entity, const std::string& name);
    /// The watched tracks if there are any, or else those that moved, by entity.
    [[nodiscard]] std::vector<const Track*> shown() const;
};

}  // namespace tickwell::workbench
