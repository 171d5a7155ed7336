"""Serves a picture as H.264 over RTSP on loopback: rtsp_server.py PICTURE PORT PASSWORD.

As security cameras do, it also sends sound, and metadata that GStreamer has no decoder for.
It prints its port once it listens. The user is "ann".
"""
import sys

import gi

gi.require_version("Gst", "1.0")
gi.require_version("GstRtspServer", "1.0")
from gi.repository import GLib, Gst, GstRtspServer  # noqa: E402


def main(picture: str, port: str, password: str) -> None:
    Gst.init(None)
    factory = GstRtspServer.RTSPMediaFactory()
    factory.set_launch(
        f'( filesrc location="{picture}" ! jpegdec ! imagefreeze is-live=true ! video/x-raw,framerate=30/1'
        " ! x264enc tune=zerolatency speed-preset=ultrafast key-int-max=15"
        " ! rtph264pay name=pay0 config-interval=-1"
        " audiotestsrc is-live=true ! alawenc ! rtppcmapay name=pay1"
        " audiotestsrc is-live=true ! alawenc ! rtppcmapay pt=107 ! capssetter name=pay2"
        ' caps="application/x-rtp,media=application,encoding-name=VND.ONVIF.METADATA" )'
    )
    permissions = GstRtspServer.RTSPPermissions()
    for right in ("media.factory.access", "media.factory.construct"):
        permissions.add_permission_for_role("viewer", right, True)
    factory.set_permissions(permissions)

    token = GstRtspServer.RTSPToken()
    token.set_string("media.factory.role", "viewer")
    auth = GstRtspServer.RTSPAuth()
    auth.add_basic(GstRtspServer.RTSPAuth.make_basic("ann", password), token)

    server = GstRtspServer.RTSPServer(address="127.0.0.1", service=port)
    server.set_auth(auth)
    server.get_mount_points().add_factory("/live", factory)
    server.attach(None)
    print(server.get_bound_port(), flush=True)
    GLib.MainLoop().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
