// What was written for release 1, and that later additions could have broken.

#include "support/packs.hpp"

namespace tickwell::test {
namespace {

TEST(Release1, ItsStructuredBindingsStillReferToTheMembers) {
    Cause cause{"asleep"};
    auto& [text, where] = cause;
    EXPECT_EQ(std::pair(&text, &where), std::pair(&cause.text, &cause.where));

    const Died death{};
    const auto& [entity] = death;
    EXPECT_EQ(&entity, &death.entity);

    ActionReached action{};
    auto& [npc, uuid, type, fields] = action;
    EXPECT_EQ(&fields, &action.fields);
}

TEST(Release1, ABrokenFileThatItDidNotReadDoesNotStopALoad) {
    const Assets assets = load({{"Causes/Fire", "{"}});
    EXPECT_THAT(assets.diagnostics(), ElementsAre(testing::Field(&Diagnostic::code, "syntax")));
}

}  // namespace
}  // namespace tickwell::test
