#include "desk/request.hpp"

#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include "base/refusal.hpp"

namespace tickwell::workbench {

// RapidJSON's own tree would do, but Clang 19 cannot compile the one in Debian 12.
// NOLINTBEGIN(readability-identifier-naming): RapidJSON calls these by name.
class Request::Handler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Handler> {
public:
    explicit Handler(Request& request) : request_(request) {}

    static bool Default() { return false; }
    bool StartObject() {
        ++depth_;
        return depth_ == 1 || (depth_ == 2 && key_ == "edits");
    }
    bool EndObject(rapidjson::SizeType /*members*/) { return --depth_ >= 0; }
    bool StartArray() { return depth_ == 1 && !std::exchange(is_in_list_, true); }
    bool EndArray(rapidjson::SizeType /*items*/) { return std::exchange(is_in_list_, false); }

    bool Key(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        key_.assign(text, size);
        return true;
    }
    bool String(const char* text, rapidjson::SizeType size, bool /*copy*/) {
        if (depth_ == 2)
            request_.edits_[key_].emplace(text, size);
        else
            request_.texts_.emplace(key_, std::string{text, size});
        return depth_ > 0;
    }
    bool Uint(unsigned count) { return depth_ == 1 && request_.counts_.emplace(key_, count).second; }
    bool Null() { return depth_ == 2 && request_.edits_.emplace(key_, std::nullopt).second; }

private:
    Request& request_;
    std::string key_;
    int depth_ = 0;
    bool is_in_list_ = false;
};
// NOLINTEND(readability-identifier-naming)

Request::Request(std::string_view json) {
    rapidjson::MemoryStream stream{json.data(), json.size()};
    Handler handler{*this};
    if (!rapidjson::Reader{}.Parse(stream, handler)) throw Refusal{"usage", "the engine cannot read this request"};
}

std::string Request::text(const std::string& key) const {
    const auto found = texts_.find(key);
    return found == texts_.end() ? "" : found->second;
}

std::vector<std::string> Request::texts(const std::string& key) const {
    std::vector<std::string> all;
    for (auto [each, end] = texts_.equal_range(key); each != end; ++each) all.push_back(each->second);
    return all;
}

std::optional<std::uint64_t> Request::count(const std::string& key) const {
    const auto found = counts_.find(key);
    return found == counts_.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace tickwell::workbench
