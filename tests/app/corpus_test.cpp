#include "../fuzz/program_targets.hpp"
#include "support/packs.hpp"

namespace tickwell::test {
namespace {

TEST(FuzzCorpus, TheProgramsIsTakenAndWhatIsCutShortIsNot) {
    for (const char* name : {"greeting", "ledger"}) {
        const std::string text = read_file(in_project("fuzz/corpus/messages") / name);
        EXPECT_TRUE(fuzz::messages(text)) << name;
        EXPECT_FALSE(fuzz::messages(text.substr(0, text.size() - 5))) << name;
    }
}

}  // namespace
}  // namespace tickwell::test
