#include "report/recorder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tickwell/explain.hpp>

#include "commands/command.hpp"
#include "report/assumed.hpp"

namespace tickwell::workbench {
namespace {

void add_float(Series& series, double time, float value) {
    if (series.points().empty() || static_cast<float>(series.last()) != value) series.add(time, as_printed(value));
}

/// By kind and name. `buttons` are those whose cooldowns count.
std::set<std::pair<std::string, std::string>> bands_holding(World& world, Entity entity,
                                                            const std::set<Button>& buttons) {
    std::set<std::pair<std::string, std::string>> holding;
    for (const EffectInstance& instance : world.effects(entity).instances()) {
        const std::uint32_t stacks = world.effects(entity).stacks(instance.effect);
        holding.emplace("effect", stacks == 1 ? instance.id : fmt::format("{} x{}", instance.id, stacks));
    }

    const Actor actor = world.actor(entity);
    for (std::size_t flag = 0; flag < flag_names().size(); ++flag)
        if (actor.flag(static_cast<Flag>(flag))) holding.emplace("flag", flag_names()[flag]);
    if (!actor.alive()) holding.emplace("flag", "dead");
    if (!actor.is_player()) holding.emplace("state", world.npc(entity).state());
    if (world.edition() == 1) return holding;

    for (const Button button : buttons) {
        const Combat combat = world.combat(entity);
        if (combat.busy()) holding.emplace("flag", "busy");
        if (combat.ready_at(button).value_or(Duration{}) > world.clock().now())
            holding.emplace("cooldown", button_words().at(static_cast<std::size_t>(button)) + " cooldown");
    }
    return holding;
}

}  // namespace

Recorder::Followed& Recorder::follow(const std::string& name, Uuid uuid) {
    Followed*& who = by_name_[name];
    if (!who) who = &followed_.emplace_back(Followed{name, uuid});
    who->uuid = uuid;
    return *who;
}

void Recorder::follow_newcomers() {
    const Cast& cast = session_.cast();
    for (Followed& who : followed_)
        if (const auto uuid = cast.find(who.name)) who.uuid = *uuid;
    if (followed_.size() >= most_entities) return;
    cast.for_each(most_of_a_group, [&](const std::string& member, Uuid uuid) {
        if (followed_.size() < most_entities) follow(member, uuid);
    });
}

Recorder::Followed* Recorder::followed(Entity entity) {
    if (entity.index >= indices_followed_.size() || !indices_followed_[entity.index]) return nullptr;
    const auto found = by_handle_.find(entity);
    return found == by_handle_.end() ? nullptr : found->second;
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
    const auto holding = entity ? bands_holding(session_.world(), *entity, who.buttons)
                                : std::set{std::pair<std::string, std::string>{"gone", "despawned"}};
    for (const auto& key : holding)
        if (Band*& band = who.bands[key]; !band)
            band = &recording_.bands.emplace_back(Band{who.name, key.first, key.second});
    for (const auto& [key, band] : who.bands) band->on.add(recording_.seconds, holding.contains(key) ? 1 : 0);
}

void Recorder::sample_watched(Watched& watched) {
    std::erase_if(watched, [&](const auto& subject) {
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

void Recorder::sample(Followed& who) {
    const std::optional<Entity> entity = session_.world().find(who.uuid);
    if (detailed_) sample_bands(who, entity);
    sample_watched(who.watched);
    if (!entity) return;
    by_handle_[*entity] = &who;
    if (entity->index >= indices_followed_.size()) indices_followed_.resize(entity->index + 1);
    indices_followed_[entity->index] = true;
    sample_stats(who, *entity);
}

void Recorder::sample_everything() {
    for (Followed& who : followed_) sample(who);
    sample_watched(of_the_world_);
    if (detailed_) sample_clock();
}

void Recorder::sample_clock() {
    const Clock clock = session_.world().clock();
    if (!night_) night_ = &recording_.bands.emplace_back(Band{"", "night", "night"});
    night_->on.add(recording_.seconds, clock.scaled_time() < 0.25 || clock.scaled_time() >= 0.75 ? 1 : 0);

    const std::chrono::sys_days today{clock.time().date()};
    if (!first_day_) first_day_ = today;
    recording_.days.add(recording_.seconds, static_cast<double>((today - *first_day_).count() + 1));
}

void Recorder::happen(const std::string& kind, const std::string& entity, const std::function<std::string()>& text,
                      std::optional<Duration> moment) {
    // A detailed recording needs the text for its trail, room or not.
    if (!detailed_ && happening_counts_[kind] == most_happenings_of_a_kind) {
        ++recording_.dropped[kind];
        return;
    }
    const Clock clock = session_.world().clock();
    const Duration ago = clock.now() - moment.value_or(clock.now());
    keep({to_seconds(elapsed_ - ago), clock.time(), kind, entity, text()});
}

void Recorder::keep(Happening event) {
    if (detailed_) recording_.trails[{event.subject(), event.kind}].add(event.time, event.text);
    std::size_t& kept = happening_counts_[event.kind];
    if (kept == most_happenings_of_a_kind) {
        ++recording_.dropped[event.kind];
        return;
    }
    ++kept;
    recording_.happenings.push_back(std::move(event));
}

void Recorder::packs_loaded(const Assets& assets) {
    if (detailed_) recording_.left_out = left_out_assets(assets);
}

void Recorder::measured(const Word& subject, const Value& value) {
    if (!detailed_) return;
    const std::string text = subject.text + " = " + to_text(value);
    keep({recording_.seconds, session_.world().clock().time(), "print", "", text, subject.line->number});
}

void Recorder::said(const std::string& text) {
    if (detailed_ && session_.started()) happen("answer", "", [&] { return text; });
}

std::string Recorder::name_of(Uuid uuid) const {
    const auto who = std::ranges::find(followed_, uuid, &Followed::uuid);
    return who == followed_.end() ? "another" : who->name;
}

void Recorder::fought(const Fight& fight) {
    catch_up();
    for (const Pressed& press : fight.presses) {
        Followed* who = followed(press.entity);
        if (!who) continue;
        who->buttons.insert(press.button);
        const auto text = [&] { return "pressed " + button_words().at(static_cast<std::size_t>(press.button)); };
        happen("press", who->name, text, press.moment);
    }
    for (const Hit& hit : fight.hits) {
        const auto text = [&] {
            return fmt::format("took {} {}{}{}", hit.amount, hit.cause.empty() ? "damage" : hit.cause,
                               hit.source_uuid ? " from " + name_of(*hit.source_uuid) : "",
                               hit.blocked ? ", blocked" : "");
        };
        if (const Followed* who = followed(hit.target)) happen("hit", who->name, text, hit.moment);
    }
    for (const Died& death : fight.deaths) {
        const auto text = [&] { return death.killer_uuid ? "was killed by " + name_of(*death.killer_uuid) : "died"; };
        if (const Followed* who = followed(death.entity)) happen("death", who->name, text, death.moment);
    }
}

void Recorder::record_births() {
    const std::span<const NpcSpawned> births = session_.world().events<NpcSpawned>();
    if (births.empty()) return;
    const std::size_t followed_before = followed_.size();
    follow_newcomers();
    for (std::size_t index = followed_before; index < followed_.size(); ++index) sample(followed_[index]);
    for (const NpcSpawned& birth : births) {
        const auto text = [&] {
            const World& world = session_.world();
            return "spawned " + (world.contains(birth.entity) ? "a " + world.npc(birth.entity).role() : "an NPC");
        };
        if (const Followed* parent = followed(birth.parent)) happen("spawn", parent->name, text);
    }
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
    Followed* const who = of_entity ? &follow(owner.text, session_.cast().uuid(owner)) : nullptr;
    if (who) sample(*who);
    Track& track = recording_.track(who ? who->name : "", who ? subject.text.substr(dot + 1) : subject.text);
    const bool is_sampled = std::exchange(track.watched, true) || !track.value.points().empty();
    Watched& watched = who ? who->watched : of_the_world_;
    if (!is_sampled) watched.emplace_back(&track, read);
    drift_ = std::max(drift_, read.drift);
    sample_watched(watched);
}

std::vector<Recorder::Followed*> Recorder::concerned_by(const Words& command) {
    std::vector<Followed*> named;
    for (const Word& word : command) {
        const auto group = session_.cast().groups.find(word.text);
        if (group != session_.cast().groups.end() && group->second.numbered) return {};
        if (const auto who = by_name_.find(word.text); who != by_name_.end()) named.push_back(who->second);
    }
    return named;
}

void Recorder::replaced() {
    last_now_ = session_.world().clock().now();
    by_handle_.clear();
    for (Followed& who : followed_) who.tracks.clear();
    follow_newcomers();
    sample_everything();
}

void Recorder::commanded(const Words& command) {
    const Command::Kind kind = find_command(command[0]).kind;
    last_now_ = session_.world().clock().now();
    if (kind == Command::Kind::Query || kind == Command::Kind::Flow) return;
    if (command[0].is("spawn")) follow_newcomers();
    // Only with many entities is it worth leaving the others out.
    const std::vector<Followed*> named = concerned_by(command);
    if (named.empty() || followed_.size() <= most_entities)
        sample_everything();
    else
        for (Followed* who : named) sample(*who);
    if (!detailed_) return;
    const auto first = std::ranges::find_if(command, [&](const Word& word) { return by_name_.contains(word.text); });
    happen("command", first == command.end() ? "" : first->text, [&] { return typed(command); });
}

void Recorder::record_deaths(std::span<const Died> deaths) {
    // Edition 2 tells of them with their killers.
    if (session_.world().edition() > 1) return;
    for (const Died& event : deaths)
        if (const Followed* who = followed(event.entity)) happen("death", who->name, [] { return "died"; });
}

void Recorder::record_events() {
    const World& world = session_.world();
    for (const RoleChanged& event : world.events<RoleChanged>())
        if (Followed* who = followed(event.before)) by_handle_[event.after] = who;
    for (const StatTriggered& event : world.events<StatTriggered>())
        if (const Followed* who = followed(event.entity))
            happen("trigger", who->name, [&] {
                return fmt::format("{} reached its {}", world.assets().stat(event.stat).id,
                                   event.bound == Bound::Min ? "min" : "max");
            });
    for (const RoleChanged& event : world.events<RoleChanged>())
        if (const Followed* who = followed(event.after))
            happen("role", who->name, [&] { return fmt::format("changed from {} to {}", event.from, event.to); });
    record_deaths(world.events<Died>());
    record_births();
}

void Recorder::catch_up() {
    const Duration now = session_.world().clock().now();
    elapsed_ += now - std::exchange(last_now_, now);
    recording_.seconds = to_seconds(elapsed_);
}

void Recorder::ticked() {
    World& world = session_.world();
    catch_up();
    record_events();
    if (detailed_) sample_everything();
    for (const StatChanged& change : world.events<StatChanged>())
        if (const Followed* who = followed(change.entity))
            add_float(who->tracks[static_cast<std::size_t>(change.stat)]->value, recording_.seconds, change.value);
    if (!detailed_) {
        for (Followed& who : followed_)
            if (!who.watched.empty()) sample_watched(who.watched);
        sample_watched(of_the_world_);
    }
    if (by_handle_.size() > followed_.size())
        std::erase_if(by_handle_, [&](const auto& entry) { return !world.contains(entry.first); });
}

std::uint64_t Recorder::patience(std::uint64_t most) {
    World& world = session_.world();
    const Clock clock = world.clock();
    most = longest_jump(drift_, clock, most);
    if (!detailed_) return most;

    // The bands of night and of cooldowns end with no event. Sunrise is after one fifth of a day, and sunset after
    // four.
    constexpr std::int64_t fifth_of_a_day = 17'280;
    for (const Followed& who : followed_)
        for (const auto& [key, band] : who.bands)
            if (band->kind == "cooldown" && band->on.last() != 0) return 1;
    return ticks_to_multiple(clock, fifth_of_a_day, most);
}

void Recorder::finish() {
    if (!session_.started()) return;
    recording_.ticks = session_.world().clock().ticks();
    recording_.end = session_.world().clock().time();
    recording_.recorded_entities = followed_.size();
    for (const auto& [name, group] : session_.cast().groups) recording_.entities += group.members.size();
    // No tick is left to report these.
    record_deaths(session_.world().upcoming_events<Died>());
    note_stuck_npcs();
}

void Recorder::note_stuck_npcs() {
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
