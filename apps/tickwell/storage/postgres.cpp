#include "storage/postgres.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <array>

#include "commands/arguments.hpp"

namespace tickwell::app {
namespace {

/// libpq quotes the part of an address that it cannot use, and that may be the password. A password with a bare `@` or
/// `/` even spills into the host or the database's name. So such an address is refused here, and is not quoted.
void require_well_formed(const std::string& address) {
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options{
        PQconninfoParse(address.c_str(), nullptr), &PQconninfoFree};
    bool is_sound = options != nullptr;
    for (const PQconninfoOption* option = options.get(); is_sound && option->keyword; ++option) {
        const std::string_view key = option->keyword, value = option->val ? option->val : "";
        if (key == "host" || key == "port" || key == "dbname") is_sound = value.find('@') == std::string_view::npos;
    }
    if (is_sound) return;
    throw Refusal{"usage",
                  "--db takes an address such as postgresql://USER@HOST:PORT/NAME. In a password, write `@` as %40, "
                  "`/` as %2F and `%` as %25, or keep it in ~/.pgpass"};
}

std::string on_one_line(std::string_view message) {
    std::string line;
    for (std::string_view part : split(message, '\n')) {
        part.remove_prefix(std::min(part.find_first_not_of(" \t"), part.size()));
        line += fmt::format("{}{}", line.empty() ? "" : " ", part);
    }
    return line;
}

}  // namespace

Parameter::Parameter(const std::vector<Uuid>& uuids) {
    std::vector<std::string> texts;
    texts.reserve(uuids.size());
    for (const Uuid uuid : uuids) texts.push_back(to_string(uuid));
    value = fmt::format("{{{}}}", fmt::join(texts, ","));
}

Parameter::Parameter(const std::vector<std::int64_t>& numbers)
    : value(fmt::format("{{{}}}", fmt::join(numbers, ","))) {}

Parameter Parameter::binary(std::string_view bytes) {
    Parameter parameter{std::string{bytes}};
    parameter.is_binary = true;
    return parameter;
}

std::string Record::text(const char* column) const {
    const int index = PQfnumber(result_.get(), column);
    if (index < 0) throw std::logic_error{fmt::format("a query has no column `{}`", column)};
    return PQgetvalue(result_.get(), row_, index);
}

std::int64_t Record::number(const char* column) const { return parse_number<std::int64_t>(text(column)).value_or(0); }

double Record::real(const char* column) const { return parse_number<double>(text(column)).value_or(0); }

Uuid Record::uuid(const char* column) const {
    std::string digits = text(column);
    std::erase(digits, '-');
    return {std::stoull(digits.substr(0, 16), nullptr, 16), std::stoull(digits.substr(16), nullptr, 16)};
}

Bytes Record::bytes(const char* column) const {
    std::size_t size = 0;
    const std::string escaped = text(column);
    const std::unique_ptr<unsigned char, decltype(&PQfreemem)> plain{
        PQunescapeBytea(reinterpret_cast<const unsigned char*>(escaped.c_str()), &size), &PQfreemem};
    if (!plain) throw std::bad_alloc{};
    return {reinterpret_cast<const char*>(plain.get()), size};
}

Postgres::Postgres(std::string address) : address_(std::move(address)) { require_well_formed(address_); }

void Postgres::fail(std::string_view what, std::string_view cause) {
    const std::string message = fmt::format("{}: {}", what, on_one_line(cause));
    connection_.reset();
    throw Refusal{"database", message};
}

pg_conn* Postgres::connection() {
    if (connection_) return connection_.get();
    // What stands before `dbname` is a default, which the address may override.
    const std::array<const char*, 5> keys{"connect_timeout", "fallback_application_name", "dbname", "client_encoding"};
    const std::array<const char*, 5> values{"3", "tickwell", address_.c_str(), "UTF8"};
    connection_ = {PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1), &PQfinish};
    if (PQstatus(connection_.get()) != CONNECTION_OK)
        fail("cannot connect to the database", PQerrorMessage(connection_.get()));
    PQsetnonblocking(connection_.get(), 1);
    PQsetNoticeProcessor(connection_.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);

    // A node that is frozen must not keep a lock, and what was committed must outlast a crash. The queries also count
    // on seeing what was committed while they waited for a lock.
    run("SELECT set_config('idle_in_transaction_session_timeout', '3s', false), "
        "set_config('lock_timeout', '3s', false), set_config('synchronous_commit', 'on', false), "
        "set_config('default_transaction_isolation', 'read committed', false)");
    return connection_.get();
}

void Postgres::send(const std::string& sql, const std::vector<Parameter>& parameters) {
    std::vector<const char*> values;
    std::vector<int> lengths, formats;
    for (const Parameter& parameter : parameters) {
        values.push_back(parameter.value.c_str());
        lengths.push_back(static_cast<int>(parameter.value.size()));
        formats.push_back(parameter.is_binary ? 1 : 0);
    }
    const int count = static_cast<int>(parameters.size());
    if (!PQsendQueryParams(connection(), sql.c_str(), count, nullptr, values.data(), lengths.data(), formats.data(), 0))
        fail("lost the database", PQerrorMessage(connection_.get()));
}

// libpq's plain calls would wait for good on a network that has gone silent.
void Postgres::exchange_until_answered(Deadline deadline) {
    PGconn* link = connection_.get();
    while (true) {
        const int unsent = PQflush(link);
        if (unsent < 0) fail("lost the database", PQerrorMessage(link));
        if (unsent == 0 && !PQisBusy(link)) return;

        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
        pollfd socket{PQsocket(link), static_cast<short>(POLLIN | (unsent > 0 ? POLLOUT : 0)), 0};
        if (poll(&socket, 1, std::max(static_cast<int>(left.count()), 0)) == 0)
            fail("lost the database", fmt::format("it gave no answer within {} s", patience.count()));
        if (!PQconsumeInput(link)) fail("lost the database", PQerrorMessage(link));
    }
}

Records Postgres::run(const std::string& sql, const std::vector<Parameter>& parameters) {
    send(sql, parameters);
    const Deadline deadline = std::chrono::steady_clock::now() + patience;
    Records records;
    while (true) {
        exchange_until_answered(deadline);
        const std::shared_ptr<PGresult> result{PQgetResult(connection_.get()), &PQclear};
        if (!result) return records;
        if (const ExecStatusType status = PQresultStatus(result.get());
            status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
            const char* cause = PQresultErrorField(result.get(), PG_DIAG_MESSAGE_PRIMARY);
            fail("the database refused", cause ? cause : PQresultErrorMessage(result.get()));
        }
        for (int row = 0; row < PQntuples(result.get()); ++row) records.emplace_back(result, row);
    }
}

void Postgres::transaction(const std::function<void()>& work) try {
    run("BEGIN");
    work();
    run("COMMIT");
} catch (...) {
    connection_.reset();
    throw;
}

void Postgres::listen(const std::string& channel) {
    // LISTEN takes no parameter.
    const std::unique_ptr<char, decltype(&PQfreemem)> quoted{
        PQescapeIdentifier(connection(), channel.data(), channel.size()), &PQfreemem};
    if (!quoted) fail("cannot listen", PQerrorMessage(connection_.get()));
    run(std::string{"LISTEN "} + quoted.get());
}

std::vector<std::string> Postgres::take_notifications() {
    std::vector<std::string> channels;
    while (PGnotify* notification = connection_ ? PQnotifies(connection_.get()) : nullptr) {
        channels.emplace_back(notification->relname);
        PQfreemem(notification);
    }
    return channels;
}

std::vector<std::string> Postgres::wait_for_notifications(int other, std::chrono::milliseconds most) {
    if (std::vector<std::string> came_with_an_answer = take_notifications(); !came_with_an_answer.empty())
        return came_with_an_answer;
    std::array<pollfd, 2> awaited{{{PQsocket(connection_.get()), POLLIN, 0}, {other, POLLIN, 0}}};
    poll(awaited.data(), awaited.size(), static_cast<int>(most.count()));
    if (awaited[0].revents != 0 && !PQconsumeInput(connection_.get()))
        fail("lost the database", PQerrorMessage(connection_.get()));
    return take_notifications();
}

void Outage::failed(const Refusal& refusal) {
    if (std::exchange(last_, refusal.diagnostic.message) != refusal.diagnostic.message)
        log_.write_lines(fmt::format("cannot {}, and will try again: {}", task_, last_));
}

void Outage::worked() {
    if (!std::exchange(last_, "").empty()) log_.write_lines(fmt::format("can {} again", task_));
}

}  // namespace tickwell::app
