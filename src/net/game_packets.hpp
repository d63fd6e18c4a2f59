// The game's own layouts, as of its protocol 2. Every reader throws Malformed.
#pragma once

#include <tickwell/network.hpp>

#include "net/frames.hpp"

namespace tickwell::detail {

void write_time_frame(ByteWriter& out, const decltype(TimeMessage::content)& message);
UpdateTime read_update_time(ByteReader& in);
UpdateTimeSettings read_time_settings(ByteReader& in);
SetTimeDilation read_dilation(ByteReader& in);

enum class RecordOp : std::uint8_t { Init, Remove, PutModifier, RemoveModifier, Add, Set, Minimize, Maximize, Reset };

constexpr RecordOp to_record_op(Operation operation) { return static_cast<RecordOp>(static_cast<int>(operation) + 2); }
constexpr Operation to_operation(RecordOp op) { return static_cast<Operation>(static_cast<int>(op) - 2); }

struct Record {
    RecordOp op = RecordOp::Set;
    bool flagged = false;
    float value = 0;
    std::optional<Modifier> modifier{};
    std::optional<std::vector<KeyedModifier>> modifiers{};
    std::optional<std::string> key{};

    friend bool operator==(const Record&, const Record&) = default;
};

/// The wire has no custom modifiers. Their effect comes as given bounds.
inline Modifier on_the_wire(const Modifier& modifier) {
    return modifier.custom.empty() ? modifier : Modifier{.target = modifier.target};
}

void write_record(ByteWriter& out, const Record& record);
Record read_record(ByteReader& in);

struct StatRecords {
    StatId stat{};
    std::vector<Record> records{};
};

struct EntityUpdate {
    NetworkId id{};
    bool loses_stats = false;
    std::vector<StatRecords> stats{};
};

struct EntityUpdates {
    std::vector<NetworkId> removed{};
    std::vector<EntityUpdate> updates{};
};

/// An entity update with one component, its stats. `stats` has, for each, its index, a count and that many records.
void write_entity_update(ByteWriter& out, NetworkId id, std::size_t stat_count, std::string_view stats);
/// The payload before compression. `updates` are entity updates, one after another.
void write_entity_updates(ByteWriter& out, std::span<const NetworkId> removed, std::size_t update_count,
                          std::string_view updates);
EntityUpdates read_entity_updates(std::string_view payload);

}  // namespace tickwell::detail
