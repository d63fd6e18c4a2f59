// Everything that Tickwell parses itself. Each target returns whether its input was taken, and must never crash.
#pragma once

#include "commands/session.hpp"
#include "core/numbers.hpp"
#include "desk/request.hpp"
#include "findings/baseline.hpp"
#include "net/game_packets.hpp"
#include "npc/expression.hpp"
#include "npc/game_span.hpp"
#include "support/mayhem.hpp"
#include "support/memory_host.hpp"
#include "world/loading.hpp"
#include "world/recording_format.hpp"

namespace tickwell::fuzz {

inline void press_every_button(World& world, Entity player, Entity target) {
    for (std::size_t index = 0; index < button_names.size(); ++index) {
        const auto button = static_cast<Button>(index);
        std::ignore = world.combat(player).press(button, {{target}, std::chrono::milliseconds{400 * index}});
        world.tick(std::chrono::milliseconds{250});
        std::ignore = explain_press(world, player, button);
    }
    std::ignore = world.combat(player).attack(Button::Primary, {{target}});
}

/// Returns whether it had an interaction to use.
inline bool put_to_use(World& world) {
    const Entity player = world.spawn_player();
    const Result<Entity> npc = world.spawn_npc("A");
    if (npc) std::ignore = explain_npc(world, *npc);
    for (const GearSlot slot : {GearSlot::Chest, GearSlot::Weapon}) std::ignore = world.gear(player).equip(slot, "A");
    std::ignore = world.effects(player).apply("A");
    const bool used = world.effects(player).use("A").has_value();
    if (world.edition() == 2) press_every_button(world, player, world.spawn_player());
    for (const int milliseconds : {30, 1500, 30, 30, 9000}) world.tick(std::chrono::milliseconds{milliseconds});
    if (const auto stat = world.assets().find_stat("A")) std::ignore = explain_stat(world, player, *stat);

    const std::uint64_t hash = world.hash();
    world.restore(world.snapshot()).value();
    if (world.hash() != hash) throw std::logic_error{"a restored world differs"};
    return used;
}

/// One text as every kind of asset, each called `A`, and then put to use in both editions.
inline bool assets(std::string_view text) {
    std::vector<detail::RawFile> files;
    files.reserve(detail::asset_kinds.size());
    for (const detail::KindInfo& kind : detail::asset_kinds)
        files.push_back({kind.kind, "A", std::string{kind.folder}, std::string{text}});
    const auto library = std::make_shared<detail::Library>();
    if (!library->add_pack(std::move(files), false)) return false;
    const Assets built{detail::build_assets(library, std::make_shared<const Registry>())};
    const Result<ItemExplanation> item = explain_item(built, "A");
    World instant{built}, timed{built, {.edition = 2, .traces = true}};
    put_to_use(timed);
    return put_to_use(instant) || (item && !item->buttons.empty());
}

inline bool expressions(std::string_view text) try {
    if (detail::parse_game_span(text)) return true;
    std::uint64_t draws = 0;
    const auto parameter = [](std::string_view /*name*/) { return std::make_shared<const detail::Expression>(); };
    std::ignore = detail::parse_expression(text, {parameter, draws})->evaluate(1);
    return true;
} catch (const detail::ExpressionError&) {
    return false;
}

/// As the server's admin, who can name no file, with a tick after each line.
inline bool scenarios(std::string_view text) try {
    test::MemoryHost host;
    workbench::Session session{
        host,
        {.packs = {test::in_project("packs/farm"), test::in_project("packs/arcana"), test::in_project("packs/arena")},
         .options = {.edition = 2}}};
    session.world();
    session.remote = true;
    for (const workbench::Words& command : workbench::split_script("fuzz", text)) {
        const auto count =
            std::ranges::find_if(command, [](const workbench::Word& word) { return word.is("--count"); });
        if (command.end() - count > 1 && count[1].text.size() > 2) return false;
        session.execute(command);
        session.step();
    }
    return true;
} catch (const workbench::Refusal&) {
    return false;
}

inline void look_at_everything(const Replica& replica) {
    for (const ReplicatedEntity& entity : replica.entities()) {
        for (const StatType& type : replica.stat_types()) std::ignore = replica.stat(entity.id, type.index);
        std::ignore = std::tuple{replica.effects(entity.id), replica.gear(entity.id), replica.cooldowns(entity.id)};
    }
}

/// As a server's frames, as the inside of EntityUpdates, and as a client's frames.
inline bool packets(std::string_view bytes) {
    static const Assets arena = load_assets({test::in_project("packs/arena")}).value();
    World world{arena, {.edition = 2}};
    Tracker tracker{world};
    const Entity player = world.spawn_player();
    for (const std::string& item : arena.ids(AssetKind::Item))
        std::ignore = world.gear(player).equip(GearSlot::Weapon, item);
    const ViewerId viewer = tracker.add_viewer(player, {.may_press = true});
    world.tick();
    const Bytes greeting = tracker.take(viewer);
    detail::ByteWriter wrapped;
    write_frame(wrapped, detail::PacketId::EntityUpdates, [&] { detail::Compressor::store(wrapped, bytes); });
    write_frame(wrapped, detail::PacketId::TickEnd, [&] { wrapped.fixed(0); });
    bool taken = tracker.receive(viewer, bytes).has_value();
    for (const std::string_view stream : {bytes, wrapped.view()}) {
        Replica replica{arena};
        replica.receive(greeting).value();
        std::ignore = replica.press({Button::Primary});
        taken = replica.receive(stream).has_value() || taken;
        replica.advance(std::chrono::hours{1});
        look_at_everything(replica);
    }
    world.tick();
    return taken;
}

/// With its length and checksum made right, so that the sections are reached.
inline bool snapshots(std::string_view bytes) {
    static const Assets packs =
        load_assets({test::in_project("tests/fixtures/format-1"), test::in_project("tests/fixtures/format-2"),
                     test::in_project("tests/fixtures/release-2")},
                    test::mayhem_types())
            .value();
    if (bytes.size() < 29) return false;
    detail::ByteWriter sealed;
    sealed.raw(bytes.substr(0, bytes.size() - 8));
    sealed.patch<std::uint64_t>(12, bytes.size());
    sealed.fixed(detail::hash_bytes(sealed.view()));
    World world{packs};
    if (!world.restore(sealed.view()) && !world.restore_party(sealed.view(), UuidPolicy::Fresh)) return false;
    if (world.clock().now() < max_duration / 2) test::run_ticks(world, 3);
    return inspect_save(world.snapshot()).value().format > 0;
}

/// As the calls before a tick in a recording that is otherwise sound, and as a whole recording.
inline bool recordings(std::string_view bytes) {
    static const Assets arena = load_assets({test::in_project("packs/arena")}).value();
    World world{arena, {.edition = 2}};
    world.spawn_player();
    world.spawn_player();
    world.start_recording();
    detail::ByteWriter spliced, calls;
    spliced.raw(world.take_recording());
    calls.varint(1);
    detail::Compressor::store(calls, bytes);
    spliced.fixed(detail::RecordKind::Calls);
    spliced.text(calls.view());
    spliced.fixed(detail::record_checksum(detail::RecordKind::Calls, calls.view()));
    world.tick();
    spliced.raw(world.stop_recording());

    const auto plays = [&](std::string_view recording) {
        Result<Replay> replay = Replay::open(Bytes{recording});
        return replay && replay->assets() && replay->start(world) && replay->seek(replay->contents().ticks);
    };
    return plays(spliced.view()) || plays(bytes);
}

template <class Parse>
bool is_not_refused(const Parse& parse) try {
    parse();
    return true;
} catch (const workbench::Refusal&) {
    return false;
}

/// As what `check` reads beside assets, which is a manifest, a names file and a baseline, and as a request of the page.
inline bool texts(std::string_view text) {
    const Pack mod =
        Pack::from_memory("mod", {{"manifest.json", std::string{text}}, {"Server/Item/Items/A.json", "{}"}});
    const bool is_manifest = check_report({mod}).value().unchecked.empty();
    const bool is_names_file = check_report({}, {.names = {{"names", std::string{text}}}}).has_value();
    const bool is_baseline = is_not_refused([&] { workbench::Baseline::parse({"mod"}, "baseline", text); });
    const bool is_request = is_not_refused([&] { workbench::Request{text}; });
    return is_manifest || is_names_file || is_baseline || is_request;
}

inline std::map<std::string, bool (*)(std::string_view)> targets() {
    return {{"assets", assets},       {"expressions", expressions}, {"scenarios", scenarios}, {"packets", packets},
            {"snapshots", snapshots}, {"recordings", recordings},   {"texts", texts}};
}

}  // namespace tickwell::fuzz
