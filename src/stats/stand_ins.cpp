#include "stats/stand_ins.hpp"

#include <fmt/format.h>

#include "stats/read_conditions.hpp"

namespace tickwell::detail {
namespace {

/// Past this, further fields cannot be narrowed by. It keeps a huge list from making as many flags.
constexpr std::size_t most_narrowings = 32;

void add_narrowings(std::string_view type, std::string_view key, const Json& value, std::vector<std::string>& names) {
    if (names.size() == most_narrowings) return;
    if (value.is(Json::Type::Text)) names.push_back(fmt::format("{}[{}={}]", type, key, value.text));
    if (value.is(Json::Type::Number)) names.push_back(fmt::format("{}[{}={}]", type, key, value.number));
    if (value.is(Json::Type::Boolean)) names.push_back(fmt::format("{}[{}={}]", type, key, value.boolean));
    if (value.is(Json::Type::List))
        for (const Json* item : value.children) add_narrowings(type, key, *item, names);
}

/// Texts come first, since a name tells more than a number does.
std::vector<std::string> narrowings_of(const Json& type, const Json& fields) {
    constexpr std::array common_keys{"Inverse", "Once", "Enabled"};
    std::vector<std::string> names;
    for (const bool wants_text : {true, false})
        for (const Json* member : fields.children) {
            const bool is_common = std::ranges::count(common_keys, member->key) > 0 || member->key.starts_with('$');
            const bool is_text = member->is(Json::Type::Text) || member->is(Json::Type::List);
            if (member->key != type.key && !is_common && is_text == wants_text && !member->varies)
                add_narrowings(type.text, member->key, *member, names);
        }
    return names;
}

}  // namespace

bool starts_on(std::string_view stand_in) {
    const std::string name = fold(stand_in);
    return name == "caninteract" || name == "lineofsight" || name == "viewsector";
}

StandInUse add_stand_in(Loader& loader, const Json& type, const Json& fields) {
    MarkNames& marks = loader.catalogue<StatCatalogue>().marks;
    StandInUse use{type.text,
                   marks.intern(MarkKind::StandIn, type.text),
                   marks.intern(MarkKind::Answered, type.text),
                   starts_on(type.text),
                   narrowings_of(type, fields),
                   Assumed::Nothing};
    use.assumed = loader.assuming([&] {
        loader.assume({Assumption::Kind::StandIn, Assumption::Remedy::StandIn, type.text, type.span, "",
                       use.starts_on ? "it is taken to hold" : "it is taken not to hold"});
    });
    loader.data().stand_ins.intern(type.text);
    for (const std::string& name : use.narrowings) loader.data().narrowed_stand_ins.intern(name);
    return use;
}

Test to_test(Loader& loader, const StandInUse& use) {
    MarkNames& marks = loader.catalogue<StatCatalogue>().marks;
    Doubt doubt{use.assumed, {use.answered, use.flipped}, use.flag_name()};
    Test any_on{.kind = Test::Kind::Any, .parts = {marked(use.flipped, use.starts_on)}};
    Test test;
    for (const std::string& name : use.narrowings) {
        const Mark on = marks.intern(MarkKind::StandIn, name), off = marks.intern(MarkKind::StandIn, said_off(name));
        any_on.parts.push_back(marked(on));
        test.parts.push_back(marked(off, true));
        doubt.answers.insert(doubt.answers.end(), {on, off});
    }
    test.parts.push_back(any_on);
    if (use.narrowings.empty()) test = any_on.parts[0];
    test.doubts = {doubt};
    return test;
}

}  // namespace tickwell::detail
