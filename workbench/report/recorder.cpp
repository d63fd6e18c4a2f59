#include "report/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tickwell/explain.hpp>

#include "commands/command.hpp"

namespace tickwell::workbench {
namespace {

/// The double that prints as the float does: 0.1, and not 0.10000000149.
double as_printed(float value) { return parse_number<double>(fmt::to_string(value)).value_or(value); }

void add_float(Series& series, double time, float value) {
    if (series.points().empty() || static_cast<float>(series.last()) != value) series.add(time, as_printed(value));
}

}  // namespace

Track& Recording::track(const std::string& entity, const std::string& name) {
    const auto [place, fresh] = track_places.try_emplace({entity, name}, tracks.size());
    return fresh ? tracks.emplace_back(Track{entity, name}) : tracks[place->second];
}

std::vector<const Track*> Recording::shown() const {
    const bool any_watched = std::ranges::any_of(tracks, &Track::watched);
    std::vector<const Track*> chosen;
    for (const Track& track : tracks)
        if (!track.value.points().empty() &&
            (any_watched ? track.watched : track.value.moved() || track.min.moved() || track.max.moved()))
            chosen.push_back(&track);
    return chosen;
}

Recorder::Followed& Recorder::follow(const std::string& name, Uuid uuid) {
    const auto known = std::ranges::find(followed_, name, &Followed::name);
    Followed& who = known == followed_.end() ? followed_.emplace_back(Followed{name, uuid}) : *known;
    who.uuid = uuid;
    return who;
}

Recorder::Followed* Recorder::followed(Entity entity) {
    return entity.index < by_index_.size() ? by_index_[entity.index] : nullptr;
}

void Recorder::sample_stats(Followed& who, Entity entity) {
    const Assets assets = session_.world().assets();
    const Stats stats = session_.world().stats(entity);
    for (const StatId stat : assets.stats()) {
        const auto index = static_cast<std::size_t>(stat);
        if (index >= who.tracks.size()) who.tracks.resize(index + 1);
        Track*& track = who.tracks[index];
        if (!track) track = &recording_.track(who.name, assets.stat(stat).id);
        add_float(track->value, recording_.seconds, stats.get(stat));
        if (!detailed_) continue;
        add_float(track->min, recording_.seconds, stats.min(stat));
        add_float(track->max, recording_.seconds, stats.max(stat));
    }
}

void Recorder::sample_bands(Followed& who, std::optional<Entity> entity) {
    std::set<std::pair<std::string, std::string>> holding;
    if (entity) {
        const Actor actor = session_.world().actor(*entity);
        for (ActiveEffect& effect : session_.world().effects(*entity).active())
            holding.emplace("effect", std::move(effect.id));
        for (std::size_t flag = 0; flag < flag_names().size(); ++flag)
            if (actor.flag(static_cast<Flag>(flag))) holding.emplace("flag", flag_names()[flag]);
        if (!actor.alive()) holding.emplace("flag", "dead");
    }
    for (const auto& key : holding)
        if (Band*& band = who.bands[key]; !band)
            band = &recording_.bands.emplace_back(Band{who.name, key.first, key.second});
    for (const auto& [key, band] : who.bands) band->on.add(recording_.seconds, holding.contains(key) ? 1 : 0);
}

void Recorder::sample_watched() {
    std::erase_if(subjects_, [&](const auto& subject) {
        try {
            const Value value = subject.second();
            if (const auto* single = std::get_if<float>(&value))
                add_float(subject.first->value, recording_.seconds, *single);
            if (const auto* number = std::get_if<double>(&value)) subject.first->value.add(recording_.seconds, *number);
            if (const auto* truth = std::get_if<bool>(&value))
                subject.first->value.add(recording_.seconds, *truth ? 1 : 0);
            return false;
        } catch (const Refusal&) {
            // Its entity is gone, and so its line ends here.
            return true;
        }
    });
}

void Recorder::sample_everything() {
    World& world = session_.world();
    std::ranges::fill(by_index_, nullptr);
    for (Followed& who : followed_) {
        const std::optional<Entity> entity = world.find(who.uuid);
        if (detailed_) sample_bands(who, entity);
        if (!entity) continue;
        if (entity->index >= by_index_.size()) by_index_.resize(entity->index + 1);
        by_index_[entity->index] = &who;
        sample_stats(who, *entity);
    }
    if (!detailed_) return;
    if (!night_) night_ = &recording_.bands.emplace_back(Band{"", "night", "night"});
    const double scaled = world.clock().scaled_time();
    night_->on.add(recording_.seconds, scaled < 0.25 || scaled >= 0.75 ? 1 : 0);
}

void Recorder::happen(const std::string& kind, const std::string& entity, const std::function<std::string()>& text) {
    if (++happening_counts_[kind] > most_happenings_of_a_kind)
        ++recording_.dropped[kind];
    else
        recording_.happenings.push_back({recording_.seconds, session_.world().clock().time(), kind, entity, text()});
}

void Recorder::watched(const Word& subject) {
    const Subject read = compile_subject(session_, subject);
    if (const Value value = read(); std::holds_alternative<std::string>(value) ||
                                    std::holds_alternative<Ordered>(value) || std::holds_alternative<StateName>(value))
        return;
    const std::size_t dot = subject.text.find('.');
    Word owner = subject;
    owner.text = subject.text.substr(0, dot);
    const bool of_entity = dot != std::string::npos && !owner.is("time");
    if (of_entity) {
        follow(owner.text, session_.cast().uuid(owner));
        sample_everything();
    }
    Track wanted{of_entity ? owner.text : "", of_entity ? subject.text.substr(dot + 1) : subject.text, true};
    for (Track& track : recording_.tracks)
        if (track.entity == wanted.entity && same_id(track.name, wanted.name)) {
            track.watched = true;
            return;
        }
    subjects_.emplace_back(&recording_.tracks.emplace_back(std::move(wanted)), read);
}

void Recorder::commanded(const Words& command) {
    const Word& name = command[0];
    last_now_ = session_.world().clock().now();
    if (name.is("expect") || name.is("print") || name.is("wait") || name.is("why")) return;
    // A save brings its own stat indices.
    if (name.is("load"))
        for (Followed& who : followed_) who.tracks.clear();
    if (name.is("spawn") || name.is("load"))
        session_.cast().for_each(most_of_a_group, [&](const std::string& member, Uuid uuid) {
            if (followed_.size() < most_entities) follow(member, uuid);
        });
    sample_everything();
    sample_watched();
    if (!detailed_ || name.is("watch") || name.is("every")) return;
    const auto named = std::ranges::find_if(
        command, [&](const Word& word) { return std::ranges::count(followed_, word.text, &Followed::name) > 0; });
    happen("command", named == command.end() ? "" : named->text, [&] { return typed(command); });
}

void Recorder::record_events() {
    const World& world = session_.world();
    for (const StatTriggered& event : world.events<StatTriggered>())
        if (const Followed* who = followed(event.entity))
            happen("trigger", who->name, [&] {
                return fmt::format("{} reached its {}", world.assets().stat(event.stat).id,
                                   event.bound == Bound::Min ? "min" : "max");
            });
    for (const RoleChanged& event : world.events<RoleChanged>())
        if (const Followed* who = followed(event.after))
            happen("role", who->name, [&] { return fmt::format("changed from {} to {}", event.from, event.to); });
    for (const Died& event : world.events<Died>())
        if (const Followed* who = followed(event.entity)) happen("death", who->name, [] { return "died"; });
}

void Recorder::ticked() {
    World& world = session_.world();
    const Duration now = world.clock().now();
    elapsed_ += now - std::exchange(last_now_, now);
    recording_.seconds = to_seconds(elapsed_);
    record_events();
    if (detailed_) sample_everything();
    for (const StatChanged& change : world.events<StatChanged>())
        if (const Followed* who = followed(change.entity))
            add_float(who->tracks[static_cast<std::size_t>(change.stat)]->value, recording_.seconds, change.value);
    sample_watched();
}

void Recorder::finish() {
    if (!session_.started()) return;
    recording_.ticks = session_.world().clock().ticks();
    recording_.end = session_.world().clock().time();
    recording_.recorded_entities = followed_.size();
    for (const auto& [name, group] : session_.cast().groups) recording_.entities += group.members.size();
    World& world = session_.world();
    for (const Followed& who : followed_) {
        const std::optional<Entity> entity = world.find(who.uuid);
        if (!entity || world.actor(*entity).is_player()) continue;
        const NpcExplanation why = explain_npc(world, *entity);
        if (why.stuck_behind.empty()) continue;
        recording_.notes.push_back(
            fmt::format("{} ({}) sat in the state {}, whose only way out is in {}{}", who.name,
                        world.npc(*entity).role(), world.npc(*entity).state(), why.stuck_behind[0].text,
                        why.stuck_behind.size() > 1
                            ? fmt::format(", or {} more that `why {}` lists", why.stuck_behind.size() - 1, who.name)
                            : ""));
    }
}

}  // namespace tickwell::workbench
