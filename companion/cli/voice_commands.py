"""The umpire's voice."""

from typing import Annotated

import typer

from companion.cli.output import Json, emit, remark
from companion.play.userdata.folder import DataFolder
from vision.inputs import InputError

app = typer.Typer(help="Fetch and try the voice.", no_args_is_help=True, rich_markup_mode=None)
MOST_CHARACTERS = 500


@app.command()
def fetch(as_json: Json = False) -> None:
    """Download Piper's natural voice, unless it is there already."""
    from hw.voices import PIPER_VOICE, VoiceError, fetch_piper_voice, has_piper_voice

    folder = DataFolder.of_user().voices
    if not has_piper_voice(folder):
        remark("Downloading 63 MB.")
        try:
            fetch_piper_voice(folder)
        except VoiceError as error:
            raise InputError(str(error)) from None
    emit(as_json, {"voice": PIPER_VOICE, "path": str(folder)}, f"The voice is in {folder}.")


@app.command()
def say(words: Annotated[str, typer.Argument()] = "", as_json: Json = False) -> None:
    """Say a few words through the speaker."""
    from contextlib import closing

    from companion.play.station.speech import SAMPLE
    from hw.sound_card import NoSpeaker, SoundCard
    from hw.speaker import play
    from hw.voices import NO_VOICE, VoiceError, best_voice

    if len(words) > MOST_CHARACTERS:
        raise InputError(f"that is {len(words):,} characters; the most is {MOST_CHARACTERS}")
    try:
        with closing(SoundCard()) as card:
            voice = best_voice(DataFolder.of_user().voices)
            if voice is None:
                raise VoiceError(NO_VOICE)
            with closing(voice):
                play(card, voice.sound_of(words.strip() or SAMPLE))
    except (NoSpeaker, VoiceError) as error:
        raise InputError(str(error)) from None
    emit(as_json, {"voice": voice.name, "speaker": card.name}, f"Said by {voice.name}, through {card.name}.")
