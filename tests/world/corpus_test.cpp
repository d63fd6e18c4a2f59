#include "../fuzz/targets.hpp"

namespace tickwell::test {
namespace {

TEST(FuzzCorpus, IsTakenUnlessItsNameSaysRefused) {
    for (const auto& [name, target] : fuzz::targets()) {
        int files = 0;
        for (const auto& file : std::filesystem::directory_iterator{in_project("fuzz/corpus/" + name)}) {
            EXPECT_EQ(target(read_file(file.path())), !file.path().filename().string().starts_with("refused"))
                << file.path();
            ++files;
        }
        EXPECT_GT(files, 0) << name;
    }
}

}  // namespace
}  // namespace tickwell::test
