"""A quick, seeded form of `python -m tools.fuzz`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tools.fuzz.targets import SENTENCES, TARGETS

SPLICES = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 6),
        st.binary(max_size=6) | st.text('0123456789.,;:-+eE"\n\t ', max_size=12).map(str.encode),
    ),
    max_size=5,
)


@pytest.mark.parametrize("name", TARGETS)
def test_a_parser_copes_with_its_input_spliced_at_random(name):
    @settings(max_examples=60)
    @given(st.sampled_from(list(TARGETS[name].seeds())), SPLICES)
    def check(data, splices):
        for share, size, inserted in splices:
            at = round(share * len(data))
            data = data[:at] + inserted + data[at + size :]
        TARGETS[name].check(data)

    check()


@pytest.mark.parametrize("size", range(157, 162))
def test_the_longest_sentence_is_read_the_same_whole_or_in_pieces(size):
    body = SENTENCES[0].ljust(size, ",")
    for padding in range(23):  # which decides the size of the pieces
        TARGETS["nmea"].check((body + "\n" + "x" * padding).encode())
