#include "storage/save_file.hpp"

#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "files/disk.hpp"
#include "support/play.hpp"

namespace tickwell::test {
namespace {

void run_sql(const std::string& path, const char* sql) {
    sqlite3* database = nullptr;
    sqlite3_open(path.c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
}

std::string newest(const std::string& path) {
    std::string bytes;
    app::SaveFile{path}.read({}, [&](const app::Checkpoint& checkpoint) {
        bytes = checkpoint.snapshot;
        return Result<>{};
    });
    return bytes;
}

class SaveFileTest : public testing::Test {
protected:
    app::Disk disk;
    Play play{{}, &disk};
    std::string path = play.pack / "world.save", save = "save \"" + path + '"', load_it = "load \"" + path + '"';
};

TEST_F(SaveFileTest, KeepsTheLastFewCheckpointsWithTheirNames) {
    play("spawn pig --count 2; stat minimize pig2 Oxygen; stat set pig1 Stamina -1; every 1t " + save + "; wait 5t");
    EXPECT_THAT(app::SaveFile{path}.numbers(), ElementsAre(5, 4, 3));
    Play{{}, &disk}(load_it + "; expect pig2.Oxygen == 25; expect pig1.Stamina.min_triggers == 1; expect tick == 5; " +
                    load_it + " --checkpoint 3; expect tick == 3");
    EXPECT_THAT(play.refusal(load_it + " --checkpoint 1"), HasSubstr("only 5, 4, 3"));
}

TEST_F(SaveFileTest, SaysHowToLoadTheOneBeforeADamagedCheckpoint) {
    const std::string before = play("spawn a; " + save + "; wait 1t; " + save + "; wait 1t; print world.hash");
    run_sql(path, "UPDATE checkpoints SET snapshot = substr(snapshot, 1, 99) WHERE number = 2");
    const std::string bytes = read_file(path);
    EXPECT_THAT(play.refusal(load_it), testing::AllOf(HasSubstr("cut short"), HasSubstr("--checkpoint 1")));
    EXPECT_EQ(play("print world.hash"), before);
    EXPECT_EQ(read_file(path), bytes);
}

TEST_F(SaveFileTest, LeavesAloneWhatIsNotOursDamagedOrNewer) {
    const auto expect_refused = [&](const std::string& cause) {
        const std::string bytes = read_file(path);
        EXPECT_THAT(play.refusal(save), HasSubstr(cause));
        EXPECT_THAT(play.refusal(load_it), HasSubstr(cause));
        EXPECT_EQ(read_file(path), bytes);
        std::filesystem::remove(path);
    };
    EXPECT_THAT(play.refusal(load_it), HasSubstr("no such save file"));
    play.pack.write("world.save", "my novel");
    expect_refused("not a Tickwell save");
    run_sql(path, "CREATE TABLE checkpoints (x)");
    expect_refused("not a Tickwell save");
    play(save);
    run_sql(path, "PRAGMA user_version = 2");
    expect_refused("newer");
    play("spawn a --count 500; " + save);
    std::filesystem::resize_file(path, 5000);
    expect_refused("damaged");
}

TEST_F(SaveFileTest, AFullDiskLeavesTheLastCheckpointWhole) {
    app::SaveFile{path}.write("small");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{100'000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    EXPECT_THROW(app::SaveFile{path}.write(std::string(5'000'000, 'x')), workbench::Refusal);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_EQ(newest(path), "small");
}

TEST_F(SaveFileTest, AKilledWriterLeavesOneAtLeastAsNewAsItReported) {
    play("spawn a --count 300");
    World& world = play.session.world();
    Dice dice{7};
    std::uint64_t reported = 0;
    for (int round = 0; round < 200; ++round) {
        std::array<int, 2> ends{};
        ASSERT_EQ(pipe(ends.data()), 0);
        const pid_t writer = fork();
        while (writer == 0) {
            world.tick();
            app::SaveFile{path}.write(world.snapshot());
            if (const std::uint64_t tick = world.clock().ticks(); write(ends[1], &tick, sizeof tick) < 0) _exit(1);
        }
        close(ends[1]);
        // Every other writer gets as far as one checkpoint, however slow the machine is.
        if (round % 2 == 1) {
            ASSERT_GT(read(ends[0], &reported, sizeof reported), 0);
        }
        std::this_thread::sleep_for(std::chrono::microseconds{dice.below(15'000)});
        kill(writer, SIGKILL);
        waitpid(writer, nullptr, 0);
        while (read(ends[0], &reported, sizeof reported) > 0) {
        }
        close(ends[0]);
        if (reported == 0 && !std::filesystem::exists(path)) continue;
        world.restore(newest(path)).value();
        ASSERT_GE(world.clock().ticks(), reported);
    }
}

}  // namespace
}  // namespace tickwell::test
