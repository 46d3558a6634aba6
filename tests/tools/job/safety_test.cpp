// What a job may read and write, and what a failure leaves. It runs in `here`; `elsewhere` lies beside that.
#include "tests/support/command_test.h"

namespace wfrt {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* one_sphere = "sphere { 3 * z, 1 }\n";
constexpr const char* one_triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n";
constexpr const char* lua_render =
    "gr.render(gr.sphere('s'), name or 'l.png', 2, 2, {0,0,5}, {0,0,-1}, {0,1,0}, 40, {0,0,0}, {})";

class Safety : public CommandTest {
 public:
  Safety() {
    put("s.pov", one_sphere);
    write("elsewhere/notes.txt", "mine");
    put(".private/key", "\"a secret\"");
  }
  void TearDown() override {
    EXPECT_EQ(read("elsewhere/notes.txt"), "mine");
    EXPECT_EQ(got(".private/key"), "\"a secret\"");
    EXPECT_THAT(files_with(".tmp"), IsEmpty());
  }

  void put(const std::string& name, const std::string& text) const { write("here/" + name, text); }
  std::string got(const std::string& name) const { return read("here/" + name); }
  bool has(const std::string& name) const { return exists(path() / "here" / name); }
  void link(const std::string& name, const std::string& target) const {
    create_symlink(target, path() / "here" / name);
  }

  Outcome passes(const std::string& script) const { return succeed(in_here(script)); }
  void fails(const std::string& script, const std::string& words, int status = 1) const {
    const Outcome outcome = run(in_here(script));
    EXPECT_EQ(outcome.status, status) << script << "\n" << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr(words)) << script;
    EXPECT_THAT(outcome.err + outcome.out, Not(HasSubstr("secret"))) << script;
  }

 private:
  // `limited N ...` lets no file grow past N KiB, and `small ...` renders a tiny picture.
  static std::string in_here(const std::string& script) {
    return "cd here; set -o pipefail; small() { wfrt \"$@\" +W2 +H2; }\n"
           "limited() { (ulimit -f $1; small \"${@:2}\") 2>&1 | cat >&2; }\n" +
           script;
  }
};

TEST_F(Safety, NoOutputReplacesAnInput) {
  const std::string scene = R"(#include "parts.txt" plane { z, 1 pigment { image_map { png "t-heat.png" } } })";
  put("t.pov", scene);
  put("parts.txt", "// parts");
  put("job.txt", "Input_File_Name=t.pov");
  passes("small s.pov -o t-heat.png");
  const std::string texture = got("t-heat.png");
  link("alias", "parts.txt");
  for (const char* arguments : {"t.pov --stats parts.txt", "t.pov --stats alias", "t.pov +GAparts.txt",
                                "t.pov +GAparts.txt +GP", "t.pov +GIparts.txt", "t.pov -o t-heat.png", "t.pov +Ot-heat",
                                "Include_Ini=job.txt --stats job.txt", "- --stats parts.txt <parts.txt",
                                "heatmap t.pov", "compare t.pov -o t-heat.png", "bench t.pov --html parts.txt"})
    fails(std::string("small ") + arguments, "would replace");
  for (const char* arguments :
       {"--stats t.pov s.pov", "s.pov +GAt.pov", "s.pov +GIt.pov", "bench --json t.pov s.pov", "s.pov --stats s.png"})
    fails(std::string("small ") + arguments, "by its extension");
  fails("small s.pov --stats both +GAboth", "two outputs");
  put("knot_spheres.pov", "edited");
  fails("wfrt bench --save-scenes .", "would replace");
  EXPECT_EQ(got("t.pov") + got("parts.txt") + got("job.txt") + got("knot_spheres.pov"),
            scene + "// partsInput_File_Name=t.povedited");
  EXPECT_EQ(got("t-heat.png"), texture);
}

TEST_F(Safety, ASceneReplacesItsStateButNoOtherInput) {
  passes("small s.pov -o wall.png");
  put("a.ini", "Input_File_Name=w.pov");
  for (const std::string name : {"w.pov", "a.ini", "wall.png"}) {
    put("w.pov", "plane { z, 1 pigment { image_map { png \"wall\" } } } #fopen F \"" + name + "\" write");
    fails("small a.ini", "is refused");
  }
  put("state.inc", "#declare N = 1;");
  put("w.pov", R"(#include "state.inc" #fopen F "state.inc" write #write (F, "#declare N = ", N + 1, ";"))");
  passes("small w.pov");
  EXPECT_EQ(got("state.inc"), "#declare N = 2;");
}

TEST_F(Safety, AFailedWriteIsAnErrorAndLeavesTheOldFile) {
  const std::string much = "#for (I, 1, 300) #write (F, \"0123456789\") #end ";
  put("open.pov", "#fopen F \"old\" write " + much);
  put("closed.pov", "#fopen F \"old\" write " + much + "#fclose F");
  put("append.pov", "#fopen F \"old\" append " + much + "#fclose F");
  put("talk.pov", "#for (I, 1, 300) #debug \"0123456789\" #end");
  put("old", "earlier");
  for (const char* arguments :
       {"1 open.pov", "1 closed.pov", "1 append.pov", "1 talk.pov +GDold", "1 talk.pov +GDold +GP",
        "0 s.pov --stats old", "0 s.pov +GIold", "0 bench s.pov --json old"}) {
    fails(std::string("limited ") + arguments + " -F", "cannot write 'old'");
    EXPECT_EQ(got("old"), "earlier") << arguments;
  }
  put("broken.pov", "#fopen F \"old\" write " + much + "sphere {");
  fails("small broken.pov", "the end of the file");
  EXPECT_EQ(got("old"), "earlier");
}

TEST_F(Safety, AFileIsWrittenHoweverItIsClosed) {
  put("w.pov", R"(#fopen F "a" write #write (F, 1) #fopen F "a" append #write (F, 2) #undef F
                  #fopen G "a" append #write (G, 3) #fopen H "a" read #read (H, N) #write (G, ",", N + 1)
                  #fopen L "long" write #for (I, 1, 30000) #write (L, "0123456789") #end)");
  passes("small w.pov");
  EXPECT_EQ(got("a"), "123,124");
  EXPECT_EQ(got("long").size(), 300000);
}

TEST_F(Safety, ClosedStreamsCorruptNothing) {
  put("t.pov", "#fopen F \"data\" write #debug \"talk\" #write (F, 7) #fclose F");
  passes("small t.pov -o open.png && small t.pov -o closed.png --stats s.json <&- >&- 2>&-");
  EXPECT_TRUE(same_bytes("here/open.png", "here/closed.png"));
  EXPECT_EQ(got("data"), "7");
  for (const char* script :
       {"small s.pov -o - >&-", "small info s.pov >&-", "small info s.pov >/dev/full", "wfrt s.pov +FP -o - | true"})
    fails(script, "cannot write to standard output");
  fails("small - <&-", "standard input");
}

TEST_F(Safety, AnIniFileOpensNoFolder) {
  put("w.pov", "#fopen F \"../elsewhere/notes.txt\" write");
  put("w.inc", got("w.pov"));
  write("elsewhere/e.pov", one_sphere);
  for (const char* text : {"+Is.pov Debug_File=../elsewhere/notes.txt", "+Is.pov +GI../elsewhere/notes.txt",
                           "+Is.pov +GA.private/key", "+Iw.pov +O../elsewhere/", "+Iw.pov +O../elsewhere/w.png",
                           "+I../elsewhere/e.pov +HIw.inc", "+I../elsewhere/absent.pov +GA../elsewhere/notes.txt",
                           "+I.private/key", "+Is.pov +L.private +HIkey", "+Is.pov Include_Ini=.private/key"}) {
    put("a.ini", text);
    fails("small a.ini", "is refused");
  }
  put("povray.ini", "+GA../elsewhere/notes.txt");
  fails("povray s.pov", "povray.ini:1:1: error:");

  put("a.ini", "+Is.pov +O../elsewhere/notes.txt +GAnotes.txt");
  passes("small a.ini && small compare a.ini && small heatmap a.ini");
  EXPECT_TRUE(has("../elsewhere/notes.txt.png"));
  EXPECT_TRUE(has("notes.txt"));
}

TEST_F(Safety, WhatTheUserNamesIsTrusted) {
  put("w.pov", "#include \"key\" #fopen F \"../elsewhere/data\" write");
  put(".library/key", "");
  passes("small w.pov +L.library -o ../elsewhere/ +GA../log --stats .private/s.json");
  EXPECT_TRUE(has("../elsewhere/data") && has("../log") && has(".private/s.json"));

  write("elsewhere/job/e.pov", "#fopen F \"../elsewhere/job/data\" write");
  write("elsewhere/job/e.ini", "+Ie.pov Fatal_File=../elsewhere/job/fatal");
  passes("small ../elsewhere/job/e.ini");
  EXPECT_TRUE(has("../elsewhere/job/data") && has("../elsewhere/job/fatal"));

  put("i.pov", "#include \"key\"");
  passes("mkdir -p ~/.povray/3.7; echo +L.library >~/.povray/3.7/povray.ini; povray i.pov +W2 +H2");
}

TEST_F(Safety, ARefusedJobAndInfoWriteNoLog) {
  for (const char* text :
       {"Post_Scene_Command=true", "Field_Render=on", "+SC9 +EC3", "+Onowhere/s.png", "+KFF3 +SF5"}) {
    put("a.ini", std::string("+Is.pov All_File=./log\n") + text);
    EXPECT_NE(run("cd here; wfrt a.ini").status, 0) << text;
    EXPECT_FALSE(has("log")) << text;
  }
  passes("small info s.pov +GAlog");
  EXPECT_FALSE(has("log"));
}

TEST_F(Safety, ADefaultNameFollowsNoLinkOut) {
  for (const char* name : {"s.png", "s1.png", "s-heat.png", "s-difference.png", "named.png", "alltext.out", "s.ini"})
    link(name, "../elsewhere/notes.txt");
  put("a.ini", "+Onamed.png");
  for (const char* arguments : {"s.pov", "s.pov -o .", "s.pov +KFF2", "heatmap s.pov", "compare s.pov", "s.pov a.ini"})
    fails(std::string("small ") + arguments, "is a link");
  for (const char* arguments : {"All_File=true", "Create_Ini=true"})
    fails(std::string("small s.pov -F ") + arguments, "is refused");
  link("typed.png", "../elsewhere/typed.png");
  write("elsewhere/typed.png", "");
  passes("small s.pov -o typed.png");
  EXPECT_EQ(size_of("elsewhere/typed.png"), std::pair(2, 2));
}

TEST_F(Safety, ScenesReadNothingHidden) {
  link("open", ".private");
  link("plain", "open/key");
  link(".dotfile", "../elsewhere/notes.txt");
  for (const std::string name : {".private/key", ".PRIVATE\\\\KEY", "open/key", "plain", ".dotfile",
                                 "../here/.private/key", "/proc/self/cwd/s.pov"}) {
    const std::string quoted = '"' + name + '"';
    for (const std::string& text :
         {"#include " + quoted, "#fopen F " + quoted + " read #read (F, S) #debug S",
          "#declare A = file_exists(" + quoted + ");", "text { ttf " + quoted + " \"a\" 1, 0 }",
          "sphere { 0, 1 pigment { image_map { png " + quoted + " } } }"}) {
      put("r.pov", text);
      fails("small r.pov", "is refused");
    }
    for (const std::string call : {"print(io.open(f):read('a'))", "dofile(f)", "gr.sphere('s'):set_texture(f)"}) {
      put("r.lua", std::string("f = ").append(quoted).append(" ").append(call));
      fails("small r.lua", "is refused");
    }
  }
  put("r.lua", "string.gsub = function() return '@.private/key' end load('error(1)', 'x')()");
  fails("small r.lua", "error:");
}

TEST_F(Safety, MeshesReadNothingHidden) {
  link("plain.png", ".private/key");
  put("m.obj", std::string("mtllib .private/key\n") + one_triangle);
  fails("small m.obj", "m.obj:1:");
  // The last is not beside the mesh, but is found from the working folder.
  for (const std::string name : {"../../.private/key", "../../plain.png", ".private/key"}) {
    put("deep/down/m.obj", std::string("mtllib m.mtl\n") + one_triangle);
    put("deep/down/m.mtl", "newmtl m\nmap_Kd " + name);
    const Outcome outcome = run("cd here; wfrt deep/down/m.obj");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::ContainsRegex("m.mtl:2:.*(is refused|cannot find)"));
  }
}

TEST_F(Safety, ScenesWriteNothingHidden) {
  link("plain", ".private/key");
  for (const std::string name : {".private/key", ".new", "plain", "plain\\u0000/../other"}) {
    put("w.pov", "#fopen F \"" + name + "\" write #fclose F");
    fails("small w.pov", "is refused");
  }
  put("l.lua", std::string("name = '.private/l.png' ") + lua_render);
  passes("wfrt l.lua");
  EXPECT_TRUE(has("l.png") && !has(".private/l.png") && !has(".new"));
}

TEST_F(Safety, ASceneInAHiddenFolderWorks) {
  put(".cache/job/h.pov", R"(#include "beside.inc" #include "../shared.inc" #fopen F ".cache/job/data" write)");
  put(".cache/job/beside.inc", one_sphere);
  put(".cache/shared.inc", "");
  put(".cache/job/l.lua", std::string("dofile('beside.inc.lua') ") + lua_render);
  put(".cache/job/beside.inc.lua", "");
  passes("small .cache/job/h.pov && small .cache/job/l.lua");
  EXPECT_TRUE(has(".cache/job/h.png") && has(".cache/job/data"));

  write("store/t.pov", "#include \"" + (path() / "here/.linked/t.inc").string() + '"');
  write("store/t.inc", "");
  link(".linked", "../store");
  put("a.ini", "+I.linked/t.pov");
  passes("small .linked/t.pov && small a.ini");

  put(".cache/job/h.pov", R"(#fopen F ".cache/shared.inc" write)");
  fails("small .cache/job/h.pov", "is refused");
}

TEST_F(Safety, ADeclaredValueIsOneExpression) {
  for (const std::string value : {R"(1; #fopen F "made" write #fclose F #declare B=1)", R"(1 #fopen F "made" write)",
                                  R"("a" include "s.pov")", "1; sphere { 0, 1 }"})
    fails("small s.pov --declare 'A=" + value + "'", "one expression");
  for (const std::string value : {"\"a\" sphere { 0, 1 }", "1 sphere { 0, 1 }", "1 /*", "\"a"})
    fails("small s.pov +MV3.1 --declare 'A=" + value + "'", "error:");
  EXPECT_FALSE(has("made"));
  put("d.pov", "#debug concat(A, str(B.y + C, 0, 0))");
  EXPECT_THAT(passes("small d.pov --declare 'A=\"#;\"' --declare 'B=<1, 2, 3> * 2 // twice' --declare 'C=1;'").err,
              HasSubstr("#;5"));
}

TEST_F(Safety, ControlCharactersAreMadeVisible) {
  put("\x1b[2J.pov", R"(#debug "\u001b]0;\a\r\u009b\tend\n" #warning "\u001b")");
  const Outcome outcome = passes(
      "small ?'[2J.pov' +GAlog; small info ?'[2J.pov'; small heatmap ?'[2J.pov'; "
      "small compare ?'[2J.pov'; small bench ?'[2J.pov'; ! small $'--\\e'");
  EXPECT_THAT(outcome.err, HasSubstr("\\x1b]0;\\x07\\x0d\\xc2\\x9b\tend\n"));
  EXPECT_THAT(outcome.out, HasSubstr("\\x1b[2J.pov"));
  EXPECT_THAT(outcome.out + outcome.err + got("log"), Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace wfrt
