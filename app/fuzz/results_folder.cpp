#include "app/fuzz/results_folder.h"

#include <pugixml.hpp>
#include <sstream>

#include "app/fuzz/finding_files.h"
#include "sim/input_error.h"

namespace gcsmith {
namespace {

namespace fs = std::filesystem;

std::string folder_name(std::string key) {
  std::erase(key, '+');
  key.erase(key.find(':'), 1);
  std::ranges::replace(key, ' ', '_');
  std::ranges::replace(key, ':', '-');
  return key;
}

class JUnitReport {
 public:
  JUnitReport() { suite_.append_attribute("name") = "gcsmith fuzz"; }

  // `outcome` is "failure", "skipped", or null for a pass.
  void add(const char* group, const std::string& name, const char* outcome, const std::string& message = "",
           const std::string& text = "") {
    pugi::xml_node test = suite_.append_child("testcase");
    test.append_attribute("classname") = group;
    test.append_attribute("name") = name.c_str();
    if (outcome == nullptr) return;
    pugi::xml_node result = test.append_child(outcome);
    result.append_attribute("message") = message.c_str();
    result.text() = text.c_str();
  }

  std::string text() {
    for (const auto& [key, path] :
         {std::pair("tests", "testcase"), {"failures", "testcase/failure"}, {"skipped", "testcase/skipped"}})
      suite_.append_attribute(key) = suite_.select_nodes(path).size();
    std::ostringstream out;
    document_.save(out, "  ");
    return out.str();
  }

 private:
  pugi::xml_document document_;
  pugi::xml_node suite_ = document_.append_child("testsuites").append_child("testsuite");
};

}  // namespace

ResultsFolder::ResultsFolder(fs::path folder, bool force) : made_(std::move(folder)) {
  for (const std::string_view name : {"findings", "findings.txt", "junit.xml"}) {
    if (!force && fs::exists(folder_ / name))
      throw InputError("{} is already there; choose another folder, or give --force",
                       (folder_ / name).string());
    check_writable(folder_ / name, name == "findings");
  }
}

// Whatever else was put beside them stays.
void ResultsFolder::remove_earlier_findings() const {
  if (!fs::is_directory(folder_ / "findings")) return;
  for (const std::string& name : names_in_folder(folder_ / "findings")) {
    const fs::path finding = folder_ / "findings" / name;
    if (!fs::exists(finding / "finding.json")) continue;
    for (const std::string_view file : finding_files) fs::remove(finding / file);
    if (fs::is_empty(finding)) fs::remove(finding);
  }
}

std::vector<std::string> ResultsFolder::write(const Casebook& casebook, const Support& support,
                                              const std::string& parser_options) const {
  remove_earlier_findings();
  JUnitReport junit;
  for (const std::string& dialect : support.read) junit.add("dialects", dialect, nullptr);
  for (const std::string& dialect : support.unsupported)
    junit.add("dialects", dialect, "skipped", "unsupported");
  std::string list = "# Give this file to gcsmith fuzz --known, and only other findings fail.\n";
  std::vector<std::string> lines;
  for (const Case& each : casebook.cases()) {
    const std::string key = casebook.key_of(each);
    list += key + '\n';
    if (!each.example) {
      junit.add("findings", key, "skipped", fmt::format("known; {} logs failed", each.failures));
      continue;
    }
    const fs::path folder = folder_ / "findings" / folder_name(key);
    const std::string headline = headline_of(each.example->log.acceptable(), each.example->verdict);
    junit.add("findings", key, "failure", headline,
              write_finding(folder, key, *each.example, each.failures, parser_options));
    lines.push_back(fmt::format("{}\n  {} ({} logs)\n  {}\n", key, headline,
                                std::max<std::int64_t>(each.failures, 1), folder.string()));
  }
  write_whole_file(folder_ / "findings.txt", list);
  write_whole_file(folder_ / "junit.xml", junit.text());
  return lines;
}

}  // namespace gcsmith
