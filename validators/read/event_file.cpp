#include "validators/read/event_file.h"

#include <rapidjson/document.h>
#include <rapidjson/error/en.h>

#include "emitters/json/event_fields.h"
#include "emitters/records/dates.h"
#include "sim/input_error.h"
#include "sim/text.h"

namespace gcsmith {
namespace {

using Json = rapidjson::Value;

// Fills in members from a JSON object. Keys that it does not know are left alone.
class Loader {
 public:
  explicit Loader(const Json& object) : object_(object), next_(object.MemberBegin()) {}

  template <class T>
  void operator()(std::string_view key, T& member) {
    if (const Json* value = find(key)) load(key, *value, member);
  }

  // Keys mostly come in the order in which they are asked for.
  const Json* find(std::string_view key) {
    const auto is_it = [&](const auto& member) { return text_of(member.name) == key; };
    auto found = next_ != object_.MemberEnd() && is_it(*next_)
                     ? next_
                     : std::find_if(object_.MemberBegin(), object_.MemberEnd(), is_it);
    if (found == object_.MemberEnd()) return nullptr;
    next_ = found + 1;
    return &found->value;
  }

  static void need(bool holds, std::string_view key, std::string_view what) {
    if (!holds) throw InputError("\"{}\" must be {}", key, what);
  }

 private:
  static std::string_view text_of(const Json& value) { return {value.GetString(), value.GetStringLength()}; }

  template <class T>
  static void load(std::string_view key, const Json& value, T& member) {
    if constexpr (std::is_enum_v<T>) {
      const auto name = std::ranges::find(names_of<T>, value.IsString() ? text_of(value) : "?");
      need(name != names_of<T>.end(), key, "one of its documented names");
      member = static_cast<T>(name - names_of<T>.begin());
    } else {
      need(value.IsObject(), key, "an object");
      Loader inner(value);
      describe(inner, member);
    }
  }
  template <class T>
  static void load(std::string_view key, const Json& value, Measured<T>& member) {
    need(value.IsInt64() && value.GetInt64() > -Count::limit && value.GetInt64() < Count::limit, key,
         "a whole number");
    member = T{value.GetInt64()};
  }
  template <class T>
  static void load(std::string_view key, const Json& value, std::vector<T>& items) {
    need(value.IsArray(), key, "an array");
    for (const Json& item : value.GetArray()) load(key, item, items.emplace_back());
  }
  static void load(std::string_view key, const Json& value, bool& member) {
    need(value.IsBool(), key, "true or false");
    member = value.GetBool();
  }
  static void load(std::string_view key, const Json& value, double& member) {
    need(value.IsNumber(), key, "a number");
    member = value.GetDouble();
  }
  static void load(std::string_view key, const Json& value, std::string& member) {
    need(value.IsString(), key, "text");
    member = text_of(value);
  }
  static void load(std::string_view key, const Json& value, Moment& moment) {
    need(value.IsObject(), key, "an object");
    Loader inner(value);
    inner("uptime_ns", moment.uptime);
    if (const Json* text = inner.find("date")) {
      ZonedDate date;
      need(text->IsString() && from_rfc3339(text_of(*text), date), "date",
           "like 2025-01-01T00:00:00.000+00:00");
      moment.epoch_ms = date.instant.time_since_epoch().count();
      moment.zone = date.offset;
    } else if (const Json* local = inner.find("local_date")) {
      ZonedDate date;
      need(local->IsString() && from_rfc3339(std::string(text_of(*local)) + "+00:00", date), "local_date",
           "like 2025-01-01T00:00:00.000");
      moment.epoch_ms = date.instant.time_since_epoch().count();
      moment.zone = unknown_zone;
    }
  }

  const Json& object_;
  Json::ConstMemberIterator next_;
};

rapidjson::Document parse(std::string& text) {
  rapidjson::Document document;
  document.ParseInsitu<rapidjson::kParseIterativeFlag>(text.data());
  if (document.HasParseError())
    throw InputError("not valid JSON: {}", rapidjson::GetParseError_En(document.GetParseError()));
  if (!document.IsObject()) throw InputError("expected a JSON object");
  return document;
}

template <std::size_t Index = 0>
void load_event(Loader& loader, std::string_view name, decltype(StoredEvent::event)& event) {
  using Events = decltype(StoredEvent::event);
  if constexpr (Index == std::variant_size_v<Events>) {
    throw InputError("unknown event \"{}\"", name);
  } else if (name == event_name<std::variant_alternative_t<Index, Events>>) {
    describe(loader, event.emplace<Index>());
  } else {
    load_event<Index + 1>(loader, name, event);
  }
}

constexpr std::size_t longest_line = std::size_t{16} << 20U;

// As std::getline, but it stops soon after the longest line.
bool take_line(std::istream& input, std::string& line) {
  line.clear();
  std::array<char, 1024> part{};
  while (line.size() <= longest_line) {
    input.getline(part.data(), part.size());
    line.append(part.data(), static_cast<std::size_t>(input.gcount()) - (input.good() ? 1 : 0));
    if (input.good() || input.eof()) break;
    input.clear();
  }
  return input.good() || !line.empty();
}

}  // namespace

EventFile::EventFile(std::istream& input, std::string name) : input_(input), name_(std::move(name)) {
  std::string format;
  Count version;
  try {
    if (read_line()) {
      const rapidjson::Document header = parse(text_);
      Loader loader(header);
      loader("format", format);
      loader("version", version);
      is_truth_ = loader.find("seed") != nullptr;
      has_hazards_ = loader.find("hazards") != nullptr;
    }
  } catch (const InputError&) {
    format.clear();
  }
  if (format != event_format) throw InputError("{}:1: this is not an event file of gcsmith", name_);
  if (*version != event_format_version) {
    throw InputError("{}:1: format version {} is not one that this gcsmith reads", name_, *version);
  }
}

bool EventFile::read_line() {
  while (take_line(input_, text_)) {
    if (text_.size() > longest_line)
      throw InputError("{}:{}: the line is longer than {}MB", name_, line_ + 1, longest_line >> 20U);
    if (++line_ == 1) text_ = std::string(without_byte_order_mark(text_));
    if (text_.find_first_not_of(" \t\r") != std::string::npos) return true;
  }
  return false;
}

std::optional<StoredEvent> EventFile::next() {
  if (!read_line()) return std::nullopt;
  try {
    const rapidjson::Document object = parse(text_);
    Loader loader(object);
    StoredEvent stored;
    std::string event;
    loader("event", event);
    load_event(loader, event, stored.event);
    loader("shown", stored.shown);
    if (const Json* shown = std::holds_alternative<JvmExit>(stored.event) ? loader.find("shown") : nullptr) {
      if (const Json* summary = Loader(*shown).find("summary"); summary != nullptr && summary->IsObject()) {
        stored.is_last = true;
        Loader{*summary}("lines", stored.lines_in_log);
      }
    }
    return stored;
  } catch (const InputError& error) {
    throw InputError("{}:{}: {}", name_, line_, error.what());
  }
}

}  // namespace gcsmith
