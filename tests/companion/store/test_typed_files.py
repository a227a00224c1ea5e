"""Turning a typed file's bytes into text, and the limits on TOML."""

import codecs
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.store.typed_files import read_text, read_toml
from vision.inputs import InputError

SAVED_AS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
}
WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüýßœšžÀÁÄÅÆÇÉÑÖØÜ€\u201c\u201d\u2019\u2013"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("typed") / "file.toml"

    def save(data):
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.mark.parametrize("encoding", SAVED_AS)
def test_a_short_file_with_one_accented_name_reads_true(saved, encoding):
    for letter in WESTERN:
        for text in (f'name = "Zo{letter}"\n', f'{{"name": "{letter}va"}}', f"# Jos{letter}", letter):
            assert read_text(saved(SAVED_AS[encoding](text)), "kit") == text


@pytest.mark.parametrize("encoding", SAVED_AS)
@pytest.mark.parametrize(
    "text",
    ["", "a", "# coding: koi8-r\n# Zoë", "# +AGE- ~{ab~}", "a\vb\fé", "a = 1\n" * 60_000 + "# Zoë\n"],
    ids=[
        "empty",
        "one letter",
        "a false coding line",
        "ASCII like another encoding",
        "breaks",
        "a late accent",
    ],
)
def test_nothing_in_the_text_misleads_the_decoder(saved, encoding, text):
    assert read_text(saved(SAVED_AS[encoding](text)), "kit") == text


@given(
    st.text(st.characters(exclude_categories=("C", "Z")), max_size=12), st.sampled_from(list(SAVED_AS)[:4])
)
def test_a_name_in_any_script_reads_true_from_unicode(saved, name, encoding):
    assert read_text(saved(SAVED_AS[encoding](f"name = '{name}'")), "kit") == f"name = '{name}'"


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"a = \x93Zo\xeb\x94 # \x81", "a = \u201cZoë\u201d # \ufffd"),
        (b"# \xc3\xa9 Jos\xe9", "# Ã© José"),
        (b"\xff\xfe#\x00\n", "#\ufffd"),
        (b"a\r\nb\rc\xa0d", "a\nb\nc d"),
    ],
)
def test_a_stray_byte_spoils_only_itself(saved, data, text):
    assert read_text(saved(data), "kit") == text


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"a = 1\n" * 500 + b"\0"])
def test_what_is_not_text_is_refused(saved, data):
    with pytest.raises(InputError, match="it is not text"):
        read_text(saved(data), "kit")


@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "t = {{ {} = 1 }}"])
@pytest.mark.parametrize(
    ("part", "dot"), [("a", "."), ('"a.b"', " . "), ("'#'", "\t."), ('""', "."), ("1", ".")]
)
def test_a_dotted_key_has_at_most_sixteen_parts(saved, line, part, dot):
    def text(parts):
        return "note = '''it's \"\n'''\n" + line.format(dot.join([part] * parts))

    assert read_toml(saved(text(16)), "kit") == tomllib.loads(text(16))
    for parts in (17, 30_000):
        with pytest.raises(InputError, match=r"at most 16 parts \(at line 3\)"):
            read_toml(saved(text(parts)), "kit")


@pytest.mark.parametrize(
    "quotes", ['""', "''", "\u201c\u201d", ('"""\n', '"""'), ("'''\n", "'''"), ("1 # ", "")]
)
def test_dots_in_words_and_comments_are_no_key(saved, quotes):
    row = ".".join("w" * 40)
    assert read_toml(saved(f"row = {quotes[0]}{row}{quotes[1]}"), "map")["row"] in (row, 1)


def test_a_file_has_at_most_a_hundred_thousand_keys_and_values(saved):
    assert len(read_toml(saved(f"a = [{'1,' * 99_999}]"), "kit")["a"]) == 99_999
    with pytest.raises(InputError, match="at most 100,000 keys and values"):
        read_toml(saved(f"a = [{'1,' * 100_000}]"), "kit")
