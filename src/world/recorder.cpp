#include "world/recorder.hpp"

#include "pack/gameplay_config.hpp"
#include "save/host_data.hpp"
#include "world/snapshot.hpp"

namespace tickwell {
namespace detail {
namespace {

template <class... Fields>
Bytes encode_fields(const Fields&... fields) {
    ByteWriter bytes;
    Saving{bytes, {}, false}(fields...);
    return std::move(bytes).take();
}

std::optional<Recorder>& running_recorder(World& world, const char* action) {
    StoreCore& core = StoreCore::of(world);
    core.require_between_ticks(action);
    if (core.is_recording && !core.call_log) throw UsageError("cannot start or stop recording inside another call");
    return core.storage.resources.obtain<std::optional<Recorder>>();
}

}  // namespace

Recorder::Recorder(StoreCore& core, const RecordOptions& options) : core_(core), options_(options) {
    out_.raw(recording_magic);
    out_.fixed(recording_format);
    write_packed(RecordKind::Packs, core.store.resource<Setup>().data().library->pack_up());
    write_checkpoint();
    write_hashes();
    resources_after_tick_ = encode_resources();

    core.is_recording = true;
    core.call_log = this;
    core.storage.touched = &just_touched_;
}

std::size_t Recorder::add_call(CallCode code, std::string_view arguments) {
    ++call_count_;
    calls_.fixed(code);
    calls_.text(arguments);
    calls_.fixed(CallEnd::Returned);
    return calls_.size() - 1;
}

void Recorder::run_after_host_data(const std::function<void()>& call) {
    const OffTheRecord unnoted{core_};
    add_fresh_components();
    if (core_.storage.resources_touched) add_changed_resources();
    // A hook or a restore may change one, and the host may then set it back.
    resources_after_tick_.clear();
    call();
}

void Recorder::record(CallCode code, std::string_view arguments, const std::function<void()>& perform) {
    run_after_host_data([&] {
        const std::size_t end = add_call(code, arguments);
        try {
            perform();
        } catch (const UsageError&) {
            calls_.patch(end, core_.is_locked(StoreCore::Lock::Entities) ? CallEnd::LockedOut : CallEnd::Threw);
            throw;
        } catch (...) {
            calls_.patch(end, CallEnd::Threw);
            throw;
        }
    });
}

void Recorder::add_components(std::vector<Slot>& slots) {
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    for (const Slot slot : slots)
        if (core_.entities.identity(slot).serial != 0)
            add_call(CallCode::HostComponents, encode_fields(slot, core_.module<HostData>().components_of(slot)));
}

void Recorder::add_fresh_components() {
    if (just_touched_.empty()) return;
    if (!std::as_const(core_.store).resource<HostCodecs>().components.empty()) {
        add_components(just_touched_);
        touched_.insert(touched_.end(), just_touched_.begin(), just_touched_.end());
    }
    just_touched_.clear();
}

Bytes Recorder::encode_resources() const {
    const HostData& host = core_.module<HostData>();
    return encode_fields(host.resources(), host.pending_events());
}

void Recorder::add_all_host_data() {
    just_touched_.insert(just_touched_.end(), touched_.begin(), touched_.end());
    add_fresh_components();
    touched_.clear();
    add_changed_resources();
}

void Recorder::add_changed_resources() {
    const auto& codecs = std::as_const(core_.store).resource<HostCodecs>();
    core_.storage.resources_touched = false;
    if (codecs.resources.empty() && codecs.events.empty()) return;
    Bytes resources = encode_resources();
    if (resources == resources_after_tick_) return;
    ByteWriter packed;
    compressor_.compress(packed, resources, written_resources_);
    add_call(CallCode::HostResources, packed.view());
    written_resources_ = std::move(resources);
}

void Recorder::record_tick(Duration length, const std::function<void()>& tick) {
    const OffTheRecord unnoted{core_};
    add_all_host_data();
    write_calls();
    std::exception_ptr thrown;
    try {
        tick();
    } catch (...) {
        thrown = std::current_exception();
    }
    write_record(RecordKind::Tick, encode_fields(length, thrown != nullptr));
    ++position_;

    resources_after_tick_ = encode_resources();
    if (position_ % options_.hash_every == 0) write_hashes();
    if (position_ % options_.checkpoint_every == 0) write_checkpoint();
    if (thrown) std::rethrow_exception(thrown);
}

void Recorder::record_reload(const Assets& fresh, const std::function<bool()>& reload) {
    run_after_host_data([&] {
        write_calls();
        if (reload()) write_packed(RecordKind::Packs, AssetData::of(fresh).library->pack_up());
    });
}

void Recorder::write_record(RecordKind kind, std::string_view payload) {
    out_.fixed(kind);
    out_.text(payload);
    out_.fixed(record_checksum(kind, payload));
}

void Recorder::write_packed(RecordKind kind, std::string_view payload) {
    ByteWriter packed;
    compressor_.compress(packed, payload);
    write_record(kind, packed.view());
}

void Recorder::write_calls() {
    if (call_count_ == 0) return;
    ByteWriter payload;
    payload.varint(std::exchange(call_count_, 0));
    compressor_.compress(payload, calls_.view());
    write_record(RecordKind::Calls, payload.view());
    calls_.clear();
}

void Recorder::write_hashes() {
    const auto [names, hashes] = hash_sections(core_);
    if (names != section_names_) write_record(RecordKind::Sections, encode_fields(section_names_ = names));
    ByteWriter payload;
    for (const std::uint32_t hash : hashes) payload.fixed(hash);
    write_record(RecordKind::Hashes, payload.view());
}

void Recorder::write_checkpoint() {
    write_packed(RecordKind::Checkpoint, write_world(core_));
    // A replay that starts here has not seen them.
    written_resources_.clear();
}

Bytes Recorder::take() {
    write_calls();
    return std::exchange(out_, {}).take();
}

Bytes Recorder::finish() {
    core_.is_recording = false;
    core_.call_log = nullptr;
    core_.storage.touched = nullptr;
    add_all_host_data();
    write_calls();
    write_hashes();
    return take();
}

}  // namespace detail

void World::start_recording(const RecordOptions& options) {
    std::optional<detail::Recorder>& recorder = detail::running_recorder(*this, "start recording");
    if (recorder) throw UsageError("this world is recording already");
    if (options.hash_every == 0 || options.checkpoint_every == 0)
        throw UsageError("hashes and checkpoints are 1 or more ticks apart");
    recorder.emplace(detail::StoreCore::of(*this), options);
}

Bytes World::take_recording() {
    std::optional<detail::Recorder>& recorder = detail::running_recorder(*this, "take a recording");
    if (!recorder) throw UsageError("this world is not recording");
    return recorder->take();
}

Bytes World::stop_recording() {
    std::optional<detail::Recorder>& recorder = detail::running_recorder(*this, "stop recording");
    if (!recorder) throw UsageError("this world is not recording");
    Bytes rest = recorder->finish();
    recorder.reset();
    return rest;
}

}  // namespace tickwell
