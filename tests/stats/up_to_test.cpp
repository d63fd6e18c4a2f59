#include "check/checking.hpp"
#include "support/play.hpp"

namespace tickwell::test {
namespace {

std::string breath_with(const std::string& rules) {
    return R"({"InitialValue":100,"Min":20,"Max":100,"Regenerating":[)" + rules + "]}";
}
const std::string second_wind = R"({"Interval":1,"Amount":15,"RegenType":"Additive","UpTo":0.5})";

TEST(UpTo, StopsAtItsShareOfEachEntitysOwnRange) {
    Play play{{{"Stats/Breath", breath_with(second_wind)}}};
    play("spawn a; spawn b; modifier put b Breath lungs add 40; stat set a Breath 20; stat set b Breath 20; wait 9s");
    play("expect a.Breath == 60; expect b.Breath == 80; stat set a Breath 75; wait 3s; expect a.Breath == 75");
    EXPECT_THAT(play("why a Breath"), HasSubstr("paused, since it only goes up to 60"));
    play("modifier put a Breath lungs add 40; wait 2s; expect a.Breath == 80");
}

TEST(UpTo, PausesItsCountdownAndNoOtherRules) {
    Play play{{{"Stats/Breath", breath_with(second_wind + R"(,{"Interval":1,"Amount":1,"RegenType":"Additive"})")}}};
    play("rate 10; spawn a; stat set a Breath 50; wait 1t; expect a.Breath == 61; wait 5t");
    // The first rule stood still with 0.9 s left, and the second ran on.
    play("stat set a Breath 20; wait 5t; expect a.Breath == 21; wait 4t; expect a.Breath == 21");
    play("wait 1t; expect a.Breath == 36");
}

TEST(UpTo, HoldsInACrowdAndThroughASave) {
    Play play{{{"Stats/Breath", breath_with(second_wind)}}};
    play("spawn crowd --count 3000; stat set crowd Breath 21; wait 45t; save a; wait 5s; load a; wait 5s");
    play("expect crowd1.Breath == 60; expect crowd3000.Breath == 60");
}

TEST(UpTo, IsCheckedAndSaidNotToBeTheGames) {
    const auto found = [](const std::string& rule) {
        return verdicts({pack_of({{"Stats/Breath", breath_with(rule)}})});
    };
    const auto own_key = testing::StartsWith(R"(warning game-spelling at "UpTo")");
    EXPECT_THAT(found(second_wind), ElementsAre(own_key));
    EXPECT_THAT(found("{'Interval':1,'Amount':1,'RegenType':'Additive','UpTo':50}"),
                ElementsAre(own_key, HasSubstr("from 0 to 1, and not 50")));
    EXPECT_THAT(found("{'Interval':1,'Amount':-1,'RegenType':'Additive','UpTo':0.5}"),
                ElementsAre(own_key, HasSubstr("ignored-value")));
}

}  // namespace
}  // namespace tickwell::test
