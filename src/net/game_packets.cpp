#include "net/game_packets.hpp"

#include "time/game_time.hpp"

namespace tickwell::detail {
namespace {

constexpr std::int32_t absent = -1;
constexpr std::uint8_t stats_component = 8;
constexpr std::size_t record_size = 21;

void write_modifier(ByteWriter& out, const Modifier& modifier) {
    out.fixed(modifier.target);
    out.fixed(modifier.calculation);
    out.fixed(modifier.amount);
}

Modifier read_modifier(ByteReader& in) {
    const auto target = in.fixed<Bound>();
    const auto calculation = in.fixed<Calculation>();
    require_sound(target <= Bound::Max && calculation <= Calculation::Multiplicative, "a modifier is of no known kind");
    return {in.fixed<float>(), calculation, target};
}

/// The two offsets that end a fixed part, and the fields that they lead to.
template <class First, class Second>
void write_variable(ByteWriter& out, bool has_first, const First& first, bool has_second, const Second& second) {
    out.fixed(has_first ? 0 : absent);
    out.fixed(absent);
    const std::size_t start = out.size();
    if (has_first) first();
    if (!has_second) return;
    out.patch(start - sizeof absent, static_cast<std::int32_t>(out.size() - start));
    second();
}

/// Leaves `in` behind whichever field ends last.
template <class First, class Second>
void read_variable(ByteReader& in, bool has_first, const First& first, bool has_second, const Second& second) {
    const auto first_offset = in.fixed<std::uint32_t>(), second_offset = in.fixed<std::uint32_t>();
    const ByteReader start = in;
    const auto read_at = [&](std::uint32_t offset, const auto& read) {
        ByteReader field = start;
        field.raw(offset);
        read(field);
        if (field.rest().size() < in.rest().size()) in = field;
    };
    if (has_first) read_at(first_offset, first);
    if (has_second) read_at(second_offset, second);
}

void read_stat_component(ByteReader& in, EntityUpdate& update) {
    require_sound(in.varint() == stats_component, "an entity update has a component other than stats");
    for (std::size_t stats = in.count(5); stats > 0; --stats) {
        std::vector<Record>& records = update.stats.emplace_back(StatRecords{in.fixed<StatId>()}).records;
        for (std::size_t count = in.count(record_size); count > 0; --count) records.push_back(read_record(in));
    }
}

EntityUpdate read_entity_update(ByteReader& in) {
    const auto flags = in.fixed<std::uint8_t>();
    EntityUpdate update{in.fixed<NetworkId>()};
    read_variable(
        in, (flags & 1U) != 0,
        [&](ByteReader& field) { update.loses_stats = field.text().find(stats_component) != std::string_view::npos; },
        (flags & 2U) != 0,
        [&](ByteReader& field) {
            for (std::size_t count = field.count(); count > 0; --count) read_stat_component(field, update);
        });
    return update;
}

}  // namespace

void write_time_frame(ByteWriter& out, const decltype(TimeMessage::content)& message) {
    if (const auto* update = std::get_if<UpdateTime>(&message))
        write_frame(out, PacketId::UpdateTime, [&] {
            out.fixed(std::uint8_t{1});
            out.fixed(update->time.seconds);
            out.fixed(update->time.nanoseconds);
        });
    if (const auto* update = std::get_if<UpdateTimeSettings>(&message))
        write_frame(out, PacketId::UpdateTimeSettings, [&] {
            out.fixed(update->settings.day_seconds);
            out.fixed(update->settings.night_seconds);
            out.fixed(static_cast<std::int8_t>(update->settings.moon_phases));
            out.fixed(update->paused);
        });
    if (const auto* update = std::get_if<SetTimeDilation>(&message))
        write_frame(out, PacketId::SetTimeDilation, [&] { out.fixed(static_cast<float>(update->dilation)); });
}

UpdateTime read_update_time(ByteReader& in) {
    require_sound(in.fixed<std::uint8_t>() == 1, "UpdateTime has no time");
    const Instant time{in.fixed<std::int64_t>(), in.fixed<std::int32_t>()};
    require_sound(validate(time).has_value(), "a time is out of range");
    return {time};
}

UpdateTimeSettings read_time_settings(ByteReader& in) {
    const TimeSettings settings{in.fixed<std::int32_t>(), in.fixed<std::int32_t>(), in.fixed<std::uint8_t>()};
    require_sound(validate(settings).has_value(), "the time settings are out of range");
    return {settings, in.fixed<std::uint8_t>() != 0};
}

SetTimeDilation read_dilation(ByteReader& in) {
    const auto dilation = in.fixed<float>();
    require_sound(dilation >= 0.01F && dilation <= 4, "a dilation is out of range");
    return {dilation};
}

void write_record(ByteWriter& out, const Record& record) {
    out.fixed(
        static_cast<std::uint8_t>((record.modifier ? 1U : 0U) | (record.modifiers ? 2U : 0U) | (record.key ? 4U : 0U)));
    out.fixed(record.op);
    out.fixed(record.flagged);
    out.fixed(record.value);
    if (record.modifier)
        write_modifier(out, *record.modifier);
    else
        out.raw({"\0\0\0\0\0\0", 6});
    const auto write_map = [&] {
        if (!record.modifiers) return;
        out.varint(record.modifiers->size());
        for (const auto& [key, modifier] : *record.modifiers) {
            out.text(key);
            write_modifier(out, modifier);
        }
    };
    write_variable(out, record.modifiers.has_value(), write_map, record.key.has_value(),
                   [&] { out.text(record.key.value_or("")); });
}

Record read_record(ByteReader& in) {
    const auto flags = in.fixed<std::uint8_t>();
    Record record{in.fixed<RecordOp>(), in.fixed<std::uint8_t>() != 0, in.fixed<float>()};
    require_sound(record.op <= RecordOp::Reset, "a record has no known operation");
    if (const Modifier modifier = read_modifier(in); (flags & 1U) != 0) record.modifier = modifier;
    const auto read_map = [&](ByteReader& field) {
        std::vector<KeyedModifier>& modifiers = record.modifiers.emplace();
        for (std::size_t count = field.count(7); count > 0; --count)
            modifiers.push_back({std::string{field.text()}, read_modifier(field)});
    };
    read_variable(in, (flags & 2U) != 0, read_map, (flags & 4U) != 0,
                  [&](ByteReader& field) { record.key = field.text(); });
    return record;
}

void write_entity_update(ByteWriter& out, NetworkId id, std::size_t stat_count, std::string_view stats) {
    out.fixed(std::uint8_t{2});
    out.fixed(id);
    write_variable(
        out, false, [] {}, true,
        [&] {
            out.varint(1);
            out.varint(stats_component);
            out.varint(stat_count);
            out.raw(stats);
        });
}

void write_entity_updates(ByteWriter& out, std::span<const NetworkId> removed, std::size_t update_count,
                          std::string_view updates) {
    out.fixed(static_cast<std::uint8_t>((removed.empty() ? 0U : 1U) | (update_count == 0 ? 0U : 2U)));
    const auto write_removed = [&] {
        out.varint(removed.size());
        for (const NetworkId id : removed) out.fixed(id);
    };
    write_variable(out, !removed.empty(), write_removed, update_count > 0, [&] {
        out.varint(update_count);
        out.raw(updates);
    });
}

EntityUpdates read_entity_updates(std::string_view payload) {
    EntityUpdates packet;
    ByteReader in{payload};
    const auto flags = in.fixed<std::uint8_t>();
    const auto read_removed = [&](ByteReader& field) {
        for (std::size_t count = field.count(4); count > 0; --count) packet.removed.push_back(field.fixed<NetworkId>());
    };
    read_variable(in, (flags & 1U) != 0, read_removed, (flags & 2U) != 0, [&](ByteReader& field) {
        for (std::size_t count = field.count(13); count > 0; --count)
            packet.updates.push_back(read_entity_update(field));
    });
    in.finish();
    return packet;
}

}  // namespace tickwell::detail
