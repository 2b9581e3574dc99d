// Hazards that change how every line is spelt or wrapped.

#include <fmt/chrono.h>

#include "emitters/hazards/hazard.h"
#include "emitters/json/json_lines.h"
#include "emitters/records/dates.h"

namespace gcsmith {
namespace {

using namespace std::string_view_literals;

class EachLine : public Rewriting {
 public:
  using Rewriting::Rewriting;

 private:
  bool rewrite(Passage& passage) final {
    const bool is_start = passage.has<JvmStart>() && !passage.has_pause();
    bool has_changed = false;
    for (Line& line : passage.lines) has_changed |= rewrite_line(line.text, passage.at, is_start);
    return has_changed;
  }
  virtual bool rewrite_line(std::string& text, const Moment& at, bool is_start) = 0;
};

// The locale is set during start-up, and dates and versions are not floating-point numbers.
class DecimalComma final : public EachLine {
 public:
  using EachLine::EachLine;

 private:
  bool rewrite_line(std::string& text, const Moment& /*at*/, bool is_start) override {
    if (is_start || text.find(" VM (") != std::string::npos || text.starts_with("CommandLine")) return false;
    bool has_changed = false;
    for (std::size_t at = text.find('.', 1); at != std::string::npos; at = text.find('.', at + 1)) {
      const bool is_in_date = at >= 9 && text[at - 9] == 'T' && text[at - 3] == ':';
      if (!is_digit(text[at - 1]) || !is_digit(text[at + 1]) || is_in_date) continue;
      text[at] = ',';
      has_changed = true;
    }
    return has_changed;
  }
};

// Wrappers give UTC, to the nanosecond.
std::string wrapper_stamp(const Moment& at) {
  return fmt::format("{}{:06}Z", rfc3339({at.date().instant}).substr(0, 23),
                     (*at.uptime).count() % 1'000'000);
}

// A container runtime's, syslog's or a service wrapper's, as the seed decides.
class LineWrapper final : public EachLine {
 public:
  using EachLine::EachLine;

 private:
  bool rewrite_line(std::string& text, const Moment& at, bool /*is_start*/) override {
    const std::tm local = fmt::gmtime(std::chrono::system_clock::to_time_t(at.date().instant + at.zone));
    text.insert(0, kind_ == 0   ? wrapper_stamp(at) + " stdout F "
                   : kind_ == 1 ? fmt::format("{:%b %e %T} app-1 java[2417]: ", local)
                                : fmt::format("INFO   | jvm 1    | {:%Y/%m/%d %T} | ", local));
    return true;
  }

  std::size_t kind_ = below(3);
};

class DockerJson final : public EachLine {
 public:
  using EachLine::EachLine;

 private:
  bool rewrite_line(std::string& text, const Moment& at, bool /*is_start*/) override {
    json_.begin_line();
    json_("log", text);
    json_("stream", log().dialect == Dialect::openj9 ? "stderr"sv : "stdout"sv);
    json_("time", wrapper_stamp(at));
    json_.end_line();
    json_.flush();
    text.clear();
    // Go escapes what is special in HTML.
    for (const char each : std::exchange(line_.text, {})) {
      if (each == '<' || each == '>' || each == '&') {
        text += fmt::format("\\u{:04x}", static_cast<int>(each));
      } else {
        text += each;
      }
    }
    return true;
  }

  StringSink line_;
  JsonLines json_{line_};
};

void end_as_on_windows(std::string& text) {
  if (text.ends_with('\n') && !text.ends_with("\r\n")) text.insert(text.size() - 1, "\r");
}

class Crlf final : public EachLine {
 public:
  using EachLine::EachLine;

 private:
  bool rewrite_line(std::string& text, const Moment& /*at*/, bool /*is_start*/) override {
    end_as_on_windows(text);
    return true;
  }
};

class Bom final : public EachLine {
 public:
  using EachLine::EachLine;

 private:
  bool rewrite_line(std::string& text, const Moment& /*at*/, bool /*is_start*/) override {
    if (!std::exchange(is_marked_, true)) text.insert(0, "\xEF\xBB\xBF");
    return true;
  }

  bool is_marked_ = false;
};

class Utf16 final : public EachLine {
 public:
  using EachLine::EachLine;

 private:
  bool rewrite_line(std::string& text, const Moment& /*at*/, bool /*is_start*/) override {
    end_as_on_windows(text);
    std::string wide = std::exchange(is_marked_, true) ? "" : "\xFF\xFE";
    for (const char each : text) wide += {each, '\0'};
    text = std::move(wide);
    return true;
  }

  bool is_marked_ = false;
};

}  // namespace

std::unique_ptr<Hazard> hazard::decimal_comma(HazardSetup setup) {
  return make<DecimalComma>(std::move(setup));
}
std::unique_ptr<Hazard> hazard::line_wrapper(HazardSetup setup) {
  return make<LineWrapper>(std::move(setup));
}
std::unique_ptr<Hazard> hazard::docker_json(HazardSetup setup) { return make<DockerJson>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::crlf(HazardSetup setup) { return make<Crlf>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::bom(HazardSetup setup) { return make<Bom>(std::move(setup)); }
std::unique_ptr<Hazard> hazard::utf16(HazardSetup setup) { return make<Utf16>(std::move(setup)); }

}  // namespace gcsmith
