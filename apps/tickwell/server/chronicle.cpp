#include "server/chronicle.hpp"

#include <fmt/format.h>

#include <ranges>

#include "base/json_writer.hpp"
#include "report/recorded_run.hpp"

namespace tickwell::app {

void Chronicle::note(std::string name, std::string text) {
    events_.add({session_.world().clock().time(), std::move(text), std::move(name)});
}

/// A whole herd may grow up in one tick, so only those that will be kept are put into words.
template <class Happening, class Describe>
void Chronicle::note_each(const Describe& describe) {
    const World& world = session_.world();
    const std::span<const Happening> all = world.events<Happening>();
    const std::size_t kept = std::min(all.size(), Recent<Event>::kept);
    events_.total += all.size() - kept;
    for (const Happening& happening : all.last(kept))
        events_.add({.time = world.clock().time(), .text = describe(happening), .uuid = happening.uuid});
}

void Chronicle::ticked() {
    note_each<NpcSpawned>([](const NpcSpawned& /*birth*/) { return "was spawned"; });
    note_each<Died>([](const Died& /*death*/) { return "died"; });
    note_each<RoleChanged>(
        [](const RoleChanged& change) { return fmt::format("changed from {} to {}", change.from, change.to); });
}

void Chronicle::look_up_names() {
    if (named_.total == events_.total) return;
    if (being_named_.total == named_.total) {
        being_named_ = events_;
        names_.clear();
        for (const Event& event : being_named_.items)
            if (event.uuid) names_[*event.uuid] = "an entity with no name";
    }

    const auto visit = [&](Uuid uuid, const auto& name) {
        if (const auto wanted = names_.find(uuid); wanted != names_.end()) wanted->second = name();
    };
    if (!names_.empty() && !walk_.step(session_.cast(), CastWalk::names_for_each_tick, visit)) return;

    // An event keeps its name, so that it is not looked up again.
    for (Recent<Event>* events : {&being_named_, &events_})
        for (Event& event : events->items)
            if (event.uuid && names_.contains(*event.uuid))
                event.name = names_[*std::exchange(event.uuid, std::nullopt)];
    named_ = being_named_;
}

std::optional<std::string> Chronicle::events_after(std::uint64_t& seen) const {
    if (seen == named_.total) return std::nullopt;
    const auto news = named_.items | std::views::drop(named_.first_after(std::exchange(seen, named_.total)));
    return json_object([&](JsonWriter& json) {
        json.member("type", "events").member("total", named_.total).objects("events", news, [&](const Event& event) {
            json.member("time", to_string(event.time)).member("name", event.name).member("text", event.text);
        });
    });
}

void Chronicle::said(const std::string& text) {
    for (const std::string_view line : split(text, '\n')) output_.add(std::string{line});
}

std::optional<std::string> Chronicle::output_after(std::uint64_t& seen) const {
    if (seen == output_.total) return std::nullopt;
    const std::size_t first = output_.first_after(seen), sent = output_.items.size() - first;
    const std::uint64_t missed = output_.total - std::exchange(seen, output_.total) - sent;
    return json_object([&](JsonWriter& json) {
        json.member("type", "output").member("missed", missed).list("lines", output_.items | std::views::drop(first));
    });
}

void Chronicle::set_problems(Topic topic, std::vector<Diagnostic> problems) {
    if (problems.empty() && problems_[topic].empty()) return;
    problems_[topic] = std::move(problems);
    ++problems_version_;
}

void Chronicle::packs_loaded(const Assets& assets) {
    // The log and `tickwell check` have the warnings. A page shows what is missing from the world.
    std::vector<Diagnostic> left_out;
    for (const Diagnostic& diagnostic : assets.diagnostics())
        if (diagnostic.severity == Severity::Error)
            left_out.emplace_back(diagnostic).message += " (this asset is left out)";
    set_problems(Topic::Packs, std::move(left_out));
    set_problems(Topic::Reload, {});
}

std::optional<std::string> Chronicle::problems_after(std::uint64_t& seen, bool for_admin) const {
    if (std::exchange(seen, problems_version_) == problems_version_) return std::nullopt;
    constexpr std::size_t most = 50;
    std::vector<const Diagnostic*> all;
    for (const auto& [topic, problems] : problems_)
        for (const Diagnostic& problem : problems) all.push_back(&problem);

    return json_object([&](JsonWriter& json) {
        json.member("type", "problems").member("total", all.size());
        json.objects("problems", all | std::views::take(most), [&](const Diagnostic* problem) {
            const std::string& file = problem->where.file;
            json.member("file", for_admin ? file : file.substr(file.rfind('/') + 1));
            json.member("line", problem->where.line).member("message", problem->message);
        });
    });
}

}  // namespace tickwell::app
