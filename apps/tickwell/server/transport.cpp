#include "server/transport.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>
#include <set>

#include "system/workbench.hpp"

namespace tickwell::app {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using Error = beast::error_code;
using namespace std::chrono_literals;

std::size_t seats_within_file_limit() {
    constexpr rlim_t kept_back = 24;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    return std::min<rlim_t>(std::max(files.rlim_cur, kept_back + 1) - kept_back, server_limits::connections);
}

class SocketLink;

struct Site {
    [[nodiscard]] std::size_t connections() const { return static_cast<std::size_t>(seats.use_count() - 1); }

    Service& service;
    std::vector<std::string> allowed_hosts;
    std::size_t most_connections = seats_within_file_limit();
    /// Each connection holds a share.
    std::shared_ptr<int> seats = std::make_shared<int>();
    std::set<SocketLink*> links{};
};

// NOLINTBEGIN(misc-no-recursion): a handler starts the next operation, which returns at once.
class SocketLink final : public Link, public std::enable_shared_from_this<SocketLink> {
public:
    SocketLink(tcp::socket socket, Site& site)
        : stream_(std::move(socket)), deadline_(stream_.get_executor()), site_(site), seat_(site.seats) {
        site_.links.insert(this);
    }
    SocketLink(const SocketLink&) = delete;
    SocketLink& operator=(const SocketLink&) = delete;
    ~SocketLink() override { site_.links.erase(this); }

    void start(const http::request<http::empty_body>& upgrade) {
        stream_.read_message_max(server_limits::message_bytes);
        stream_.set_option(websocket::stream_base::timeout{10s, 60s, true});
        after(10s, [this] { drop("no greeting"); });
        stream_.async_accept(upgrade, [self = shared_from_this()](Error error) {
            if (!error) self->read();
        });
    }

    void send(std::string message, bool text) override {
        if (dropped_) return;
        // The size of one message, such as the first of a large world, says nothing of its reader.
        largest_queued_ = queue_.empty() ? message.size() : std::max(largest_queued_, message.size());
        queued_bytes_ += message.size();
        if (queued_bytes_ - std::min(queued_bytes_, largest_queued_) > server_limits::queued_bytes)
            return drop("too slow a reader");
        queue_.emplace_back(std::move(message), text);
        if (queue_.size() == 1) write();
    }

    void drop(const std::string& reason) override {
        if (std::exchange(dropped_, true)) return;
        asio::post(stream_.get_executor(), [self = shared_from_this(), reason] { self->report_closed(reason); });
        stream_.async_close({websocket::close_code::policy_error, reason},
                            [self = shared_from_this()](Error /*error*/) {});
        after(2s, [this] { hang_up(); });
    }

    void say_goodbye() {
        if (std::exchange(dropped_, true)) return;
        stream_.async_close({websocket::close_code::going_away, "the server is stopping"},
                            [self = shared_from_this()](Error /*error*/) { self->hang_up(); });
    }

    void charge(std::size_t messages) override {
        const auto now = Transport::Clock::now();
        const std::chrono::duration<double> rested = now - std::exchange(last_charge_, now);
        allowance_ =
            std::min(allowance_ + rested.count() * server_limits::messages_a_second, server_limits::message_burst) -
            static_cast<double>(messages);
        if (allowance_ < 0) drop("too many requests");
    }

    void admit() override { deadline_.cancel(); }

private:
    void after(std::chrono::seconds delay, std::function<void()> act) {
        deadline_.expires_after(delay);
        deadline_.async_wait([self = weak_from_this(), act = std::move(act)](Error cancelled) {
            if (const auto alive = self.lock(); alive && !cancelled) act();
        });
    }

    void hang_up() {
        Error already_closed;
        std::ignore = stream_.next_layer().close(already_closed);
    }

    void report_closed(const std::string& reason) {
        dropped_ = true;
        if (!std::exchange(reported_, true)) site_.service.closed(*this, reason);
    }

    void read() {
        // Pings cost a reply each.
        stream_.control_callback([this](websocket::frame_type /*kind*/, beast::string_view /*payload*/) {
            asio::post(stream_.get_executor(), [self = shared_from_this()] { self->charge(1); });
        });
        stream_.async_read(buffer_,
                           [self = shared_from_this()](Error error, std::size_t size) { self->on_read(error, size); });
    }

    void on_read(Error error, std::size_t size) {
        if (dropped_) return;
        if (error) {
            hang_up();
            if (error == beast::error::timeout) return report_closed("no answer to a ping");
            if (error == websocket::error::message_too_big) return report_closed("too large a message");
            return report_closed(error == websocket::condition::protocol_violation ? "not WebSocket" : "");
        }
        charge(1);
        if (!dropped_)
            site_.service.received(*this, {static_cast<const char*>(buffer_.data().data()), size}, stream_.got_text());
        buffer_.clear();
        if (!dropped_) read();
    }

    void write() {
        stream_.text(queue_.front().second);
        stream_.async_write(asio::buffer(queue_.front().first),
                            [self = shared_from_this()](Error error, std::size_t /*size*/) {
                                if (error || self->dropped_) return;
                                self->queued_bytes_ -= self->queue_.front().first.size();
                                self->queue_.pop_front();
                                if (!self->queue_.empty()) self->write();
                            });
    }

    websocket::stream<tcp::socket, false> stream_;
    asio::steady_timer deadline_;
    Site& site_;
    std::shared_ptr<int> seat_;
    beast::flat_buffer buffer_;
    std::deque<std::pair<std::string, bool>> queue_;
    std::size_t queued_bytes_ = 0, largest_queued_ = 0;
    double allowance_ = server_limits::message_burst;
    Transport::Clock::time_point last_charge_ = Transport::Clock::now();
    bool dropped_ = false, reported_ = false;
};
// NOLINTEND(misc-no-recursion)

/// One request, and its answer or its upgrade.
class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(tcp::socket socket, Site& site) : stream_(std::move(socket)), site_(site), seat_(site.seats) {}

    void start() {
        stream_.expires_after(10s);
        if (site_.connections() > site_.most_connections)
            return answer(http::status::service_unavailable, {"text/plain", "too many connections\n"});
        http::async_read(stream_, buffer_, parser_, [self = shared_from_this()](Error error, std::size_t /*size*/) {
            if (error)
                self->answer(http::status::bad_request, {"text/plain", "bad request\n"});
            else
                self->route();
        });
    }

private:
    void route() {
        const auto& request = parser_.get();
        const std::string_view target = request.target(), path = target.substr(0, target.find('?'));
        // No browser leaves Host out, so such a request comes from no page.
        const bool needs_no_host = request.version() == 10 && request.count(http::field::host) == 0;
        const std::string_view host = needs_no_host ? "localhost" : std::string_view{request[http::field::host]};
        if (!is_own_site(host, request[http::field::origin], site_.allowed_hosts))
            return answer(http::status::forbidden,
                          {"text/plain", "this Host or Origin is not allowed: see --allow-host\n"});
        if (path == "/ws" && websocket::is_upgrade(request)) {
            // On a 503 a proxy tries the next node.
            if (const std::string cause = site_.service.why_not_ready(); !cause.empty())
                return answer(http::status::service_unavailable, {"text/plain", cause + '\n'});
            return std::make_shared<SocketLink>(stream_.release_socket(), site_)->start(request);
        }
        if (request.method() != http::verb::get && request.method() != http::verb::head)
            return answer(http::status::method_not_allowed, {"text/plain", "only GET and HEAD are served\n"});
        std::optional<Page> page = site_.service.get(path);
        if (!page) return answer(http::status::not_found, {"text/plain", "not found\n"});
        const http::status status = page->is_available ? http::status::ok : http::status::service_unavailable;
        answer(status, std::move(*page));
    }

    void answer(http::status status, Page page) {
        response_ = {status, 11, std::move(page.body)};
        response_.set(http::field::content_type, page.type + "; charset=utf-8");
        response_.set(http::field::cache_control, "no-store");
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Content-Security-Policy",
                      "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'");
        response_.keep_alive(false);
        response_.prepare_payload();
        if (parser_.get().method() == http::verb::head) response_.body().clear();
        http::async_write(stream_, response_, [self = shared_from_this()](Error /*error*/, std::size_t /*size*/) {});
    }

    beast::tcp_stream stream_;
    Site& site_;
    std::shared_ptr<int> seat_;
    beast::flat_buffer buffer_;
    http::request_parser<http::empty_body> parser_;
    http::response<http::string_body> response_;
};

}  // namespace

std::string local_url(const std::string& address, std::uint16_t port) {
    if (address == "0.0.0.0" || address == "::") return fmt::format("http://localhost:{}/", port);
    const bool is_version_6 = address.find(':') != std::string::npos;
    return fmt::format("http://{}:{}/", is_version_6 ? "[" + address + "]" : address, port);
}

bool is_own_site(std::string_view host, std::string_view origin, const std::vector<std::string>& allowed_hosts) {
    const std::string_view name =
        host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
    Error not_an_address;
    asio::ip::make_address(name, not_an_address);
    const bool known = !not_an_address || same_id(name, "localhost") ||
                       std::ranges::any_of(allowed_hosts, [&](const std::string& allowed) {
                           return same_id(allowed, name) || same_id(allowed, host);
                       });
    return known && (origin.empty() || same_id(origin, fmt::format("http://{}", host)) ||
                     same_id(origin, fmt::format("https://{}", host)));
}

struct Transport::State {
    void accept() {
        // Those past the limit are told so, and hold a descriptor meanwhile.
        constexpr std::size_t most_turned_away = 4;
        if (site.connections() >= site.most_connections + most_turned_away) return accept_later(1ms);
        acceptor.async_accept([this](Error error, tcp::socket socket) {
            // Most likely there are no descriptors left, and trying again at once would spin.
            if (error) return accept_later(100ms);
            std::ignore = socket.set_option(tcp::no_delay{true}, error);
            // The kernel would otherwise hide megabytes from the limit on a client's queue.
            std::ignore = socket.set_option(tcp::socket::send_buffer_size{256 << 10}, error);
            std::make_shared<Exchange>(std::move(socket), site)->start();
            accept();
        });
    }

    void accept_later(std::chrono::milliseconds delay) {
        if (!acceptor.is_open()) return;
        pause.expires_after(delay);
        pause.async_wait([this](Error /*cancelled*/) { accept(); });
    }

    void say_goodbye() {
        acceptor.close();
        for (SocketLink* link : site.links) link->say_goodbye();
        context.restart();
        const Clock::time_point deadline = Clock::now() + 500ms;
        while (!site.links.empty() && context.run_one_until(deadline) > 0) {
        }
    }

    void sleep(const Wake& wake) {
        const std::optional<Clock::time_point> next = wake();
        if (!next) return context.stop();
        alarm.expires_at(*next);
        alarm.async_wait([this, &wake](Error /*cancelled*/) { sleep(wake); });
    }

    Site site;
    asio::io_context context{1};
    tcp::acceptor acceptor{context};
    asio::steady_timer alarm{context}, pause{context};
};

Transport::Transport(Service& service, const std::string& address, std::uint16_t port,
                     std::vector<std::string> allowed_hosts) try
    : state_(new State{{service, std::move(allowed_hosts)}}) {
    state_->acceptor = {state_->context, {asio::ip::make_address(address), port}};
} catch (const boost::system::system_error& error) {
    throw Refusal{"usage", fmt::format("cannot listen on {} port {}: {}; see --listen and --port", address, port,
                                       error.code().message())};
}

Transport::~Transport() = default;

std::uint16_t Transport::port() const { return state_->acceptor.local_endpoint().port(); }

std::size_t Transport::seats() const { return state_->site.most_connections; }

void Transport::run(const Wake& wake) {
    state_->accept();
    state_->sleep(wake);
    state_->context.run();
    state_->say_goodbye();
}

}  // namespace tickwell::app
