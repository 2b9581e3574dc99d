#include "app/corpus/corpus_folder.h"

#include <rapidjson/document.h>
#include <rapidjson/pointer.h>

#include "app/corpus/line_templates.h"
#include "app/files/whole_files.h"
#include "emitters/hazards/press.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::int64_t manifest_version = 1;
constexpr auto endings =
    words(".log", ".toml", ".truth.jsonl", ".summary.json", ".lines.jsonl", ".manifest.json");

struct Label {
  std::string_view name;
  Time from;
};

void describe(auto& visit, const Label& label) {
  visit("label", label.name);
  visit("from_uptime_ns", label.from);
}

// A leak is known from the scenario, even where it has had no effect yet.
std::vector<Label> labels_of(const Sample& sample) {
  std::vector<Label> labels;
  for (const Passage& passage : sample.passages) {
    for (const PlacedEvent& each : passage.events) {
      const auto* cue = std::get_if<ScenarioCue>(&each.event);
      if (cue != nullptr && cue->name == "leak" && passage.jvm == sample.passages.back().jvm &&
          labels.empty())
        labels.push_back({name_of(Problem::leak), cue->at.uptime});
    }
  }
  if (sample.recipe.story() == Story::class_leak) labels.push_back({"class_leak", Duration{}});
  for (const Point& point : sample.points) {
    if (point.problem != Problem::leak)
      labels.push_back({name_of(point.problem), point.stretch.from.moment.uptime});
  }
  if (labels.empty()) labels.push_back({"healthy"});
  return labels;
}

void begin_manifest(JsonLines& json, std::string_view format, const std::string& command) {
  json("format", format);
  json("version", Count{manifest_version});
  json("gcsmith", std::string_view(GCSMITH_VERSION));
  json("command", command);
}

std::string manifest_of(const Sample& sample, const Coverage& coverage) {
  const std::string name = sample.recipe.name();
  return json_line([&](JsonLines& json) {
    begin_manifest(json, "gcsmith-log-manifest", sample.command(name + ".toml", name));
    json("log", name + ".log");
    for (const Axis axis : all_axes)
      json(name_of(axis),
           axis == Axis::hazard && sample.hazard == nullptr ? "none" : sample.recipe.value(axis));
    json("flags", sample.settings.java_options);
    json("wording_checked_against",
         was_checked_on_a_real_jvm(sample.recipe) ? "real_jvm"sv : "source_and_public_logs"sv);
    json("labels", labels_of(sample));
    json.object("covers", [&] {
      json("shapes", coverage.shapes);
      json("events", std::vector(coverage.events.begin(), coverage.events.end()));
    });
  });
}

}  // namespace

CorpusFolder::CorpusFolder(fs::path folder, const std::vector<Recipe>& recipes, const std::string& command,
                           bool with_templates, bool force)
    : folder_(std::move(folder)), with_templates_(with_templates) {
  std::vector<std::string> names;
  names.reserve(recipes.size());
  for (const Recipe& recipe : recipes) names.push_back(recipe.name());
  const std::string manifest = json_line([&](JsonLines& json) {
    begin_manifest(json, "gcsmith-corpus", command);
    json("logs", names);
  });

  make_folder(folder_);
  // Another shard writes the manifest before any log, so it is read after the folder is listed.
  const std::set<std::string> present = names_in_folder(folder_);
  const fs::path manifest_path = folder_ / "manifest.json";
  const std::optional<std::string> stored = read_if_there(manifest_path);
  resumes_ = stored == manifest && !force;
  if (resumes_) return;
  if (stored && !force)
    throw InputError("{} is of another corpus; choose another folder, or give --force",
                     manifest_path.string());
  check_writable(folder_, true);
  check_writable(manifest_path);
  for (const std::string& name : names) {
    for (const std::string_view ending : endings) {
      const std::string file = name + std::string(ending);
      if (!present.contains(file)) continue;
      if (!force)
        throw InputError("{} is already there; give --force to overwrite it", (folder_ / file).string());
      check_writable(folder_ / file);
    }
  }
  // A forced run that is interrupted must not leave the logs of the old corpus looking whole, and
  // their templates do not fit the new logs.
  for (const Recipe& recipe : recipes) {
    for (const char* ending : {".manifest.json", ".lines.jsonl"}) {
      if (stored != manifest && present.contains(recipe.name() + ending)) fs::remove(path(recipe, ending));
    }
  }
  write_whole_file(manifest_path, manifest);
}

fs::path CorpusFolder::path(const Recipe& recipe, std::string_view ending) const {
  return folder_ / recipe.name().append(ending);
}

std::optional<Coverage> CorpusFolder::written(const Recipe& recipe) const {
  const auto is_there = [&](std::string_view ending) {
    return (ending == ".lines.jsonl" && !with_templates_) || fs::exists(path(recipe, ending));
  };
  if (!resumes_ || !std::ranges::all_of(endings, is_there)) return std::nullopt;
  rapidjson::Document manifest;
  manifest.Parse<rapidjson::kParseIterativeFlag>(
      read_if_there(path(recipe, ".manifest.json")).value_or("").c_str());
  const rapidjson::Value* shapes =
      manifest.HasParseError() ? nullptr : rapidjson::Pointer("/covers/shapes").Get(manifest);
  if (shapes == nullptr || !shapes->IsString() || shapes->GetStringLength() != line_shapes().size())
    return std::nullopt;
  Coverage coverage;
  coverage.shapes = shapes->GetString();
  if (const rapidjson::Value* events = rapidjson::Pointer("/covers/events").Get(manifest);
      events != nullptr && events->IsArray()) {
    for (const rapidjson::Value& event : events->GetArray()) {
      if (event.IsString()) coverage.events.emplace(event.GetString());
    }
  }
  return coverage;
}

Coverage CorpusFolder::write(const Recipe& recipe) const {
  Sample sample(recipe);
  Coverage coverage(sample);
  const std::string manifest = manifest_of(sample, coverage);
  const std::string summary = json_line(
      [&](JsonLines& json) { write_expected(json, expectation_of(sample.passages), recipe.dialect()); });
  StringSink log;
  StringSink truth;
  Press press(log, &truth, sample.run);
  for (Passage& passage : sample.passages) press.take(std::move(passage));
  press.finish();

  write_whole_file(path(recipe, ".log"), log.text);
  write_whole_file(path(recipe, ".toml"), sample.scenario.toml);
  write_whole_file(path(recipe, ".truth.jsonl"), truth.text);
  write_whole_file(path(recipe, ".summary.json"), summary);
  if (with_templates_) write_whole_file(path(recipe, ".lines.jsonl"), line_templates(log.text));
  write_whole_file(path(recipe, ".manifest.json"), manifest);
  return coverage;
}

Coverage CorpusFolder::ensure(const Recipe& recipe) const {
  std::optional<Coverage> coverage = written(recipe);
  return coverage ? std::move(*coverage) : write(recipe);
}

}  // namespace gcsmith
