#pragma once

#include "net/frames.hpp"
#include "world/recording_format.hpp"

namespace tickwell::detail {

/// Writes a world's recording. It is a resource while there is one.
///
/// The host also changes its components and resources through references, which are no calls. So a slot whose
/// components it has asked for has them written before the next call, and again before the next tick. Resources and
/// pending events are compared with what a replay will have: before each tick, and before a call if it has asked for a
/// resource.
class Recorder final : public CallLog {
public:
    Recorder(StoreCore& core, const RecordOptions& options);

    using CallLog::record;
    void record(CallCode code, std::string_view arguments, const std::function<void()>& perform) override;
    void record_tick(Duration length, const std::function<void()>& tick);
    /// `reload` returns whether it has taken the assets.
    void record_reload(const Assets& fresh, const std::function<bool()>& reload);

    Bytes take();
    Bytes finish();

private:
    /// Returns where its CallEnd stands.
    std::size_t add_call(CallCode code, std::string_view arguments);
    void add_components(std::vector<Slot>& slots);
    void add_fresh_components();
    void add_changed_resources();
    /// Notes what the host has written since the last call, and runs this one off the record.
    void run_after_host_data(const std::function<void()>& call);
    void add_all_host_data();
    [[nodiscard]] Bytes encode_resources() const;

    void write_record(RecordKind kind, std::string_view payload);
    void write_packed(RecordKind kind, std::string_view payload);
    void write_calls();
    void write_hashes();
    void write_checkpoint();

    StoreCore& core_;
    RecordOptions options_;
    std::uint64_t position_ = 0;
    ByteWriter out_, calls_;
    std::size_t call_count_ = 0;
    Compressor compressor_;
    std::vector<std::string> section_names_;
    /// Since the last call, and since the last tick.
    std::vector<Slot> just_touched_, touched_;
    /// As the last tick left them, until a call is made; and as they were last written.
    Bytes resources_after_tick_, written_resources_;
};

/// Null unless the present call is one to be recorded.
inline Recorder* recorder_of(const StoreCore& core) { return static_cast<Recorder*>(core.call_log); }

}  // namespace tickwell::detail
