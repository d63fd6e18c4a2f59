#include <fmt/format.h>

#include <tickwell/replay.hpp>

#include "net/frames.hpp"
#include "world/loading.hpp"
#include "world/recording_index.hpp"
#include "world/replay_calls.hpp"
#include "world/snapshot.hpp"

namespace tickwell {

using detail::RecordKind;
using Record = detail::RecordingIndex::Record;

namespace {

/// Why a replay cannot go on. It never leaves the library.
struct ReplayStopped {
    Diagnostic cause;
};

template <class T>
T or_stop(Result<T> result) {
    if (!result) throw ReplayStopped{result.error()};
    return std::move(*result);
}

template <class Work>
Result<> unless_stopped(const Work& work) try {
    work();
    return {};
} catch (const detail::Malformed& fault) {
    return detail::damaged_recording(fault.what());
} catch (const ReplayStopped& stopped) {
    return tl::unexpected{stopped.cause};
}

Bytes unpack_record(std::string_view payload) { return detail::decompress(payload, {}, detail::largest_record); }

Assets assets_in(const Record& packs, std::shared_ptr<const Registry> registry) {
    return Assets{detail::build_assets(detail::Library::unpack(unpack_record(packs.payload)), std::move(registry))};
}

/// Of the first section that differs, or that only one side has.
std::optional<std::string> first_difference(const detail::SectionHashes& recorded,
                                            const detail::SectionHashes& replayed) {
    for (std::size_t place = 0; place < recorded.names.size(); ++place) {
        const std::string& name = recorded.names[place];
        if (std::ranges::count(replayed.names, name) == 0) return name;
        if (place >= replayed.names.size()) return name;
        if (replayed.names[place] != name || replayed.hashes[place] != recorded.hashes[place])
            return replayed.names[place];
    }
    if (replayed.names.size() > recorded.names.size()) return replayed.names[recorded.names.size()];
    return std::nullopt;
}

}  // namespace

struct Replay::State {
    void require_started() const {
        if (!world) throw UsageError("a replay must be started first");
    }

    void diverge(std::string section, const std::string& what) {
        if (divergence) return;
        const std::uint64_t tick = world->clock().ticks();
        divergence = {position, last_equal, tick, std::move(section),
                      fmt::format("at position {}, the world's tick {}, {}", position, tick, what)};
    }

    /// What threw then may throw now. Anything else that is misuse now shows that the world is not as it was.
    template <class Call>
    void attempt(bool has_thrown, const Call& call) {
        try {
            call();
        } catch (const UsageError& error) {
            if (!has_thrown) diverge("", fmt::format("a call fails that did not before: {}", error.what()));
        } catch (...) {
            if (!has_thrown) throw;
        }
    }

    void make_calls(std::string_view payload) {
        detail::ByteReader counted{payload};
        counted.varint();
        const Bytes calls = unpack_record(counted.rest());
        for (detail::ByteReader in{calls}; !in.rest().empty();) {
            const auto code = in.fixed<detail::CallCode>();
            const std::string_view arguments = in.text();
            const auto end = in.fixed<detail::CallEnd>();
            if (end == detail::CallEnd::LockedOut) continue;
            attempt(end != detail::CallEnd::Returned, [&] { replay_call(*world, code, arguments, resources); });
        }
    }

    void take_tick(std::string_view payload) {
        detail::Loading in{payload, {}, false};
        const auto length = in.read<Duration>();
        ++position;
        attempt(in.read<bool>(), [&] { world->tick(length); });
    }

    void compare_hashes(std::string_view payload) {
        if (divergence) return;
        detail::SectionHashes recorded{section_names, {}};
        for (detail::ByteReader in{payload}; recorded.hashes.size() < section_names.size();)
            recorded.hashes.push_back(in.fixed<std::uint32_t>());
        if (const auto section = first_difference(recorded, hash_sections(detail::StoreCore::of(*world))))
            diverge(*section, fmt::format("the section {} differs", detail::quote(*section)));
        else
            last_equal = position;
    }

    void play(const Record& record) {
        switch (record.kind) {
            case RecordKind::Packs:
                or_stop(world->reload(assets_in(record, detail::AssetData::of(*first_assets).registry)));
                return;
            case RecordKind::Checkpoint: return resources.clear();
            case RecordKind::Calls: return make_calls(record.payload);
            case RecordKind::Tick: return take_tick(record.payload);
            case RecordKind::Sections: return detail::Loading{record.payload, {}, false}(section_names);
            case RecordKind::Hashes: return compare_hashes(record.payload);
        }
    }

    /// Up to that tick, and what was noted right after it. After the last tick, that is all the rest.
    void play_to(std::uint64_t wanted) {
        const auto belongs = [&](const Record& record) {
            const bool is_a_note =
                record.kind != RecordKind::Calls && record.kind != RecordKind::Tick && record.kind != RecordKind::Packs;
            return position < wanted || is_a_note || position == index.contents.ticks;
        };
        while (next < index.records.size() && belongs(index.records[next])) play(index.records[next++]);
    }

    /// The last one at or before that position.
    [[nodiscard]] std::size_t checkpoint_for(std::uint64_t wanted) const {
        std::size_t found = 1;
        for (std::size_t place = found; place < index.records.size() && index.records[place].position <= wanted;
             ++place)
            if (index.records[place].kind == RecordKind::Checkpoint) found = place;
        return found;
    }

    void go_to_checkpoint(std::size_t checkpoint) {
        const Record* reloaded = nullptr;
        for (const Record& earlier : std::span{index.records}.subspan(1, checkpoint)) {
            if (earlier.kind == RecordKind::Packs) reloaded = &earlier;
            if (earlier.kind == RecordKind::Sections) play(earlier);
        }
        const Bytes snapshot = unpack_record(index.records[checkpoint].payload);
        const Assets assets =
            reloaded ? assets_in(*reloaded, detail::AssetData::of(*first_assets).registry) : *first_assets;
        or_stop(detail::restore_onto(*world, assets, snapshot));

        next = checkpoint + 1;
        position = index.records[checkpoint].position;
        resources.clear();
        divergence.reset();
        last_equal.reset();
    }

    Bytes bytes;
    detail::RecordingIndex index{};
    World* world = nullptr;
    std::optional<Assets> first_assets{};

    /// The record that is to be played next.
    std::size_t next = 0;
    std::uint64_t position = 0;
    std::vector<std::string> section_names{};
    Bytes resources{};
    std::optional<std::uint64_t> last_equal{};
    std::optional<Divergence> divergence{};
};

Result<Replay> Replay::open(Bytes recording) {
    auto state = std::make_unique<State>(State{std::move(recording)});
    Result<detail::RecordingIndex> index = detail::RecordingIndex::read(state->bytes);
    if (!index) return tl::unexpected{index.error()};
    state->index = std::move(*index);
    return Replay{std::move(state)};
}

Replay::Replay(std::unique_ptr<State> state) : state_(std::move(state)) {}
Replay::Replay(Replay&&) noexcept = default;
Replay& Replay::operator=(Replay&&) noexcept = default;
Replay::~Replay() = default;

const RecordingContents& Replay::contents() const { return state_->index.contents; }
std::uint64_t Replay::position() const { return state_->position; }
const std::optional<Divergence>& Replay::divergence() const { return state_->divergence; }

Result<Assets> Replay::assets(const Registry& registry) const try {
    return assets_in(state_->index.records[0], std::make_shared<const Registry>(registry));
} catch (const detail::Malformed& fault) {
    return detail::damaged_recording(fault.what());
}

Result<> Replay::start(World& world) {
    if (detail::StoreCore::of(world).is_recording) throw UsageError("a world cannot record and replay at once");
    state_->world = &world;
    state_->first_assets = world.assets();
    return seek(0);
}

Result<> Replay::step() {
    state_->require_started();
    if (position() == contents().ticks) throw UsageError("the replay is at its end");
    return unless_stopped([this] { state_->play_to(position() + 1); });
}

Result<> Replay::seek(std::uint64_t position) {
    state_->require_started();
    if (position > contents().ticks) throw UsageError("that position is past the end of the recording");
    return unless_stopped([&] {
        state_->go_to_checkpoint(state_->checkpoint_for(position));
        state_->play_to(position);
    });
}

}  // namespace tickwell
