#include "server/page_feed.hpp"

#include "base/json_writer.hpp"
#include "commands/arguments.hpp"

namespace tickwell::app {

PageFeed::PageFeed(Sources& sources, Link& link, bool is_admin)
    : sources_(sources), link_(link), is_admin_(is_admin), listing_("", 0, sources.page_size) {}

void PageFeed::look(const ClientMessage& message) {
    selected_ = message["selected"].value_or("");
    const std::string search{message["look"].value_or("")};
    const std::size_t page = parse_number<std::size_t>(message["page"].value_or("")).value_or(0);
    const std::string asked = std::to_string(page) + " " + search;
    if (std::exchange(asked_, asked) != asked) listing_ = {search, page, sources_.page_size};
}

void PageFeed::update_listing(std::size_t pages) {
    if (!listing_.update(sources_.session.world(), 1 + CastWalk::names_for_each_tick / pages)) return;
    listed_ = listing_.entities();
    link_.send(listing_.message(), true);
}

std::vector<NamedEntity> PageFeed::sight(const NamedEntity& player) const {
    std::vector<NamedEntity> seen{player};
    const std::optional<Uuid> selected = sources_.session.cast().find(selected_);
    if (selected && selected != player.second) seen.emplace_back(selected_, *selected);
    for (const NamedEntity& listed : listed_)
        if (listed.second != player.second && listed.second != selected) seen.push_back(listed);
    return seen;
}

// A quiet world sends no packets, so without this a page could not tell it from one that has stopped.
void PageFeed::send_pulse() {
    const World& world = sources_.session.world();
    const Assets assets = world.assets();
    const auto write = [&](JsonWriter& json) {
        json.member("type", "pulse").member("edition", world.edition());
        json.member("life", assets.life() ? assets.stat(*assets.life()).id : "");
        json.member("world", sources_.doorkeeper.own_world()).list("worlds", sources_.doorkeeper.other_worlds());
    };
    link_.send(json_object(write), true);
}

void PageFeed::send_buttons(Entity player) {
    if (sources_.session.world().edition() == 1) return;
    const std::string buttons = sources_.forecaster.buttons_of(player);
    if (std::exchange(buttons_, buttons) != buttons) link_.send(buttons, true);
}

void PageFeed::send_news(Entity player, std::size_t pages) {
    using namespace std::chrono_literals;
    const Time::time_point now = Time::now();
    if (now >= next_pulse_) {
        next_pulse_ = now + 1s;
        send_pulse();
    }
    if (now >= next_forecast_) {
        // All pages together get at most a hundred forecasts a second.
        next_forecast_ = now + std::max<Time::duration>(200ms, pages * 10ms);
        send_buttons(player);
    }

    const Chronicle& chronicle = sources_.chronicle;
    if (auto events = chronicle.events_after(events_seen_)) link_.send(std::move(*events), true);
    if (auto problems = chronicle.problems_after(problems_seen_, is_admin_)) link_.send(std::move(*problems), true);
    if (!is_admin_) return;
    if (auto output = chronicle.output_after(output_seen_)) link_.send(std::move(*output), true);
}

}  // namespace tickwell::app
