// HTTP and WebSocket on one port, on one thread. It knows nothing of worlds.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tickwell::app {

/// docs/reference/server.md states these.
namespace server_limits {
inline constexpr std::size_t connections = 1000, message_bytes = 4096, queued_bytes = 4U << 20U;
inline constexpr double messages_a_second = 60, message_burst = 120;
inline constexpr std::size_t players = 10'000;
}  // namespace server_limits

class Link {
public:
    virtual ~Link() = default;
    virtual void send(std::string message, bool text) = 0;
    /// Tells the client why, if it listens. The Service hears of it later, never from within this call.
    virtual void drop(const std::string& reason) = 0;
    /// Counts against the rate limit, for a message that held several requests.
    virtual void charge(std::size_t messages) = 0;
    /// A client that is not admitted within ten seconds is dropped.
    virtual void admit() = 0;
};

struct Page {
    std::string type, body;
    /// If not, its status is 503.
    bool is_available = true;
};

class Service {
public:
    virtual ~Service() = default;
    virtual std::optional<Page> get(std::string_view path) = 0;
    /// Why it takes no WebSockets now. Empty if it does.
    [[nodiscard]] virtual std::string why_not_ready() const = 0;
    /// The link lasts until `closed`.
    virtual void received(Link& link, std::string_view message, bool text) = 0;
    /// `reason` is empty if the client left by itself.
    virtual void closed(Link& link, const std::string& reason) = 0;
};

/// The address of the page on that port of this machine.
std::string local_url(const std::string& address, std::uint16_t port);

/// Whether a request comes from a page of this server, or from no page. A name must be `localhost` or be allowed, with
/// or without its port, since anybody can point one of theirs at this address.
bool is_own_site(std::string_view host, std::string_view origin, const std::vector<std::string>& allowed_hosts);

class Transport {
public:
    using Clock = std::chrono::steady_clock;
    using Wake = std::function<std::optional<Clock::time_point>()>;

    /// Throws Refusal if it cannot listen.
    Transport(Service& service, const std::string& address, std::uint16_t port, std::vector<std::string> allowed_hosts);
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    ~Transport();

    [[nodiscard]] std::uint16_t port() const;
    /// How many connections it takes, which leaves descriptors for saves and packs.
    [[nodiscard]] std::size_t seats() const;
    /// Serves until `wake`, which returns when to call it next, returns nothing. Then it says goodbye to its clients.
    void run(const Wake& wake);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tickwell::app
