#include "ecs/store_core.hpp"
#include "save/section.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

using Presence = detail::SectionEntry::Presence;

/// A module of some later release, whose state is one number.
template <Presence presence>
struct Weather final : detail::Module, detail::Section {
    explicit Weather(detail::StoreCore& /*core*/) {}

    void add_sections(std::vector<detail::SectionEntry>& sections) override {
        sections.push_back({presence == Presence::Hint ? "~weather" : "weather", this, presence});
    }
    void save(detail::Saving& out) const override {
        if (rain != 0) out(rain);
    }
    void check(detail::Loading& in) const override { in.read<int>(); }
    void restore(detail::Loading& in, detail::Restoring& /*restoring*/) override { in(rain); }

    int rain = 0;
};

template <Presence presence>
struct LaterWorld : World {
    LaterWorld() : World(load_assets().value()) { detail::StoreCore::of(*this).template install<Weather<presence>>(); }
    int& rain() { return detail::StoreCore::of(*this).template module<Weather<presence>>().rain; }
};

TEST(Sections, AnEmptyOneChangesNeitherBytesNorHash) {
    const World plain{load_assets().value()};
    LaterWorld<Presence::Optional> later;
    EXPECT_EQ(later.snapshot(), plain.snapshot());
    EXPECT_EQ(later.hash(), plain.hash());
    later.rain() = 3;
    EXPECT_NE(later.hash(), plain.hash());
    later.restore(plain.snapshot()).value();
    EXPECT_EQ(later.rain(), 0);
}

TEST(Sections, OneInUseIsRestoredOrElseRefusedByName) {
    LaterWorld<Presence::Optional> later, other;
    later.rain() = 3;
    const Bytes bytes = later.snapshot();
    EXPECT_EQ(bytes[8], 2) << "format 1's readers would skip the section";
    other.restore(bytes).value();
    EXPECT_EQ(other.rain(), 3);

    World plain{load_assets().value()};
    const Entity kept = plain.spawn_player();
    const auto refused = plain.restore(bytes);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, HasSubstr("the section `weather`"));
    EXPECT_TRUE(plain.contains(kept));
}

TEST(Sections, AHintIsNotHashedAndMayBeSkipped) {
    World plain{load_assets().value()};
    LaterWorld<Presence::Hint> later, other;
    later.rain() = 3;
    EXPECT_EQ(later.hash(), plain.hash());
    EXPECT_EQ(inspect_save(later.snapshot()).value().format, 1U);
    EXPECT_THAT(plain.restore(later.snapshot()).value(), IsEmpty());
    other.restore(later.snapshot()).value();
    EXPECT_EQ(other.rain(), 3);
}

}  // namespace
}  // namespace tickwell::test
