#include "stats/read_conditions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <limits>

#include "stats/stand_ins.hpp"

namespace tickwell::detail {
namespace {

Test recent(Stamp stamp, std::optional<Duration> delay, bool inverse) {
    return {.kind = Test::Kind::Recent, .inverse = inverse, .stamp = stamp, .delay = delay};
}

Test any_marked(Loader& loader, MarkKind kind, const std::vector<const Json*>& ids) {
    Test test = never();
    for (const Json* id : ids)
        test.parts.push_back(marked(loader.catalogue<StatCatalogue>().marks.intern(kind, id->text)));
    return test;
}

Test read_game_mode(Fields& fields) {
    const GameMode mode =
        fields.choice({"GameMode", "The player's mode."}, GameMode::Adventure, {"Adventure", "Creative"});
    return {.parts = {marked(Mark::Player), marked(Mark::Creative, mode == GameMode::Adventure)}};
}

Test read_player(Fields& fields) {
    const Test in_mode = read_game_mode(fields);
    return fields.has("GameMode") ? in_mode : Test{};
}

Test read_charging(Fields& fields) {
    const Duration delay = fields.seconds({"Delay", "Seconds for which it still holds after charging stops."});
    // This one includes its last moment.
    return {.kind = Test::Kind::Any,
            .parts = {marked(Mark::Charging), recent(Stamp::ChargeEnd, delay + Duration{1}, false)}};
}

Test read_wielding(Fields& fields) {
    std::vector<const Json*> items =
        fields.texts({"Items", "Holds while one of these is in a hand. Without items: while guarding."});
    if (const Json* item = fields.value({"Item", "The same, for one item."}, Json::Type::Text)) items.push_back(item);
    for (const Json* item : items) fields.loader().refer(AssetKind::Item, *item);
    return items.empty() ? marked(Mark::Guarding) : any_marked(fields.loader(), MarkKind::Holding, items);
}

Test read_no_damage_taken(Fields& fields) {
    const Duration synonym = fields.seconds({"DelaySeconds", "The same as Delay."});
    const Key delay{"Delay", "seconds since the last damage", !fields.describing() && !fields.has("DelaySeconds")};
    return recent(Stamp::Damage, fields.seconds(delay, synonym), true);
}

Test read_out_of_combat(Fields& fields) {
    const Duration delay = fields.seconds({"DelaySeconds", "Seconds since the last fight. Without it, the config's."});
    return recent(Stamp::Combat, fields.has("DelaySeconds") ? std::optional{delay} : std::nullopt, true);
}

Test read_environment(Fields& fields) {
    return any_marked(fields.loader(), MarkKind::Environment, fields.texts({"Environments", "Holds in any of these."}));
}

Test read_stat_comparison(Fields& fields) {
    enum class Comparison : std::uint8_t { Gte, Gt, Lte, Lt, Equal };
    const Json* name = fields.value(required("Stat", "the stat to compare"), Json::Type::Text);
    const float amount = fields.number({"Amount", "What its value is compared with."});
    const Comparison comparison =
        fields.choice({"Comparison", "How the value compares. Gte by default."}, Comparison::Gte,
                      {"Gte", "Gt", "Lte", "Lt", "Equal"}, {">=", ">", "<=", "<", "="});
    const auto stat =
        name ? refer_to_stat(fields.loader(), name->text, name->span, "this comparison is false") : std::nullopt;
    if (!stat) return never();
    constexpr float infinity = std::numeric_limits<float>::infinity();
    Test test{.kind = Test::Kind::InRange, .stat = *stat, .lowest = amount, .highest = amount};
    if (comparison == Comparison::Gte || comparison == Comparison::Gt) test.highest = infinity;
    if (comparison == Comparison::Lte || comparison == Comparison::Lt) test.lowest = -infinity;
    if (comparison == Comparison::Gt) test.lowest = std::nextafter(amount, infinity);
    if (comparison == Comparison::Lt) test.highest = std::nextafter(amount, -infinity);
    return test;
}

Test read_logic(Fields& fields) {
    Test test = read_conditions(fields, {"Conditions", "The conditions to combine."});
    test.kind = fields.choice({"Operator", "And by default."}, Test::Kind::All, {"And", "Or"});
    return test;
}

Test stand_in_condition(Fields& fields, const Json& type) {
    std::vector<std::string> known;
    for (const auto& [name, read] : fields.loader().scratch<ConditionTypes>()) known.push_back(name);
    const std::string nearest = nearest_name(type.text, known);
    fields.loader().warn(
        type.span, "stand-in",
        fmt::format("nobody registered the condition {}, so it is a flag of that name, off until set{}",
                    quote(type.text), did_you_mean(nearest)),
        nearest.empty() ? "" : json_string(nearest));
    fields.leave_open();
    return to_test(fields.loader(), add_stand_in(fields.loader(), type, fields.json()));
}

Test read_condition(Fields& fields) {
    const ConditionTypes& types = fields.loader().scratch<ConditionTypes>();
    const bool inverse = fields.boolean({"Inverse", "Turns the result round."});
    if (fields.describing()) {
        std::vector<Shape> names;
        for (const auto& [name, read] : types) {
            names.emplace_back(std::string_view{name});
            fields.describe_case("Id", name, read);
        }
        fields.raw(required("Id", "The type of condition."),
                   Shape::object({{"type", "string"}, {"examples", Shape::list(names)}}));
        return {};
    }
    fields.ignore({"Type"});
    const bool spelt_as_type = !fields.has("Id") && fields.has("Type");
    const Json* type = fields.value(required(spelt_as_type ? "Type" : "Id", "the type of condition"), Json::Type::Text);
    if (!type) {
        fields.leave_open();
        return never();
    }
    if (spelt_as_type) fields.loader().warn_of_spelling(type->key_span(), R"("Id")");
    auto known = types.find(type->text);
    if (known == types.end()) {
        known = std::ranges::find_if(types, [&](const auto& entry) { return same_id(entry.first, type->text); });
        if (known != types.end()) fields.loader().warn_of_spelling(type->span, json_string(known->first));
    }
    Test test;
    const Assumed assumed = fields.loader().assuming(
        [&] { test = known == types.end() ? stand_in_condition(fields, *type) : known->second(fields); });
    if (assumed != Assumed::Nothing) test.doubts.push_back({assumed});
    test.inverse = test.inverse != inverse;
    test.source = &fields.json();
    return test;
}

}  // namespace

void add_condition_types(Loader& loader) {
    auto& types = loader.scratch<ConditionTypes>();
    loader.scratch<StatIndices>().ids = &loader.catalogue<StatCatalogue>().ids;
    const auto fixed = [](Test test) { return [test = std::move(test)](Fields&) { return test; }; };
    types.insert({
        {"Alive", fixed(marked(Mark::Dead, true))},
        {"Sprinting", fixed(marked(Mark::Sprinting))},
        {"Gliding", fixed(marked(Mark::Gliding))},
        {"Suffocating", fixed(marked(Mark::Suffocating))},
        {"RegenHealth", fixed({})},
        {"IsPlayer", fixed(marked(Mark::Player))},
        {"Charging", read_charging},
        {"Wielding", read_wielding},
        {"NoDamageTaken", read_no_damage_taken},
        {"OutOfCombat", read_out_of_combat},
        {"Environment", read_environment},
        {"Stat", read_stat_comparison},
        {"LogicCondition", read_logic},
        {"Player", read_player},
        {"CheckPlayerGameMode", read_game_mode},
    });
    for (const auto& [name, factory] : loader.registry().conditions)
        types[name] = [&factory = factory](Fields& fields) {
            if (fields.describing()) return Test{};
            return Test{.kind = Test::Kind::Host, .host = fields.build(factory, fields.json())};
        };
}

Test read_conditions(Fields& owner, const Key& key) {
    Test all;
    const Fields::Read read = [&](Fields& fields) { all.parts.push_back(read_condition(fields)); };
    for (const Json* item : owner.list(key, owner.define("condition", Keys::Closed, read)))
        owner.nested(*item, Keys::Closed, read);
    for (const Test& part : all.parts) all.doubts.insert(all.doubts.end(), part.doubts.begin(), part.doubts.end());
    return all;
}

std::optional<StatId> refer_to_stat(Loader& loader, std::string_view name, const Span& where, std::string_view effect) {
    if (!loader.refer(AssetKind::Stat, name, where, effect)) return std::nullopt;
    return StatId{loader.catalogue<StatCatalogue>().ids.intern(name)};
}

}  // namespace tickwell::detail
