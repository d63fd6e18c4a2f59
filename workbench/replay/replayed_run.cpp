#include "replay/replayed_run.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/formats.hpp"

namespace tickwell::workbench {
namespace {

template <class T>
T or_refuse_in(const std::string& file, Result<T> result) {
    if (!result) throw Refusal{result.error().code, result.error().message, {file}};
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

Session::Setup setup_for(const Replay& replay, const std::string& name, const std::vector<Pack>& packs) {
    const Assets recorded = or_refuse_in(name, replay.assets());
    return {.assets = packs.empty() ? recorded : or_refuse(load_assets(packs, {}, recorded.load_options())),
            .saves_names = false};
}

}  // namespace

ReplayedRun::ReplayedRun(Host& host, std::string name, Bytes bytes, const Options& options)
    : replay_(or_refuse_in(name, Replay::open(std::move(bytes)))),
      start_(options.from),
      end_(options.to.value_or(replay_.contents().ticks)),
      recording_{std::move(name)},
      session_(host, setup_for(replay_, recording_.scenario, options.packs)),
      recorder_(session_, recording_, options.detailed) {
    if (start_ > end_ || end_ > replay_.contents().ticks)
        throw Refusal{"usage",
                      fmt::format("this recording goes from 0 to {}, so it has no stretch from {} to {}",
                                  replay_.contents().ticks, start_, end_),
                      {recording_.scenario}};
    world().on_add([this](Entity /*entity*/, AddReason /*reason*/) { has_newcomers_ = true; });
    or_refuse_in(recording_.scenario, replay_.start(world()));
    if (start_ > 0) or_refuse_in(recording_.scenario, replay_.seek(start_));

    name_newcomers();
    session_.listeners = {&recorder_};
    session_.after_replacement();
}

void ReplayedRun::note_first_unnamed() {
    if (std::exchange(has_unnamed_, true)) return;
    recording_.notes.push_back(
        fmt::format("from position {} on, further entities are replayed and checked, but not named or charted",
                    replay_.position()));
}

// A scenario's names are in the world's state, as bytes that only a snapshot gives. Those are costly, and the Recorder
// follows only the first few entities, so after a while nobody is named any more.
bool ReplayedRun::name_newcomers() {
    constexpr std::size_t most_times = 200, most_unnamed = 200;
    if (!std::exchange(has_newcomers_, false)) return false;
    if (++times_named_ > most_times) {
        note_first_unnamed();
        return false;
    }
    Cast& cast = session_.cast();
    SaveContents contents = or_refuse(inspect_save(world().snapshot()));
    if (const std::optional<Cast> recorded = Cast::decode(contents.resources[Cast::saved_name])) {
        cast.groups = recorded->groups;
        return true;
    }
    for (const Entity entity : world().entities()) {
        if (cast.groups.size() == most_unnamed) {
            if (world().size() > most_unnamed) note_first_unnamed();
            break;
        }
        const Uuid uuid = world().uuid(entity);
        const std::string role = world().actor(entity).is_player() ? "player" : world().npc(entity).role();
        const auto is_it = [&](const auto& group) { return group.second.members[0] == uuid; };
        if (std::ranges::none_of(cast.groups, is_it))
            cast.groups[role + "-" + to_string(uuid).substr(0, 8)].members = {uuid};
    }
    return true;
}

bool ReplayedRun::advance(std::uint64_t ticks) {
    const std::vector<std::uint64_t>& reloads = replay_.contents().reloads;
    for (; ticks > 0 && replay_.position() < end_; --ticks) {
        const bool reloads_first = std::ranges::binary_search(reloads, replay_.position());
        const std::uint64_t next_tick = world().clock().ticks() + 1;
        or_refuse_in(recording_.scenario, replay_.step());

        const bool was_restored = world().clock().ticks() != next_tick;
        has_newcomers_ = has_newcomers_ || was_restored;
        if (was_restored || reloads_first) session_.after_replacement();
        session_.after_tick();
        if (name_newcomers()) session_.after_replacement();
    }
    return replay_.position() == end_;
}

Recording ReplayedRun::finish() {
    recorder_.finish();
    recording_.ticks = replay_.position() - start_;
    recording_.entities = std::max(recording_.entities, world().size());
    recording_.assumed = assumptions(world());
    if (const std::string& cut = replay_.contents().cut_short; !cut.empty())
        recording_.notes.push_back("the recording is not whole: " + cut);
    if (const std::optional<Divergence>& divergence = replay_.divergence()) {
        recording_.status = Failed;
        recording_.diagnostics.push_back({Severity::Error, "diverged", divergence->message, {recording_.scenario}});
        recording_.notes.push_back(
            fmt::format("from position {} on, this is not what was recorded", divergence->position));
    }
    return std::move(recording_);
}

std::string replay_text(const ReplayedRun& run) {
    const RecordingContents& contents = run.replay().contents();
    const std::string holds = fmt::format(
        "The recording has {}, {}, {} and {}.\n", counted(contents.ticks, "tick"), counted(contents.calls, "call"),
        counted(contents.checkpoints.size(), "checkpoint"), counted(contents.reloads.size(), "reload"));
    const std::optional<Divergence>& divergence = run.replay().divergence();
    if (!divergence)
        return holds + fmt::format("The replay has every recorded hash up to position {}.\n", run.replay().position());
    const std::string last =
        divergence->last_equal ? fmt::format("; it was still equal at {}", *divergence->last_equal) : "";
    return holds + fmt::format("The replay differs: {}{}.\n", printable(divergence->message), last);
}

std::string replay_json(const ReplayedRun& run, const Recording& recording) {
    const RecordingContents& contents = run.replay().contents();
    const std::optional<Divergence>& divergence = run.replay().divergence();
    return json_object([&](JsonWriter& json) {
        json.member("ticks", contents.ticks).member("calls", contents.calls).member("hashes", contents.hashes);
        json.list("checkpoints", contents.checkpoints)
            .list("reloads", contents.reloads)
            .member("cutShort", contents.cut_short);
        const auto write_divergence = [&] {
            if (!divergence) return;
            json.member("position", divergence->position)
                .member("lastEqual", divergence->last_equal)
                .member("tick", divergence->tick);
            json.member("section", divergence->section).member("message", divergence->message);
        };
        json.member("position", run.replay().position())
            .member("divergence", divergence ? std::optional{write_divergence} : std::nullopt);
        json.member("run", [&] { write_outcome(json, recording); });
    });
}

}  // namespace tickwell::workbench
