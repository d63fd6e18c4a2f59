#include "server/client_message.hpp"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

namespace tickwell::app {
namespace {

struct TextMembers : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TextMembers> {
    bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        key.assign(text, size);
        return true;
    }
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        message.members[key].assign(text, size);
        return true;
    }

    std::string key;
    ClientMessage message;
};

}  // namespace

std::optional<ClientMessage> ClientMessage::parse(std::string_view text) {
    TextMembers handler;
    rapidjson::MemoryStream stream{text.data(), text.size()};
    if (rapidjson::Reader{}.Parse < rapidjson::kParseIterativeFlag |
        rapidjson::kParseValidateEncodingFlag > (stream, handler).IsError())
        return std::nullopt;
    if (text[text.find_first_not_of(" \t\r\n")] != '{') return std::nullopt;
    return std::move(handler.message);
}

std::optional<std::string_view> ClientMessage::operator[](const std::string& key) const {
    const auto member = members.find(key);
    return member == members.end() ? std::nullopt : std::optional<std::string_view>{member->second};
}

}  // namespace tickwell::app
