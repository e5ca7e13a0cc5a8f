"""The sound of each line, as mel spectra. This is the one module that needs the `audio` extra."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from story2vec.arrays import FloatArray
from story2vec.characters.speakers.lines import Line
from story2vec.characters.speakers.webvtt import clock
from story2vec.errors import FileError, Story2VecError
from story2vec.progress import log

try:
    import kaldi_native_fbank as kaldi
    import soundfile
    import soxr
except ImportError as error:
    raise Story2VecError("--audio needs the audio extra. Install it: pip install 'story2vec[audio]'") from error

RATE = 8000
"""Every recording is cut to the telephone's band, so its own sample rate changes nothing."""
BANDS = 64
FRAME_MILLISECONDS = 50
"""A frame is long enough to tell the harmonics of the pitch apart."""
SPEECH_RANGE_DECIBELS = 35
"""Frames further below a line's loudest are background."""
SILENCE = 1e-4
"""An amplitude below this, three steps of a 16-bit sample, is silence."""
MAX_LINE_SECONDS = 30
MIN_FRAMES = 3


def spectra(path: str | os.PathLike[str], lines: Sequence[Line]) -> list[FloatArray]:
    """For each line, (frames, BANDS): the log energy in each mel band. Silence has no frames."""
    with _opened(Path(path)) as sound:
        _check_length(path, sound.frames / sound.samplerate, lines)
        frames = [_speech_frames(_samples(sound, line)) for line in lines]
    silent = [line for line, found in zip(lines, frames, strict=True) if not len(found)]
    if len(silent) == len(lines):
        raise FileError(path, "it is silent during every cue. Check that it is the recording of these subtitles.")
    if silent:
        log.warning(
            "%s: it is silent during %d of %d lines, the first at %s. Those are labelled from the text alone.",
            *(path, len(silent), len(lines), clock(silent[0].start)),
        )
    return frames


@contextmanager
def _opened(path: Path) -> Iterator[soundfile.SoundFile]:
    if not path.is_file():
        raise FileError(path, "there is no such audio file. Check its name and folder.")
    with tempfile.TemporaryDirectory() as folder:
        readable = path if path.suffix.lower() in (".wav", ".flac") else _converted(path, Path(folder))
        try:
            with soundfile.SoundFile(readable) as sound:
                yield sound
        except soundfile.LibsndfileError as error:
            raise FileError(path, f"it could not be read as audio ({error.error_string}) Save it again.") from error


def _converted(path: Path, folder: Path) -> Path:
    if not (ffmpeg := shutil.which("ffmpeg")):
        raise FileError(path, "it needs ffmpeg, which is not installed. Install ffmpeg, or give a WAV or FLAC file.")
    target = folder / "sound.wav"
    # A playlist may name addresses to fetch. The filter pads a track that starts late, to keep the cues' times.
    reading = ["-protocol_whitelist", "file", "-i", str(path.resolve())]
    writing = ["-vn", "-ac", "1", "-af", f"aresample={RATE}:async=1:first_pts=0", str(target)]
    run = subprocess.run([ffmpeg, "-nostdin", "-v", "error", *reading, *writing], capture_output=True, check=False)
    if run.returncode:
        cause = run.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise FileError(path, f"ffmpeg found no sound in it ({cause}). Give a WAV or FLAC file.")
    return target


def _check_length(path: str | os.PathLike[str], seconds: float, lines: Sequence[Line]) -> None:
    if late := [line for line in lines if line.start >= seconds]:
        raise FileError(
            path,
            f"the cue at {clock(late[0].start)} is past the end of the audio at {clock(seconds)} "
            f"({len(late)} of {len(lines)} lines are). Give the whole recording, or remove those cues.",
        )
    if (last := max(line.end for line in lines)) > seconds + 1:
        log.warning("%s: a cue runs to %s, past the end of the audio at %s.", path, clock(last), clock(seconds))


def _samples(sound: soundfile.SoundFile, line: Line) -> FloatArray:
    sound.seek(int(line.start * sound.samplerate))
    count = int(np.clip(line.end - line.start, 0, MAX_LINE_SECONDS) * sound.samplerate)
    mono = np.nan_to_num(sound.read(count, dtype="float32", always_2d=True), posinf=0, neginf=0).mean(axis=1)
    return mono if sound.samplerate == RATE else soxr.resample(mono, sound.samplerate, RATE)


def _speech_frames(samples: FloatArray) -> FloatArray:
    nothing = np.empty((0, BANDS), dtype=np.float32)
    if not len(samples) or np.ptp(samples) < 2 * SILENCE:
        return nothing
    options = kaldi.FbankOptions()
    options.frame_opts.samp_freq, options.frame_opts.frame_length_ms = RATE, FRAME_MILLISECONDS
    options.mel_opts.num_bins, options.frame_opts.dither, options.use_energy = BANDS, 0, True
    bank = kaldi.OnlineFbank(options)
    bank.accept_waveform(RATE, (samples * (2**15 / np.abs(samples).max())).tolist())
    bank.input_finished()
    if bank.num_frames_ready < MIN_FRAMES:
        return nothing
    frames = np.array([bank.get_frame(n) for n in range(bank.num_frames_ready)])
    decibels = frames[:, 0] * 10 / np.log(10)
    return frames[decibels > decibels.max() - SPEECH_RANGE_DECIBELS, 1:]
