// POV-Ray's command line, as people and other programs write it.
#include "tests/support/command_test.h"

namespace wfrt {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Povray : public CommandTest {
 public:
  Povray() { write("x.pov", flat_scene); }

  // '#' for each pixel of a row that is not black.
  std::string lit(const std::string& name, int y) const {
    std::string row;
    for (int x = 0; x < image(name)->width; ++x) row += levels(name, x, y)[0] > 0 ? '#' : '.';
    return row;
  }
};

TEST_F(Povray, NamesItsOutputAsPovrayDoes) {
  write("sub/t.pov", flat_scene);
  write("dir/keep", "");
  const std::pair<const char*, const char*> cases[] = {
      {"sub/t.pov", "sub/t.png"},   {"+Isub/t +Odir/", "dir/t.png"},
      {"-Ix.pov -Oout", "out.png"}, {"x.pov +Oout.jpg", "out.jpg.png"},
      {"x.pov +fp", "x.ppm"},       {"x.pov '+O\"a b.png\"'", "a b.png"},
      {"x.pov -FP +F", "x.ppm"},    {"+Iabsent.pov x.pov output_file_name=y", "y.png"},
  };
  for (const auto& [arguments, name] : cases) {
    succeed(std::string("povray +W2 +H2 ") + arguments);
    EXPECT_TRUE(remove(path() / name)) << arguments;
  }
  succeed("povray x.pov +W2 +H2 -F");
  EXPECT_THAT(files_with(".png"), IsEmpty());
  expect_failure("povray x.pov +Onowhere/x", 1, "nowhere/x.png");
}

TEST_F(Povray, TheLastOptionWinsWhereverItStands) {
  write("a.ini",
        "\xEF\xBB\xBF; caf\xE9\r\nWIDTH = 5 Height=  7 ; two\r\n+Ix.pov\r\n[Lo]\r\n+W3\r\n[hi]\r\nWidth=9\r\n\x1a");
  const std::pair<const char*, int> cases[] = {
      {"+W2 a.ini", 5}, {"a.ini --width 4", 4}, {"--width 4 a", 5}, {"'a.ini[lo]'", 3}, {"'a[hi]' -w6", 6}};
  for (const auto& [arguments, width] : cases)
    EXPECT_THAT(succeed(std::string("wfrt ") + arguments).err, HasSubstr("x.png: " + std::to_string(width) + "x7,"));
}

TEST_F(Povray, ReadsTheUsersOwnIniFileUnderItsName) {
  succeed("mkdir -p ~/.povray/3.7; echo '+W3 +H2' >~/.povray/3.7/povray.ini; povray x.pov +H5");
  EXPECT_EQ(size_of("x.png"), std::pair(3, 5));
}

TEST_F(Povray, IniNamesMayHoldBlanksAndBackslashes) {
  write("my scenes/it's.pov", flat_scene);
  write("a.ini", "Input_File_Name=my scenes\\it's.pov\nOutput_File_Name='a;b c' +W2 +H2");
  succeed("povray a.ini");
  EXPECT_THAT(files_with(".png"), ElementsAre("a;b c.png"));
}

TEST_F(Povray, ABadIniFileIsNamedWithItsLine) {
  const std::pair<const char*, const char*> cases[] = {
      {"+W2\n  Widht=3", "a.ini:2:3: error: Widht: unknown key"},
      {"Width=wide", "a.ini:1:1: error: Width: expected a number"},
      {"Input_File_Name=\"x.pov", "closing quote"},
      {"Include_Ini=a.ini", "name itself"},
      {"\nPost_Scene_Command=touch ran", "a.ini:2:1: error: Post_Scene_Command: shell commands are not supported"},
      {"Field_Render=on", "a.ini:1:1: error: Field_Render is not supported"},
  };
  for (const auto& [text, words] : cases) {
    write("a.ini", text);
    expect_failure("povray x.pov a.ini", 1, words);
  }
  expect_failure("povray 'a.ini[absent]'", 1, "no section [absent]");
  expect_failure("povray absent.ini", 1, "absent.ini");
  EXPECT_FALSE(exists(path() / "ran"));
  succeed("povray x.pov a.ini -UF +W2 +H2");
}

TEST_F(Povray, PartialRendersKeepTheFullSize) {
  // As POV-Ray 3.7 renders them.
  const std::pair<const char*, const char*> cases[] = {{"+SC0.25 +EC0.75", "..#####..."},
                                                       {"+SC0.26 +EC0.79", "..#####..."},
                                                       {"+SC2 +EC3", ".##......."},
                                                       {"+SC1 +EC1", "##########"}};
  int number = 0;
  for (const auto& [arguments, row] : cases) {
    const std::string name = std::to_string(number++) + ".png";
    succeed("povray x.pov +W10 +H4 +SR2 +ER3 +O" + name + " " + arguments);
    EXPECT_EQ(lit(name, 0) + lit(name, 1) + lit(name, 2) + lit(name, 3),
              std::string("..........") + row + row + "..........");
  }
}

TEST_F(Povray, FileGammaGreyAndDepthReachTheFile) {
  write("g.pov", "#version 3.7; global_settings { assumed_gamma 1 } background { rgb <0.2, 0.5, 0.8> }");
  succeed(
      "povray g.pov +W1 +H1 File_Gamma=1.8 +Ogamma && povray g.pov +W1 +H1 +FNg +Ogrey && povray g.pov +W1 +H1 +FN16");
  // The levels are POV-Ray 3.7's.
  EXPECT_EQ(levels("gamma.png"), (Levels{104, 174, 225, 255}));
  EXPECT_NEAR(image("gamma.png")->gamma_chunk.value_or(0), 1.8, 1e-3);
  EXPECT_EQ(image("grey.png")->channels, 1);
  EXPECT_NEAR(image("grey.png")->value(0, 0, 0) * 65535, 45741, 1);
  EXPECT_NEAR(image("g.png")->value(0, 0, 1), 1.055 * std::pow(0.5, 1 / 2.4) - 0.055, 1e-5);
}

TEST_F(Povray, DitheringKeepsTheMeanBetweenTwoLevels) {
  write("d.pov", "background { rgb 100.25 / 255 }");
  succeed("povray d.pov +W4 +H4 +TH");
  int sum = 0;
  for (int i = 0; i < 16; ++i) sum += levels("d.png", i % 4, i / 4)[0];
  EXPECT_EQ(sum, 1604);
}

TEST_F(Povray, StreamsGoToTheirOwnFiles) {
  write("s.pov", "#debug \"spoken\\n\"\n#warning \"beware\"\n");
  const Outcome outcome = succeed("povray s.pov +W2 +H2 -GDd.txt Warning_File=true");
  EXPECT_EQ(read("d.txt"), "spoken\n");
  EXPECT_THAT(read("warning.out"), HasSubstr("beware"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("spoken")));
  succeed("povray s.pov +W2 +H2 -GDd.txt +GP");
  EXPECT_EQ(read("d.txt"), "spoken\nspoken\n");
  EXPECT_THAT(succeed("povray s.pov +W2 +H2 +WL0").err, Not(HasSubstr("beware")));
}

TEST_F(Povray, CreateIniRepeatsTheRender) {
  write("b.pov", ball_scene);
  succeed("wfrt b.pov --width 16 +H12 +A0.1 +K0.5 '+Oa b' +GIagain.ini && mv 'a b.png' first.png && wfrt again");
  EXPECT_TRUE(same_bytes("a b.png", "first.png"));
}

TEST_F(Povray, AcceptsWhatPovrayAccepts) {
  write("b.pov", ball_scene);
  const std::pair<const char*, const char*> twins[] = {
      {"+Q12 +WT0 +MV3.8 +WL11", ""},
      {"+Q-1", "+Q0"},
      {"Antialias=y", "+A"},
      {"Antialias=", "+A"},
      {"+A Antialias=n", ""},
      {"+A +AM3 +R0", "+A +AM2 +R1"},
      {"+FN17", "+FN16"},
      {"+HIabsent Include_Header= Library_Path= Declare= All_File=", ""}};
  for (const auto& [lenient, plain] : twins) {
    succeed(std::string("povray b.pov +W16 +H12 +Ostdout >one ") + lenient + " && povray b.pov +W16 +H12 +O- >other " +
            plain);
    EXPECT_TRUE(same_bytes("one", "other")) << lenient;
  }
  const std::string ini =
      "Create_Ini=\"all.ini\"\nInput_File_Name=x.pov\nOutput_File_Name=\nPre_Frame_Command=\nWidth=2\n";
  write("all.ini", ini);
  EXPECT_THAT(succeed("povray all.ini +GAstdout").out, HasSubstr("x.png: 2x600"));
  EXPECT_EQ(read("all.ini"), ini);
}

TEST_F(Povray, ServesPymolAndJmol) {
  succeed("povray +FN -D +Ix.pov +Ox.png +W64 +H48 +A");
  EXPECT_EQ(size_of("x.png"), std::pair(64, 48));
  write("x.pov.ini",
        "Input_File_Name=x.pov\nOutput_to_File=true\nOutput_File_Type=N\nOutput_File_Name=x.pov.png\nWidth=32\n"
        "Height=31.9\nAntialias=true\nAntialias_Threshold=0.1\nDisplay=true\nPause_When_Done=true\nWarning_Level=5\n");
  succeed("povray x.pov.ini");
  EXPECT_EQ(size_of("x.pov.png"), std::pair(32, 31));
}

TEST_F(Povray, ServesVapory) {
  write("x.pov", "#version 3.7; global_settings { assumed_gamma 1 } background { rgb <0.2, 0.4, 0.6> }");
  const std::string options = " +H1 +W1 +Q9 +A0.001000 Output_Alpha=on -D +Ldir Output_File_Type=P +O-";
  EXPECT_EQ(succeed("povray x.pov" + options).out, "P6\n1 1\n255\n\x7c\xaa\xcb");
  const Outcome failed = run("povray é.pov" + options);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("??.pov"));
}

TEST_F(Povray, ServesLeocad) {
  const Outcome outcome = succeed("povray '+I\"x.pov\"' +W64 +H48 -O- +Q11 +R3 +A0.1 +J0.5 +FN -D >got.png");
  EXPECT_EQ(size_of("got.png"), std::pair(64, 48));
  EXPECT_THAT(outcome.err, HasSubstr("\nRendered 3072 of 3072 pixels (100%)"));
}

TEST_F(Povray, ShowsHowFarAPrepassIs) {
  const std::string ball =
      "light_source { 9 * y, 1 } sphere { 3 * z, 1 finish { reflection 1 } photons { target reflection on } }";
  write("photons.pov", "global_settings { photons { count 100 } }" + ball);
  write("radiosity.pov", "global_settings { radiosity { } }" + ball);
  EXPECT_THAT(succeed("povray photons.pov +W8 +H6").err, HasSubstr("Preparing photons: "));
  EXPECT_THAT(succeed("povray radiosity.pov +W8 +H6").err, HasSubstr("Preparing radiosity: 0%"));
}

TEST_F(Povray, ServesBlender) {
  write("clear.pov", "#version 3.7; global_settings { assumed_gamma 1 } background { rgbt 1 }");
  write("out/b.ini",
        "Version=3.7\nAll_File=1\nInput_File_Name='clear.pov'\nOutput_File_Name='out/b.png'\nWidth=8\nHeight=4\n"
        "Start_Column= 0.5\nEnd_Column=   1\nStart_Row=   0\nEnd_Row=   1\nBounding_Method=2\nDisplay=1\n"
        "Pause_When_Done=0\nOutput_File_Type=N\nOutput_Alpha=1\nAntialias=on\nAntialias_Depth=3\n"
        "Antialias_Threshold=0.03\nSampling_Method=2\nAntialias_Gamma=2.5\nJitter=off\n");
  const Outcome outcome = succeed("povray out/b.ini +Ldir -d");
  EXPECT_THAT(outcome.err, ContainsRegex(R"(= \[Parsing\.\.\.\] =.*= \[Rendering\.\.\.\] =.*\(100%\))"));
  EXPECT_EQ(levels("out/b.png", 3), (Levels{0, 0, 0, 255}));
  EXPECT_EQ(levels("out/b.png", 4)[3], 0);
  EXPECT_THAT(read("out/alltext.out"), HasSubstr("b.png"));
}

TEST_F(Povray, ServesFreecad) {
  write("f.ini", "Fatal_File='fatal.txt'\nInput_File_Name='x.pov'\nwidth=4\nheight=4\n");
  write("fatal.txt", "an old error");
  succeed("povray f.ini");
  EXPECT_TRUE(exists(path() / "fatal.txt"));
  EXPECT_THAT(read("fatal.txt"), IsEmpty());
  write("x.pov", "sphere {");
  EXPECT_EQ(run("povray f.ini").status, 1);
  EXPECT_THAT(read("fatal.txt"), HasSubstr("x.pov:1:"));
}

#ifdef WFRT_HAS_IMAGE_MODULE
TEST_F(Povray, ServesVmd) {
  succeed("povray +W5 +H5 -Ix.pov -Ox.pov.tga +D +X +A +FT +P +C");
  EXPECT_EQ(levels("x.pov.tga"), (Levels{51, 102, 153, 255}));
}
#endif

TEST_F(Povray, CompressionSetsTheJpegQuality) {
  write("b.pov", ball_scene);
  succeed("povray b.pov +W64 +H48 +FJ Compression=10 +Olow && povray b.pov +W64 +H48 +FJ");
  EXPECT_LT(read("low.jpg").size(), read("b.jpg").size() * 2 / 3);
}

TEST_F(Povray, AseRendersAMoleculeThroughTheLink) {
  write("water.py",
        "from ase.build import molecule\nfrom ase.io import write\n"
        "write('water.pov', molecule('H2O'), rotation='90y').render()\n");
  const Outcome outcome = run("/usr/bin/python3 water.py");
  if (outcome.status == 127 || outcome.err.find("No module named 'ase'") != std::string::npos)
    GTEST_SKIP() << "Debian's python3-ase is not installed";
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto [width, height] = size_of("water.png");
  const Levels oxygen = levels("water.png", width * 2 / 3, height / 2);
  EXPECT_GT(oxygen[0], 2 * oxygen[2]);
  EXPECT_EQ(oxygen[3], 255);
  EXPECT_EQ(levels("water.png", width - 1, 0)[3], 0);
}

}  // namespace
}  // namespace wfrt
