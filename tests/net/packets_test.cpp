#include <fmt/format.h>

#include "net/game_packets.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using namespace detail;

std::string from_hex(std::string digits) {
    std::erase(digits, ' ');
    std::string bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2)
        bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
    return bytes;
}

TEST(Packets, TimeFramesHaveTheDocumentedBytes) {
    const std::vector<std::pair<decltype(TimeMessage::content), std::string>> examples{
        {UpdateTime{default_start}, "0d000000 92000000 01 58566e88f1ffffff 00000000"},
        {UpdateTimeSettings{{1728, 1152, 5}, false}, "0a000000 91000000 c0060000 80040000 05 00"},
        {SetTimeDilation{2}, "04000000 1e000000 00000040"}};
    Replica replica;
    for (const auto& [message, digits] : examples) {
        ByteWriter out;
        write_time_frame(out, message);
        EXPECT_EQ(out.view(), from_hex(digits));
        replica.receive(from_hex(digits)).value();
    }
    replica.advance(1s);
    EXPECT_EQ(to_string(replica.time()), "0001-01-01T05:31:00Z");
}

TEST(Packets, RecordsHaveTheDocumentedBytes) {
    const std::vector<std::pair<Record, std::string>> examples{
        {{.value = 50}, "00 05 00 00004842 000000000000 ffffffff ffffffff"},
        {{.op = RecordOp::PutModifier, .modifier = Modifier{3}, .key = "NPC_Max"},
         "05 02 00 00000000 0100 00004040 ffffffff 00000000 07 4e50435f4d6178"},
        {{.op = RecordOp::Init,
          .flagged = true,
          .modifiers = {{{"a", {2, Calculation::Multiplicative, Bound::Min}}}},
          .key = "k"},
         "06 00 01 00000000 000000000000 00000000 09000000 01 0161 0001 00000040 016b"}};
    for (const auto& [record, digits] : examples) {
        ByteWriter out;
        write_record(out, record);
        EXPECT_EQ(out.view(), from_hex(digits));
        ByteReader in{out.view()};
        EXPECT_EQ(read_record(in), record);
        EXPECT_THAT(in.rest(), IsEmpty());
    }
}

TEST(Packets, EntityUpdatesNestTheirOffsets) {
    const std::string stats = from_hex("02000000 01 00 05 00 00004842 000000000000 ffffffff ffffffff");
    ByteWriter update, payload;
    write_entity_update(update, NetworkId{7}, 1, stats);
    write_entity_updates(payload, std::array{NetworkId{9}}, 1, update.view());
    EXPECT_EQ(payload.view(),
              from_hex("03 00000000 05000000 01 09000000 01 02 07000000 ffffffff 00000000 01 08 01") + stats);
    const EntityUpdates read = read_entity_updates(payload.view());
    EXPECT_THAT(read.removed, ElementsAre(NetworkId{9}));
    EXPECT_EQ(read.updates.at(0).stats.at(0).records.at(0).value, 50);
    for (std::size_t size = 0; size < payload.size(); ++size)
        EXPECT_THROW(read_entity_updates(payload.view().substr(0, size)), Malformed);
}

TEST(Packets, StoredFramesAreRealZstd) {
    for (const std::size_t size : {0, 5, 300'000}) {
        ByteWriter out;
        Compressor::store(out, std::string(size, 'x'));
        EXPECT_EQ(decompress(out.view()), std::string(size, 'x'));
    }
    EXPECT_THROW(decompress(from_hex("28b52ffd a0 ffffff7f 010000")), Malformed);
}

TEST(Packets, BadBytesFromEitherSideAreRefused) {
    for (const char* digits :
         {"ffffff7f a1000000", "04000000 1e000000 0000c07f", "0a000000 91000000 00000000 00000000 05 00",
          "08000000 00000100 63000000 01000000", "01000000 a1000000 00 04000000 05000100 00000000"})
        EXPECT_FALSE(Replica{}.receive(from_hex(digits))) << digits;
    World world{load({})};
    Tracker tracker{world};
    for (const char* digits :
         {"41000000 06000100", "00000000 a1000000", "0d000000 06000100 00000000 00000000 04 000080bf",
          "0d000000 06000100 01000000 00000000 02 000080bf", "0d000000 06000100 01000000 00000000 04 0000c07f"})
        EXPECT_FALSE(tracker.receive(tracker.add_viewer(world.spawn_player()), from_hex(digits))) << digits;
    EXPECT_THROW(tracker.remove_viewer(ViewerId{99}), UsageError);
    EXPECT_THROW(std::ignore = Replica{}.predict({stat::health, Operation::PutModifier}), UsageError);
}

}  // namespace
}  // namespace tickwell::test
