#include "cluster/ledger.hpp"

#include <iomanip>
#include <sstream>

namespace tickwell::app {
Bytes Ledger::encode() const {
    std::ostringstream out;
    for (const auto& [uuid, entry] : entries)
        out << uuid.high << ' ' << uuid.low << ' ' << entry.move << ' ' << std::quoted(entry.name) << ' '
            << std::quoted(entry.local_name) << ' ' << entry.is_player << ' ' << entry.is_visitor << ' '
            << entry.is_leaving << '\n';
    return out.str();
}

std::optional<Ledger> Ledger::decode(std::string_view bytes) {
    Ledger ledger;
    std::istringstream in{std::string{bytes}};
    for (Uuid uuid; in >> uuid.high >> uuid.low;) {
        Ledger::Entry& entry = ledger.entries[uuid];
        in >> entry.move >> std::quoted(entry.name) >> std::quoted(entry.local_name);
        if (!(in >> entry.is_player >> entry.is_visitor >> entry.is_leaving)) return std::nullopt;
    }
    return in.eof() ? std::optional{ledger} : std::nullopt;
}

void Ledger::install(World& world) {
    world.put_resource(Ledger{});
    world.add_resource_codec<Ledger>("tickwell.travellers", {&Ledger::encode, Ledger::decode});
}

}  // namespace tickwell::app
