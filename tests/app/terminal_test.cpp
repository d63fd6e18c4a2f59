#include "system/terminal.hpp"

#include "support/packs.hpp"

namespace tickwell::test {
namespace {

TEST(Terminal, GetsTheLineACaretAndTheFix) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file{std::tmpfile(), &std::fclose};
    app::Terminal{file.get(), true, false}.write(
        {Severity::Warning, "code", "text", {"f", 3, 5}, "\t世 ", "Mxa", ": 1", "Max"});
    std::string text(200, '\0');
    ASSERT_EQ(std::fseek(file.get(), 0, SEEK_SET), 0);
    text.resize(std::fread(text.data(), 1, text.size(), file.get()));
    EXPECT_EQ(text, "f:3:5: warning: text [code]\n    3 |  世 Mxa: 1\n      |     ^~~\n      |     Max\n");
}

}  // namespace
}  // namespace tickwell::test
