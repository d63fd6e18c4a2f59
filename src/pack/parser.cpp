#include "pack/parser.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <rapidjson/encodedstream.h>
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <optional>

#include "core/text.hpp"
#include "pack/limits.hpp"

namespace tickwell::detail {
namespace {

using ByteStream = rapidjson::EncodedInputStream<rapidjson::UTF8<>, rapidjson::MemoryStream>;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A number that is too large comes out as infinite, and one that is too small as 0.
template <class Real>
Real parse_real(std::string_view digits) {
    Real value = 0;
    fast_float::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names a handler's functions.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
public:
    TreeBuilder(Source& source, const ByteStream& stream, Arena& arena, Findings& findings, std::size_t& budget)
        : source_(source), stream_(stream), arena_(arena), findings_(findings), budget_(budget), end_(stream.Tell()) {}

    bool Null() { return add(start(Json::Type::Null)); }
    bool Bool(bool value) {
        Json json = start(Json::Type::Boolean);
        json.boolean = value;
        return add(json);
    }
    bool RawNumber(const char* digits, rapidjson::SizeType length, bool /*copy*/) {
        Json json = start(Json::Type::Number);
        const std::string_view text{digits, length};
        json.number = parse_real<double>(text);
        json.single = parse_real<float>(text);
        return add(json);
    }
    bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        Json json = start(Json::Type::Text);
        json.text = arena_.keep(std::string_view{text, length});
        return add(json);
    }
    bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        key_span_ = token();
        key_ = arena_.keep(std::string_view{text, length});
        if (key_.starts_with('$')) note(Oddity::Kind::NoteKey, key_span_.offset, key_span_.length);
        return true;
    }
    bool StartObject() { return open(Json::Type::Object); }
    bool StartArray() { return open(Json::Type::List); }
    bool EndObject(rapidjson::SizeType /*count*/) { return close(); }
    bool EndArray(rapidjson::SizeType /*count*/) { return close(); }

    [[nodiscard]] const Json* root() const { return root_; }
    [[nodiscard]] const std::optional<Diagnostic>& refusal() const { return refusal_; }

private:
    struct Open {
        Json json;
        std::size_t first_child;
    };

    void note(Oddity::Kind kind, std::size_t offset, std::size_t length) {
        source_.oddities.push_back({kind, static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length),
                                    open_.empty() ? 0 : open_.back().json.span.offset});
    }

    /// Where the next token starts: the reader tells only where the last one ended.
    std::size_t skip_to_token() {
        const std::string_view text = source_.text;
        last_comma_.reset();
        std::size_t at = end_;
        for (; at < text.size(); ++at) {
            const char letter = text[at];
            if (letter == ',') last_comma_ = at;
            if (letter == '/') {
                note(Oddity::Kind::Comment, at, 2);
                const bool is_block = text.substr(at).starts_with("/*");
                at = std::min(text.find(is_block ? "*/" : "\n", at + 2), text.size()) + (is_block ? 1 : 0);
            } else if (letter > ' ' && letter != ',' && letter != ':') {
                break;
            }
        }
        return at;
    }

    Span token() {
        const std::size_t begin = std::min(skip_to_token(), stream_.Tell());
        end_ = stream_.Tell();
        return {&source_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end_ - begin)};
    }
    Json start(Json::Type type) {
        const Span key_span = std::exchange(key_span_, {});
        return {.type = type,
                .span = token(),
                .key = std::exchange(key_, {}),
                .key_offset = key_span.offset,
                .key_length = key_span.length};
    }
    bool refuse(const Span& where, std::string message) {
        refusal_ = where.diagnostic(Severity::Error, "limit", std::move(message));
        return false;
    }
    bool add(const Json& json) {
        if (budget_ == 0) return refuse(json.span, fmt::format("a pack holds at most {} values", limits::pack_values));
        --budget_;
        if (open_.empty())
            root_ = arena_.keep(json);
        else if (!json.key.starts_with('$'))
            children_.push_back(arena_.keep(json));
        return true;
    }
    bool open(Json::Type type) {
        open_.push_back({start(type), children_.size()});
        return open_.size() <= limits::nesting ||
               refuse(open_.back().json.span, fmt::format("values nest more than {} deep", limits::nesting));
    }
    bool close() {
        token();
        Open finished = open_.back();
        const bool is_object = finished.json.is(Json::Type::Object);
        if (last_comma_) note(is_object ? Oddity::Kind::CommaInObject : Oddity::Kind::CommaInList, *last_comma_, 1);
        open_.pop_back();
        members_.assign(children_.begin() + static_cast<std::ptrdiff_t>(finished.first_child), children_.end());
        children_.resize(finished.first_child);
        if (is_object)
            combine_equal_keys(members_, [this](const Json& /*earlier*/, const Json& later) {
                findings_.add(later.key_span(), Severity::Warning, "duplicate-key",
                              fmt::format("{} is given twice in this object; the last one wins", quote(later.key)));
                return &later;
            });
        finished.json.children = arena_.keep(members_);
        return add(finished.json);
    }

    Source& source_;
    const ByteStream& stream_;
    Arena& arena_;
    Findings& findings_;
    std::size_t& budget_;
    std::size_t end_;
    /// Between the last two tokens.
    std::optional<std::size_t> last_comma_;
    std::string_view key_;
    Span key_span_;
    std::vector<Open> open_;
    std::vector<const Json*> children_, members_;
    const Json* root_ = nullptr;
    std::optional<Diagnostic> refusal_;
};
// NOLINTEND(readability-identifier-naming)

void index_lines(Source& source) {
    const std::string_view text = source.text;
    source.line_starts = {text.starts_with(byte_order_mark) ? 3U : 0U};
    for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
        source.line_starts.push_back(static_cast<std::uint32_t>(at + 1));
}

Diagnostic syntax_error(const Source& source, rapidjson::ParseResult result) {
    const std::string_view rest = std::string_view{source.text}.substr(std::min(result.Offset(), source.text.size()));
    const std::string_view found = rest.substr(0, rest.find_first_of(" \t\r\n,:]}", 1));
    std::string message = rapidjson::GetParseError_En(result.Code());
    message.pop_back();
    message[0] = fold(message)[0];
    if (rest.empty())
        message += " at the end of the file";
    else
        message += " at " + quote(found);
    if (rest.starts_with("'") || rest.starts_with("\u201C") || rest.starts_with("\u201D") || rest.starts_with("\u2018"))
        message += "; JSON takes only straight double quotes (\")";
    const Span where{&source, static_cast<std::uint32_t>(source.text.size() - rest.size()),
                     static_cast<std::uint32_t>(found.size())};
    return where.diagnostic(Severity::Error, "syntax", "not valid JSON: " + message);
}

}  // namespace

Result<const Json*> parse_json(Source& source, Arena& arena, Findings& findings, std::size_t& budget) {
    index_lines(source);
    if (const auto bad = find_invalid_utf8(source.text))
        return failure("encoding", "this file is not UTF-8 text: save it as UTF-8",
                       Span{&source, static_cast<std::uint32_t>(*bad)}.location());

    rapidjson::MemoryStream bytes{source.text.data(), source.text.size()};
    ByteStream stream{bytes};
    TreeBuilder builder{source, stream, arena, findings, budget};
    constexpr unsigned flags =
        rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag;
    const rapidjson::ParseResult result = rapidjson::Reader{}.Parse<flags>(stream, builder);
    if (const auto& refusal = builder.refusal()) return tl::unexpected{*refusal};
    if (result.IsError()) return tl::unexpected{syntax_error(source, result)};
    std::ranges::stable_sort(source.oddities, {}, &Oddity::within);
    const Json& root = *builder.root();
    if (!root.is(Json::Type::Object))
        return tl::unexpected{
            root.span.diagnostic(Severity::Error, "wrong-type", wrong_type_message(root, "an object"))};
    return &root;
}

}  // namespace tickwell::detail
