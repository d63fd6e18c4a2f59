// What only the program parses. Each target returns whether its input was taken, and must never crash.
#pragma once

#include "cluster/ledger.hpp"
#include "server/client_message.hpp"

namespace tickwell::fuzz {

/// As a client's text message, and as the ledger in a checkpoint.
inline bool messages(std::string_view bytes) {
    const std::optional<app::Ledger> ledger = app::Ledger::decode(bytes);
    if (ledger && app::Ledger::decode(ledger->encode()).value().encode() != ledger->encode())
        throw std::logic_error{"a ledger does not survive a checkpoint"};
    return app::ClientMessage::parse(bytes) || ledger;
}

}  // namespace tickwell::fuzz
