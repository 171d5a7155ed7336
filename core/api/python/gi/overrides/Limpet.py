"""Lets Limpet take NumPy arrays and other buffers, which PyGObject alone would pass byte by byte."""
# mypy: allow-subclassing-any
from collections.abc import Iterator, Sequence
from typing import Any

from gi.module import get_introspection_module
from gi.overrides import override
from gi.repository import GLib

Limpet: Any = get_introspection_module("Limpet")
Format = Limpet.PixelFormat

__all__ = ["Detector", "Frame", "Result", "Tracker", "Video"]

# What OpenCV means by so many channels, and the formats that have as many.
FORMATS = {
    1: (Format.GRAY8,),
    2: (Format.YUY2,),
    3: (Format.BGR, Format.RGB),
    4: (Format.BGRX, Format.RGBX, Format.XRGB, Format.XBGR),
}
# OpenCV keeps these as one channel, with half as many rows again.
PLANAR = (Format.I420, Format.NV12)


def view_bytes(pixels: Any) -> memoryview:
    try:
        view = memoryview(pixels)
    except TypeError:
        raise TypeError(f"Pixels must be bytes or an array of uint8, not {type(pixels).__name__}") from None
    if view.format != "B":
        raise TypeError(f"Pixels must be of uint8, not of {getattr(pixels, 'dtype', view.format)}")
    return view


def to_bytes(pixels: Any) -> bytes:
    """The one type that PyGObject passes as it is."""
    if isinstance(pixels, bytes):
        return pixels
    view = view_bytes(pixels)
    # NumPy gathers a slice's rows much faster than a view does.
    return bytes(getattr(pixels, "tobytes", view.tobytes)())


def to_frame(frame: Any) -> Any:
    return frame if isinstance(frame, Limpet.Frame) else Frame.from_array(frame)


@override
class Frame(Limpet.Frame):
    @staticmethod
    def new(format: Any, width: int, height: int, stride: int, pixels: Any) -> Any:
        return Limpet.Frame.new(format, width, height, stride, to_bytes(pixels))

    @staticmethod
    def new_from_planes(
        format: Any, width: int, height: int, planes: Sequence[Any], strides: Sequence[int], matrix: Any,
        full_range: bool,
    ) -> Any:
        held = [plane if isinstance(plane, GLib.Bytes) else GLib.Bytes.new(to_bytes(plane)) for plane in planes]
        return Limpet.Frame.new_from_planes(format, width, height, held, strides, matrix, full_range)

    @staticmethod
    def from_array(array: Any, format: Any = None) -> Any:
        """Copies an array of rows, columns and channels. By default it is grey, BGR or BGRA, as in OpenCV."""
        shape = view_bytes(array).shape or ()
        height, width, channels = (*shape, 1)[:3] if len(shape) in (2, 3) else (0, 0, 0)
        if format is None and channels in (1, 3, 4):
            format = FORMATS[channels][0]
        if format in PLANAR and channels == 1 and height % 3 == 0:
            height = height * 2 // 3
        elif format not in FORMATS.get(channels, ()):
            name = "grey, BGR or BGRA" if format is None else Format(format).value_nick.upper()
            raise ValueError(f"An array of shape {shape} is no picture in {name}")
        return Frame.new(format, width, height, 0, array)

    def to_array(self) -> Any:
        """A new NumPy array in BGR, as OpenCV has it."""
        import numpy

        pixels = numpy.frombuffer(self.to_bgrx().get_data(), numpy.uint8)
        return pixels.reshape(self.get_height(), self.get_width(), 4)[..., :3].copy()


@override
class Video(Limpet.Video):
    def __len__(self) -> int:
        return int(self.get_n_frames())

    def __iter__(self) -> Iterator[Any]:
        return (self.read(number) for number in range(len(self)))


@override
class Tracker(Limpet.Tracker):
    def update(self, frame: Any) -> Any:
        return Limpet.Tracker.update(self, to_frame(frame))

    def jump(self, frame: Any) -> Any:
        return Limpet.Tracker.jump(self, to_frame(frame))


@override
class Detector(Limpet.Detector):
    def detect(self, frame: Any) -> Any:
        return Limpet.Detector.detect(self, to_frame(frame))


@override
class Result(Limpet.Result):
    @property
    def box(self) -> tuple[float, float, float, float]:
        return self.x, self.y, self.width, self.height

    def __repr__(self) -> str:
        box = ",".join(f"{number:.1f}" for number in self.box)
        return f"<Limpet.Result {self.id} {self.class_name or 'target'} {self.state.value_nick} at {box}>"
