#include "app/fuzz/parser_driver.h"

#include <fmt/core.h>
#include <rapidjson/document.h>

#include <algorithm>
#include <cmath>
#include <csignal>

#include "app/files/output_file.h"

namespace gcsmith {
namespace {

constexpr std::size_t npos = std::string_view::npos;

// The path never passes through the shell's parser: each {} becomes the script's first argument.
std::string script_of(std::string_view line) {
  std::string script;
  char quote = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line.substr(at).starts_with("{}")) {
      script += quote == '\'' ? R"('"$1"')" : quote == '"' ? "${1}" : R"("$1")";
      ++at;
      continue;
    }
    const char each = line[at];
    script += each;
    if (each == '\\' && quote != '\'' && at + 1 < line.size()) {
      script += line[++at];
    } else if (each == quote || (quote == 0 && (each == '\'' || each == '"'))) {
      quote = quote == 0 ? each : '\0';
    }
  }
  return script;
}

void take_members(const rapidjson::Document& object, Answer& answer) {
  for (const auto& member : object.GetObject()) {
    const std::string_view key = member.name.GetString();
    const auto index = static_cast<std::size_t>(std::ranges::find(figure_keys, key) - figure_keys.begin());
    if (index < figure_keys.size() && !member.value.IsNull())
      answer.figures.at(index) = member.value.IsNumber() ? member.value.GetDouble() : std::nan("");
    if ((key == "error" || key == "crash") && member.value.IsString()) {
      answer.kind = key == "error" ? Answer::Kind::refused : Answer::Kind::crashed;
      answer.message = member.value.GetString();
    }
  }
}

// Of the last JSON object that begins a line. Returns whether there is one. No text is parsed more than
// twice.
bool read_json(const std::string& out, Answer& answer) {
  const auto start_after = [&](std::size_t at) {
    at = out.find("\n{", at);
    return at == npos ? npos : at + 1;
  };
  std::optional<Answer> last;
  for (std::size_t start = out.starts_with('{') ? 0 : start_after(0); start != npos;) {
    rapidjson::StringStream text(out.c_str() + start);
    rapidjson::Document object;
    object.ParseStream<rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseNanAndInfFlag |
                       rapidjson::kParseIterativeFlag | rapidjson::kParseFullPrecisionFlag>(text);
    if (!object.HasParseError()) {
      take_members(object, last.emplace());
      start = start_after(start + text.Tell());
      continue;
    }
    // An object that was left open may have taken in a whole one.
    const std::size_t inner = std::string_view(out).substr(start, text.Tell() + 1).rfind("\n{");
    start = start_after(inner == npos ? start : start + inner);
  }
  if (last) answer = std::move(*last);
  return last.has_value();
}

std::string last_words(const Process& process) {
  constexpr std::size_t most = 1500;
  const std::string& text = process.err.empty() ? process.out : process.err;
  return text.substr(text.size() - std::min(text.size(), most));
}

// An exception that nothing caught is a crash, whatever the status.
Answer failure_of(const Process& process) {
  constexpr int shell_signal = 128;
  constexpr auto uncaught = words("Traceback (most recent", "Exception in thread", "panicked at",
                                  "panic: ", "\n    at ", "Sanitizer", "terminate called");
  const int signal = process.status > shell_signal && process.status < shell_signal + NSIG
                         ? process.status - shell_signal
                         : process.signal;
  if (signal != 0)
    return {Answer::Kind::crashed, {}, fmt::format("signal {}\n{}", signal, last_words(process))};
  const bool has_crashed =
      std::ranges::any_of(uncaught, [&](std::string_view sign) { return process.err.find(sign) != npos; });
  return {has_crashed ? Answer::Kind::crashed : Answer::Kind::refused,
          {},
          fmt::format("status {}\n{}", process.status, last_words(process))};
}

}  // namespace

Answer ParserDriver::ask_once(Duration timeout) const {
  Process process({"/bin/sh", "-c", script_of(command_.line), "parser", log_path_.string()});
  process.close_input();
  if (!process.await_end(timeout)) return {Answer::Kind::hung};
  if (process.status != 0 || process.signal != 0) return failure_of(process);
  Answer answer;
  read_json(process.out, answer);
  return answer;
}

Answer ParserDriver::ask_persistent(Duration timeout) {
  if (!process_)
    process_ = std::make_unique<Process>(std::vector<std::string>{"/bin/sh", "-c", command_.line});
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  process_->send(log_path_.string() + '\n', timeout);
  Answer answer{Answer::Kind::hung};
  while (process_->await_line_or_end(deadline - std::chrono::steady_clock::now())) {
    const std::size_t end = process_->out.find('\n');
    if (end == npos) {
      answer = failure_of(*process_);
      answer.kind = Answer::Kind::crashed;
      break;
    }
    const std::string line = process_->out.substr(0, end);
    process_->out.erase(0, end + 1);
    if (Answer said; read_json(line, said)) {
      process_->err.clear();
      if (process_->has_ended) process_.reset();
      return said;
    }
  }
  process_.reset();
  return answer;
}

void ParserDriver::put_log(std::optional<std::string_view> text) const {
  std::filesystem::remove(log_path_);
  if (text) OutputFile(log_path_.string(), OutputFile::Mode::write_directly).write(*text);
}

Answer ParserDriver::ask(std::optional<std::string_view> text, Duration timeout) {
  // The time that it takes to start again is not that of the log.
  if (command_.is_persistent && !process_ && !first_read_.empty()) {
    put_log(first_read_);
    ask_persistent(command_.timeout);
  }
  put_log(text);
  const auto start = std::chrono::steady_clock::now();
  Answer answer = command_.is_persistent ? ask_persistent(timeout) : ask_once(timeout);
  answer.took = std::chrono::steady_clock::now() - start;
  if (first_read_.empty() && answer.kind == Answer::Kind::read) first_read_ = text.value_or("");
  return answer;
}

}  // namespace gcsmith
