// What a served world has to tell its pages: recent events, what is wrong with its files, and its commands' output.
#pragma once

#include <deque>

#include "commands/session.hpp"
#include "server/cast_walk.hpp"

namespace tickwell::app {

/// The last hundred of a numbered series, so that a reader can tell how many it has missed.
template <class Item>
struct Recent {
    static constexpr std::size_t kept = 100;

    void add(Item item) {
        items.push_back(std::move(item));
        if (items.size() > kept) items.pop_front();
        ++total;
    }
    /// The place of the first that a reader lacks who has had `seen`.
    [[nodiscard]] std::size_t first_after(std::uint64_t seen) const {
        return items.size() - std::min<std::uint64_t>(total - seen, items.size());
    }

    std::deque<Item> items;
    std::uint64_t total = 0;
};

class Chronicle final : public Listener {
public:
    /// A topic has the problems that were last given for it.
    enum class Topic : std::uint8_t { Reload, Packs, Scenario, Save, Arrivals };

    explicit Chronicle(Session& session) : session_(session) {}

    /// Such as "daisy" and "has left for dungeon". The name is empty for an event of the world's.
    void note(std::string name, std::string text);
    void set_problems(Topic topic, std::vector<Diagnostic> problems);
    /// Events are noted with UUIDs, and get their names here, which takes some ticks in a large world. Call it in each
    /// tick in which a page is open.
    void look_up_names();

    /// These return a JSON message and raise `seen`, or nothing if there is no news.
    std::optional<std::string> events_after(std::uint64_t& seen) const;
    std::optional<std::string> output_after(std::uint64_t& seen) const;
    /// Only the admin is told the folders that files are in.
    std::optional<std::string> problems_after(std::uint64_t& seen, bool for_admin) const;

    void ticked() override;
    void packs_loaded(const Assets& assets) override;
    void printed(const std::string& line) override { said(line); }
    void said(const std::string& text) override;

private:
    struct Event {
        Instant time;
        std::string text, name{};
        std::optional<Uuid> uuid{};
    };

    template <class Happening, class Describe>
    void note_each(const Describe& describe);

    Session& session_;
    Recent<Event> events_;
    /// Those that are ready to be told, and those whose names are being looked up.
    Recent<Event> named_, being_named_;
    std::map<Uuid, std::string> names_;
    CastWalk walk_;
    Recent<std::string> output_;
    std::map<Topic, std::vector<Diagnostic>> problems_;
    std::uint64_t problems_version_ = 1;
};

}  // namespace tickwell::app
