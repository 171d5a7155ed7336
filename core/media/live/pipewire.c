#include "core/media/live/pipewire.h"

/* The socket is where PipeWire's own clients look for it. */
GSocket *
lmp_pipewire_connect (void)
{
  const char *remote = g_getenv ("PIPEWIRE_REMOTE"), *folder = g_getenv ("PIPEWIRE_RUNTIME_DIR");
  g_autofree char *path = g_canonicalize_filename (
      remote != NULL ? remote : "pipewire-0",
      folder != NULL && g_path_is_absolute (folder) ? folder : g_get_user_runtime_dir ());
  g_autoptr (GSocketAddress) address = g_unix_socket_address_new (path);
  g_autoptr (GSocket) connection =
      g_socket_new (G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, NULL);

  if (connection == NULL || !g_socket_connect (connection, address, NULL, NULL))
    return NULL;
  return g_steal_pointer (&connection);
}

gboolean
lmp_pipewire_has_hung_up (GSocket *connection)
{
  return (g_socket_condition_check (connection, G_IO_HUP) & G_IO_HUP) != 0;
}
