#include "sim/flags/launcher.h"

#include <fmt/format.h>

#include <map>

#include "sim/flags/option_kinds.h"
#include "sim/flags/override.h"
#include "tests/support/harness.h"

namespace gcsmith {
namespace {

using Words = std::vector<std::string>;
using testing::ElementsAre;

class Launching : public testing::Test {
 protected:
  [[nodiscard]] Launch launched(const Words& words) const {
    return launch(words, {[this](const std::string& path) { return files.at(path); }, jdk, is_openj9});
  }
  // The options, with each remark after them.
  [[nodiscard]] std::string read(const Words& words) const {
    try {
      const Launch result = launched(words);
      std::string text = fmt::format("{}", fmt::join(result.options, " "));
      for (const std::string& remark : result.remarks) text += " | " + remark;
      return text;
    } catch (const InputError& error) {
      return fmt::format("error: {}", error.what());
    }
  }

  // The same must come of the text in quotes and in a file.
  void expect_paste(const std::string& text, const testing::Matcher<std::string>& expected) {
    files["paste"] = text;
    EXPECT_THAT(read({text}), expected) << text;
    EXPECT_THAT(read({"@paste"}), expected) << "in a file: " << text;
  }

  std::map<std::string, std::string> files;
  int jdk = 21;
  bool is_openj9 = false;
};

TEST_F(Launching, FindsTheSameOptionsInEveryFormOfALine) {
  const std::vector<Words> forms{
      {"java", "-jar", "-Xms1g", "-Xmx2g", "app.jar", "--port", "80"},
      {"java -Xms1g -jar -Xmx2g app.jar"},
      {"-ms1g", "-mx2g"},
      {"-Xms1g -Xmx2g"},
      {"-Xms1g\n# the largest\r\n-Xmx2g\n"},
      {"-Xms1g\u00A0-Xmx2g"},
      {R"(JAVA_OPTS="-Xms1g -Xmx2g")"},
      {"JAVA_OPTS=\u201C-Xms1g -Xmx2g\u201D"},
      {"JAVA_OPTS=-Xms1g -Xmx2g"},
      {"export", "CATALINA_OPTS=-Xmx2g", "JAVA_OPTS=-Xms1g"},
      {"JAVA_TOOL_OPTIONS=-Xms1g -Xmx2g", "java", "-jar", "app.jar"},
      {"JAVA_TOOL_OPTIONS=-Xms1g java -Xmx2g -jar app.jar"},
      {"_JAVA_OPTIONS=-Xmx2g", "JDK_JAVA_OPTIONS=-ms1g", "java", "Main"},
      {"exec nohup \"$JAVA_HOME/bin/java\" -Xms1g \\\n  -Xmx2g -jar $APP_JAR > out.log 2>&1 &"},
      {"#!/bin/sh\nHEAP=2g\nOPTS='-Xms1g'\nOPTS=\"$OPTS -Xmx${HEAP}\"\nexec $JAVA $OPTS -cp \"$CP\" $MAIN "
       "-v"},
      {"OPTS=(-Xms1g)\nOPTS+=(-Xmx${HEAP:-2g})\njava \"${OPTS[@]}\" Main"},
      {"set JAVA_OPTS=-Xms1g -Xmx2g\r\n\"C:\\Program Files\\Java\\bin\\java.exe\" %JAVA_OPTS% ^\r\n -cp "
       "a.jar;b.jar Main"},
      {R"(C:\Program Files\Java\bin\java.exe)", "-Xms1g", "-Xmx2g", "-jar", "my app.jar"},
      {R"(ENTRYPOINT ["java", "-Xms1g","-Xmx2g", "-jar", "/app.jar"])"},
      {R"(CMD ["sh", "-c", "java -Xms1g -Xmx2g -jar /app.jar"])"},
      {"ENV JAVA_OPTS -Xms1g -Xmx2g"},
      {R"(JAVA_OPTS: "-Xms1g -Xmx2g")"},
      {"Environment=\"OPTS=-Xms1g -Xmx2g\"\nExecStart=/usr/bin/java $OPTS -jar /opt/app.jar"},
      {"java", "-Xms1g", "--add-opens", "java.base/java.lang=ALL-UNNAMED", "-Xmx2g", "-m", "app/app.Main",
       "-v"},
  };
  for (const Words& form : forms) EXPECT_EQ(read(form), "-Xms1g -Xmx2g") << form[0];
}

TEST_F(Launching, TellsAListThatBeginsWithAPropertyFromAPropertyThatHoldsAList) {
  EXPECT_THAT(launched({"-Dfoo=bar -Xms1g"}).options, ElementsAre("-Dfoo=bar", "-Xms1g"));
  EXPECT_THAT(launched({"-Dfoo=a - b", "-XX:OnError=kill -9 %p"}).options,
              ElementsAre("-Dfoo=a - b", "-XX:OnError=kill -9 %p"));
  for (const Words& words : {Words{"-Dchild=-Xms1g -Xmx9g"}, Words{"java", "-Dchild=a -Xmx9g"}}) {
    EXPECT_THAT(launched(words).options, ElementsAre(words.back()));
    EXPECT_THAT(launched(words).remarks,
                ElementsAre(testing::StartsWith("the value of -Dchild seems to hold")));
  }
}

TEST_F(Launching, NamesEveryWordThatDoesNotReachTheJvm) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"java", "-jar", "app.jar", "-Xmx1g"}, "so the JVM never sees -Xmx1g"},
      {{"java", "Main", "-verbose:gc"}, "so the JVM never sees -verbose:gc"},
      {{"JAVA_OPTS=-Xmx1g", "java", "Main"}, "java does not read the variable JAVA_OPTS"},
      {{"MaxGCPauseMillis=20"}, "java does not read the variable MaxGCPauseMillis"},
      {{"java $JAVA_OPTS -jar app.jar"}, "$JAVA_OPTS has no value here"},
      {{"java $(cat jvm.txt) -jar app.jar"}, "$(cat has no value here"},
      {{"docker run -m 512m image java -jar app.jar"}, "'docker' and what follows it up to java is skipped"},
      {{"java -Xmx1g Main; java -Xmx2g Main"}, "-Xmx2g | there are several java commands"},
      {{"-Xmx1g", "G1"}, "'G1' is taken as the main class"},
      {{"./start.sh"}, "'start.sh' is neither java nor an option"},
      {{"OPENJ9_JAVA_OPTIONS=-Xmx1g"}, "JDK 21 does not read OPENJ9_JAVA_OPTIONS"},
      {{"java", "\u2013Xmx1g"}, "error: java would take '\u2013Xmx1g' as the main class"},
      {{"-Xmx1g", "UseG1GC"}, "error: java would take 'UseG1GC' as the main class"},
      {{"JAVA_TOOL_OPTIONS=-server"}, "error: JDK 21 would not start: Unrecognized option: -server"},
      {{"JDK_JAVA_OPTIONS=-jar a.jar"},
       "Option -jar is not allowed in environment variable JDK_JAVA_OPTIONS"},
  };
  for (const auto& [words, message] : cases) EXPECT_THAT(read(words), HasSubstr(message));
  jdk = 8;
  EXPECT_EQ(read({"JDK_JAVA_OPTIONS=-Xmx1g"}),
            " | JDK 8 does not read JDK_JAVA_OPTIONS | -Xmx1g is in the pasted text but not applied");
}

TEST_F(Launching, SkipsCommentedOutLines) {
  for (const std::string comment :
       {";Environment=JAVA_TOOL_OPTIONS=-XX:+UseZGC", "  ; Environment=JAVA_TOOL_OPTIONS=-XX:+UseZGC",
        "REM set JAVA_TOOL_OPTIONS=-XX:+UseZGC", "@rem it's java -XX:+UseZGC",
        "::set JAVA_TOOL_OPTIONS=-XX:+UseZGC", "set A= & rem set JAVA_TOOL_OPTIONS=-XX:+UseZGC",
        "<#\n$env:JAVA_TOOL_OPTIONS='-XX:+UseZGC'\n#>", "<!-- -XX:+UseZGC -->", "// java -XX:+UseZGC"})
    expect_paste(comment + "\r\njava -Xmx1g -jar a.jar", "-Xmx1g");
  expect_paste("[Service]\nExecStart=/usr/bin/java -Xms1g \\\n; -XX:+UseZGC \\\n -Xmx2g -jar a.jar",
               "-Xms1g -Xmx2g");
}

TEST_F(Launching, NamesButDoesNotApplyVariablesThatJavaNeverSees) {
  const std::string zgc = "JAVA_TOOL_OPTIONS=-XX:+UseZGC";
  const std::string java = "java -Xmx1g -jar a.jar";
  const std::vector<Words> scripts{
      {java, "export " + zgc},
      {zgc + " ./migrate.sh", java},
      {zgc + " $HOME/migrate.sh", java},
      {zgc + " java Migrate", java},
      {"echo " + zgc, java},
      {"export " + zgc, "unset -v A JAVA_TOOL_OPTIONS", java},
      {"export " + zgc, "export -n JAVA_TOOL_OPTIONS", java},
      {"export " + zgc, "env -u JAVA_TOOL_OPTIONS " + java},
      {"set " + zgc, "set java_tool_options=", java},
      {"$env:" + zgc, "Remove-Item Env:\\JAVA_TOOL_OPTIONS", java},
      {"$env:" + zgc, "$env:JAVA_TOOL_OPTIONS = $null", java},
      {"UnsetEnvironment=JAVA_TOOL_OPTIONS", "Environment=" + zgc, "ExecStart=" + java},
      {"FROM jdk AS build", "ENV " + zgc, "FROM jre", "CMD " + java},
      {"OPTS=-XX:+UseZGC java -Xmx1g $OPTS -jar a.jar"},
  };
  for (const Words& lines : scripts) {
    expect_paste(fmt::format("{}", fmt::join(lines, "\n")),
                 testing::AllOf(testing::StartsWith("-Xmx1g | "), HasSubstr("-XX:+UseZGC")));
  }
}

TEST_F(Launching, AppliesVariablesThatJavaSees) {
  for (const std::string text :
       {"JAVA_TOOL_OPTIONS=-Xms1g\nexport JAVA_TOOL_OPTIONS\njava -Xmx2g Main",
        "set -a\nJAVA_TOOL_OPTIONS=-Xms1g\njava -Xmx2g Main", "A=-Xms1g sh -c 'java $A -Xmx2g Main'",
        "ExecStart=/usr/bin/java $OPTS Main\nEnvironment=\"JAVA_TOOL_OPTIONS=-Xms1g\" \"OPTS=-Xmx2g\"",
        "FROM jre AS base\nENV A=-Xms1g\nFROM base\nCMD java $A $B Main\nENV B=-Xmx2g",
        "command: java Main\nenvironment:\n  - JAVA_TOOL_OPTIONS=-Xms1g -Xmx2g",
        "command: java Main\nenvironment:\n  JAVA_TOOL_OPTIONS: >-\n    -Xms1g\n    -Xmx2g"})
    expect_paste(text, "-Xms1g -Xmx2g");
  expect_paste("export _JAVA_OPTIONS=-Xmx1g\n_JAVA_OPTIONS=-Xmx9g ./migrate.sh\njava Main",
               testing::StartsWith("-Xmx1g | "));
  expect_paste("MAVEN_OPTS=-Xmx1g mvn install", testing::StartsWith("-Xmx1g | 'mvn'"));
  expect_paste("_JAVA_OPTIONS=-Xmx1g\njava Main",
               testing::StartsWith("-Xmx1g | _JAVA_OPTIONS is applied, but java sees it only if"));
}

TEST_F(Launching, DoesNotGuessTheOrderOfVariablesSilently) {
  expect_paste("CATALINA_OPTS=\"-Xmx4g\"\nJAVA_OPTS=\"-Xmx512m\"", "-Xmx512m -Xmx4g");
  expect_paste("A=-Xmx4g\nB='-Xmx4g -Xms1g'", "-Xmx4g -Xmx4g -Xms1g");
  expect_paste("A=-Xmx4g\nB=-XX:MaxHeapSize=1g",
               HasSubstr("whether A or B comes last; -XX:MaxHeapSize=1g is taken to override -Xmx4g"));
  expect_paste("A=-XX:+UseNUMA\nB=-XX:-UseNUMA", HasSubstr("whether A or B comes last"));
  expect_paste("A='-Xmx4g'\n-Xmx1g", HasSubstr("whether A or the rest of the line comes last"));
}

TEST_F(Launching, ReadsOtherDialects) {
  for (const std::string text :
       {"env:\n- name: JAVA_TOOL_OPTIONS\n  value: \"-Xms1g -Xmx2g\" # heap\ncommand: java Main",
        "command: [\"java\",\"-Xms1g\",\"-Xmx$(HEAP)\",\"Main\"]\nenv:\n- value: 2g\n  name: HEAP",
        "- name: JAVA_OPTS\n  value: >-\n    -Xms1g\n    -Xmx2g",
        "$env:JAVA_TOOL_OPTIONS=\"-Xms1g -Xmx2g\"\njava -jar a.jar",
        "$Env:OPTS = '-Xms1g'; $Env:OPTS += ' -Xmx2g'; java $Env:OPTS -jar a.jar",
        "@echo off\r\nsetlocal\r\n@set opts=-Xms1g -Xmx2g\r\njava %OPTS% -jar a.jar",
        "ExecStart=-/usr/bin/java -Xms1g -Xmx2g -jar a.jar",
        "ExecStart=@/usr/bin/java app -Xms1g -Xmx2g -jar a.jar",
        "1234 Kafka -Xms1g -Xmx2g\n1250 Jps -Dapplication.home=/jdk",
        "Picked up JAVA_TOOL_OPTIONS: -Xms1g -Xmx2g",
        "$ java Main\nNOTE: Picked up JDK_JAVA_OPTIONS: -Xmx2g\nPicked up JAVA_TOOL_OPTIONS: -Xms1g"})
    expect_paste(text, "-Xms1g -Xmx2g");
  EXPECT_EQ(read({"ExecStart=-/usr/bin/java", "-Xmx1g", "Main"}), "-Xmx1g");
  expect_paste("jsvc -user tomcat -Xmx1g Main", testing::StartsWith("-Xmx1g | 'jsvc' is not java"));
  expect_paste(
      "spark-submit --executor-memory 4g --driver-java-options '-Da=b -Xmn9m' --conf "
      "\"spark.executor.extraJavaOptions=-XX:+UseParallelGC -Xmn300m\" --class Main app.jar",
      testing::AllOf(testing::StartsWith("-Xmx4g -XX:+UseParallelGC -Xmn300m | Spark's executor"),
                     HasSubstr("-Xmn9m is in")));
  expect_paste("spark.driver.memory 512\nspark.driver.extraJavaOptions -Xmn9m",
               testing::StartsWith("-Xmx512m -Xmn9m | Spark's driver"));
}

TEST_F(Launching, AppliesElasticsearchsLinesByJdk) {
  const std::string text = "## heap\n-Xmx1g\n8-13:-XX:+UseConcMarkSweepGC\n14-:-XX:+UseG1GC\n8:-Xmn9m\n";
  expect_paste(text,
               "-Xmx1g -XX:+UseG1GC | the lines for JDKs other than 21 are skipped with "
               "-XX:+UseConcMarkSweepGC -Xmn9m");
  jdk = 13;
  expect_paste(text, testing::StartsWith("-Xmx1g -XX:+UseConcMarkSweepGC | "));
  jdk = 8;
  expect_paste(text, testing::StartsWith("-Xmx1g -XX:+UseConcMarkSweepGC -Xmn9m | "));
}

TEST_F(Launching, NamesAGcOptionThatIsLostInAnyWay) {
  for (const std::string line :
       {"wrapper.java.additional.1=-Xmn9m", "jmeter -J-Xmn9m",
        "A=-Xmn9m\nA=", "ExecStop=/usr/bin/java -Xmn9m Stop", R"({"options":["-Xmn9m"]})", "java -Xmn9m Old"})
    expect_paste(line + "\njava -Xmx1g Main",
                 testing::AllOf(testing::StartsWith("-Xmx1g | "), HasSubstr("-Xmn9m")));
}

TEST_F(Launching, NamesOnlyThePropertyThatHoldsALostOption) {
  for (const std::string text :
       {"java -Dkey=-Xmxsecret Main", "A=\"-Dkey='a -Xmxsecret'\"\njava Main",
        "mvn -Dkey=\"a -Xmxsecret\"\njava Main", "x.y=-Dkey=a,-Xmxsecret\njava Main"})
    expect_paste(text,
                 testing::AllOf(HasSubstr("the value of -Dkey"), Not(testing::ContainsRegex("\\|.*secret"))));
}

TEST_F(Launching, NoMessageEchoesAPropertysValue) {
  for (const Words& words :
       {Words{"-Dkey=top secret -Xmx1g"}, Words{"java -Dkey=top secret -Xmx1g Main"},
        Words{"JAVA_TOOL_OPTIONS=-Dkey=top secret"}, Words{"-Xmx1g", "-Dkey=top", "secret"}})
    EXPECT_THAT(read(words), testing::AllOf(HasSubstr("-Dkey"), Not(HasSubstr("secret"))));
  EXPECT_EQ(without_private_text("-javaagent:/opt/a.jar=key=secret"), "-javaagent");
  EXPECT_EQ(without_private_text("-XX:HeapDumpPath=dumps"), "-XX:HeapDumpPath");
  EXPECT_EQ(without_private_text("-Xlog:gc*:file=/home/me/gc.log:time"), "-Xlog:gc*:file=gc.log:time");
  EXPECT_EQ(without_private_text("-XX:ShenandoahGCMode=satb"), "-XX:ShenandoahGCMode=satb");
}

TEST_F(Launching, ReadsEachKindOfFileByItsOwnRulesAndInTheJvmsOrder) {
  files = {{"flags.rc", "# first\r\n+UseSerialGC NewRatio=3\r\n"},
           {"vm.opts", "\xEF\xBB\xBF-Xms1g '-Da=b c'"},
           {"args", "-XX:VMOptionsFile=vm.opts -Xmn9m#young\n-XX:Flags=flags.rc"},
           {"wide", std::string("\xFF\xFE-\0X\0r\0s\0\r\0\n\0", 14)},
           {"nested", "-XX:VMOptionsFile=vm.opts"},
           {"setenv.sh", "# sizes\nexport JAVA_OPTS=\"-Xms1g -Xmx2g\"\n"}};
  EXPECT_THAT(
      read({"JAVA_TOOL_OPTIONS=-Xint", "java", "@args", "@wide", "Main", "@absent"}),
      testing::StartsWith("-XX:+UseSerialGC -XX:NewRatio=3 -Xint -Xms1g -Da=b c -Xrs | a # follows -Xmn9m"));
  files["blank"] = "\r\n";
  EXPECT_EQ(read({"@blank"}), " | blank is empty");
  EXPECT_EQ(read({"@setenv.sh"}), "-Xms1g -Xmx2g");
  EXPECT_THAT(read({"-XX:VMOptionsFile=nested"}), HasSubstr("may not refer to a VM options file"));
  EXPECT_THAT(read({"-XX:VMOptionsFile=vm.opts", "@nested"}), HasSubstr("is already specified"));
}

TEST_F(Launching, OpenJ9HasItsOwnFileAndVariables) {
  is_openj9 = true;
  files = {{"j9.opts", "# policy\n-Xgcpolicy:optthruput\n-Dname=a b -Xmx1g\n"}};
  EXPECT_THAT(
      launched({"IBM_JAVA_OPTIONS=-Xms2m", "OPENJ9_JAVA_OPTIONS=-Xms1m", "-Xoptionsfile=j9.opts"}).options,
      ElementsAre("-Xms1m", "-Xms2m", "-Xoptionsfile=j9.opts", "-Xgcpolicy:optthruput", "-Dname=a b",
                  "-Xmx1g"));
}

TEST_F(Launching, RefusesWhatIsPastItsLimits) {
  std::string doubling = "A=-Xint";
  for (int line = 0; line < 60; ++line) doubling += "\nA=$A$A";
  EXPECT_THAT(read({doubling}), HasSubstr("expand to more than 16MB"));
  EXPECT_THAT(read(Words(10'001, "-Xint")), HasSubstr("more than 10000 java flags"));
}

TEST(Override, AScenariosFlagsGoWithTheirCollector) {
  const Words preset{"-XX:+UseConcMarkSweepGC", "-XX:+UseCMSInitiatingOccupancyOnly"};
  EXPECT_THAT(overridden(preset, {"-XX:+UseG1GC"}), ElementsAre("-XX:+UseG1GC"));
  EXPECT_THAT(overridden(preset, {preset[0]}), ElementsAre(preset[1], preset[0]));
}

TEST(Override, AScenariosSizesDoNotOutrankTheUsersShares) {
  const Words preset{"-Xms2g", "-Xmx2g", "-Xmn300m"};
  EXPECT_THAT(overridden(preset, {"-XX:MaxRAMPercentage=75"}), ElementsAre("-XX:MaxRAMPercentage=75"));
  EXPECT_THAT(overridden(preset, {"-XX:NewRatio=1"}), ElementsAre("-Xms2g", "-Xmx2g", "-XX:NewRatio=1"));
  EXPECT_THAT(overridden(preset, {"-XX:MaxHeapSize=200m"}), ElementsAre("-Xmx2g", "-XX:MaxHeapSize=200m"));
}

}  // namespace
}  // namespace gcsmith
