#include "core/media/live/password.h"
#include "core/media/live/source.h"

static void
test_titles (void)
{
  static const char *const cases[][2] = {
    { "rtsp://ann:sesame@cam/live", "rtsp://cam/live" },
    { "rtsp://ann:p@ss/w#rd@cam:554/live", "rtsp://cam:554/live" },
    { "rtsp://ann:p@ss/w#rd?@cam:554/live", "rtsp://…" },
    { "rtsp://ann@example.org:12345@cam", "rtsp://cam" },
    { "rtsp://ann:a@cam/a", "rtsp://cam/a" },
    { "rtsp://ann:two words@cam", "rtsp://cam" },
    { "https://TOKEN@cam/live", "https://cam/live" },
    { "http://cam/video.cgi?user=ann&loginpas=sesame&size=2", "http://cam/video.cgi" },
    { "http://cam:80/v?mail=ann@example.org&sig=sesame", "http://cam:80/v" },
    { "http://ann:open@cam/v?mail=ann@example.org&sig=sesame", "http://…" },
    { "http://cam/v#sesame", "http://cam/v" },
    { "srt://cam:9000?passphrase=sesame", "srt://cam:9000" },
    { "souphttpsrc location=\"http://cam/v?sig=sesame\" ! x",
      "souphttpsrc location=\"http://cam/v\" ! x" },
    { "rtspsrc location=rtsp://cam user-pw=sesame ! x",
      "rtspsrc location=rtsp://cam user-pw=*** ! x" },
    { "souphttpsrc user-pw = \"two \\\" words\" ! x", "souphttpsrc user-pw = \"***\" ! x" },
    { "rtspsrc user-pw=se&same ! x", "rtspsrc user-pw=*** ! x" },
    { "rtspsrc location=\"rtsp://ann:sesame@cam\" ! x", "rtspsrc location=\"rtsp://cam\" ! x" },
    { "http://cam:8080/me@home", "http://cam:8080/me@home" },
    { "http://[::1]:8080/me@home", "http://[::1]:8080/me@home" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (LmpSource) source = lmp_source_is_stream_uri (cases[i][0])
                                       ? lmp_source_new_stream (cases[i][0])
                                       : lmp_source_new_pipeline (cases[i][0]);
    g_assert_cmpstr (source->title, ==, cases[i][1]);
  }
}

static void
test_quotations (void)
{
  g_autoptr (LmpSource) source = lmp_source_new_stream ("rtsp://ann:open%20sesame@cam");
  g_autofree char *text = lmp_source_redact (source, "neither open sesame nor open%20sesame");

  g_assert_cmpstr (text, ==, "neither *** nor ***");
}

static void
test_split (void)
{
  static const char *const cases[][4] = {
    { "rtsp://ann:p@ss/w#rd@cam:554/live", "rtsp://cam:554/live", "ann", "p@ss/w#rd" },
    { "http://a%20b:c%40d@cam", "http://cam", "a b", "c@d" },
    { "http://ann:100%@cam", "http://cam", "ann", "100%" },
    { "http://ann:@cam", "http://cam", "ann", "" },
    { "http://cam:80/a@b", "http://cam:80/a@b", NULL, NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *user = NULL, *password = NULL;
    g_autofree char *address = lmp_split_login (cases[i][0], &user, &password);

    g_assert_cmpstr (address, ==, cases[i][1]);
    g_assert_cmpstr (user, ==, cases[i][2]);
    g_assert_cmpstr (password, ==, cases[i][3]);
  }
}

static void
test_uri_or_file (void)
{
  g_assert_true (lmp_source_is_stream_uri (" RTSP://cam"));
  g_assert_false (lmp_source_is_stream_uri ("file:///clip.mp4"));
  g_assert_false (lmp_source_is_stream_uri ("take:2.mp4"));
  g_assert_false (lmp_source_is_stream_uri (""));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/password/titles", test_titles);
  g_test_add_func ("/password/quotations", test_quotations);
  g_test_add_func ("/password/split", test_split);
  g_test_add_func ("/password/uri-or-file", test_uri_or_file);
  return g_test_run ();
}
