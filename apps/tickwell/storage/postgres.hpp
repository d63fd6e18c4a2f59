// One connection to PostgreSQL. It knows nothing of worlds.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tickwell/save.hpp>
#include <vector>

#include "system/terminal.hpp"

struct pg_conn;
struct pg_result;

namespace tickwell::app {

/// A value for a `$n` of a query. No value is ever put into a query's text.
struct Parameter {
    Parameter(std::string text) : value(std::move(text)) {}
    Parameter(std::int64_t number) : value(std::to_string(number)) {}
    Parameter(Uuid uuid) : value(to_string(uuid)) {}
    Parameter(const std::vector<Uuid>& uuids);
    Parameter(const std::vector<std::int64_t>& numbers);
    /// For a `bytea`.
    static Parameter binary(std::string_view bytes);

    std::string value;
    bool is_binary = false;
};

/// One row of an answer. NULL reads as empty text, as 0 and as false.
class Record {
public:
    Record(std::shared_ptr<pg_result> result, int row) : result_(std::move(result)), row_(row) {}

    [[nodiscard]] std::string text(const char* column) const;
    [[nodiscard]] std::int64_t number(const char* column) const;
    [[nodiscard]] double real(const char* column) const;
    [[nodiscard]] bool flag(const char* column) const { return text(column) == "t"; }
    [[nodiscard]] Uuid uuid(const char* column) const;
    [[nodiscard]] Bytes bytes(const char* column) const;

private:
    std::shared_ptr<pg_result> result_;
    int row_;
};

using Records = std::vector<Record>;

/// It connects when it is first used, and again after any failure. A failure throws Refusal and closes the connection,
/// which also ends its transaction. No call waits for longer than `patience`, whatever the network does.
class Postgres {
public:
    static constexpr std::chrono::seconds patience{5};

    /// A URL, or `key=value` pairs. What it leaves out comes from libpq's variables and its password file.
    explicit Postgres(std::string address);

    Records run(const std::string& sql, const std::vector<Parameter>& parameters = {});
    /// Commits when `work` has returned. If the COMMIT throws, it may have happened all the same.
    void transaction(const std::function<void()>& work);

    [[nodiscard]] bool is_connected() const { return connection_ != nullptr; }
    [[nodiscard]] const std::string& address() const { return address_; }

    /// This lasts only as long as the connection.
    void listen(const std::string& channel);
    /// Returns the channels that were notified, as soon as there are any, `other` can be read, or the time is up.
    std::vector<std::string> wait_for_notifications(int other, std::chrono::milliseconds most);

private:
    using Deadline = std::chrono::steady_clock::time_point;

    pg_conn* connection();
    void send(const std::string& sql, const std::vector<Parameter>& parameters);
    void exchange_until_answered(Deadline deadline);
    std::vector<std::string> take_notifications();
    [[noreturn]] void fail(std::string_view what, std::string_view cause);

    std::string address_;
    std::shared_ptr<pg_conn> connection_;
};

/// Whoever tries again and again says what is wrong once, and then that it is over.
class Outage {
public:
    /// `task` is such as "renew the lease".
    Outage(std::string task, const Terminal& log) : task_(std::move(task)), log_(log) {}

    void failed(const Refusal& refusal);
    void worked();

private:
    std::string task_, last_;
    const Terminal& log_;
};

}  // namespace tickwell::app
