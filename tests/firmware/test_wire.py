import hmac

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.hmac import HMAC
from hypothesis import given
from hypothesis import strategies as st

from touchline.companion.vests.link import aes_ecb
from touchline.firmware.wire.frames import Deframer, frame
from touchline.firmware.wire.secure import Channel, aes_ctr, hmac_sha256

messages = st.lists(st.sampled_from(b"\xc0\xdb\xdc\xdd\x03\r\nab"), min_size=1, max_size=40).map(bytes)
KEY, NONCES = bytes(range(32)), bytes(range(32, 64))


@given(st.lists(st.tuples(st.binary(max_size=30), messages), max_size=5), st.integers(1, 50))
def test_messages_survive_noise_between_them_and_any_size_of_read(pairs, size):
    stream = b"".join(noise + frame(message) for noise, message in pairs)
    deframer = Deframer(200)
    found = [each for at in range(0, len(stream), size) for each in deframer.feed(stream[at : at + size])]
    assert found == [message for _, message in pairs]


@given(messages, st.data())
def test_a_damaged_frame_is_dropped_and_the_next_is_not(message, data):
    damaged = bytearray(frame(message))
    damaged[data.draw(st.integers(1, len(damaged) - 2))] ^= 1 << data.draw(st.integers(0, 7))
    assert Deframer(200).feed(bytes(damaged) + frame(b"next")) == [b"next"]


@given(st.binary(min_size=1, max_size=100), st.binary(max_size=300))
def test_hmac_agrees_with_cryptography(key, data):
    reference = HMAC(key, hashes.SHA256())
    reference.update(data)
    assert hmac_sha256(key, data) == reference.finalize()


@given(st.binary(min_size=16, max_size=16), st.integers(0, 2**32 - 1), st.integers(0, 1100))
def test_aes_ctr_agrees_with_cryptography(key, counter, size):
    data = (bytes(range(251)) * 5)[:size]
    reference = Cipher(algorithms.AES(key), modes.CTR(bytes(8) + counter.to_bytes(4) + bytes(4)))
    assert aes_ctr(aes_ecb, key, counter, data) == reference.encryptor().update(data)


def test_a_sealed_message_is_as_the_manual_describes():
    aes_key = hmac.digest(KEY, b"vest aes" + NONCES, "sha256")[:16]
    mac_key = hmac.digest(KEY, b"vest mac" + NONCES, "sha256")
    cipher = Cipher(algorithms.AES(aes_key), modes.CTR(bytes(11) + b"\x01" + bytes(4)))
    signed = b"\x7f\x00\x00\x00\x01" + cipher.encryptor().update(b"where she ran")
    sealed = Channel(aes_ecb, KEY, NONCES, True).seal(b"where she ran")
    assert sealed == signed + hmac.digest(mac_key, signed, "sha256")[:16]


def test_a_channel_takes_each_genuine_message_once_and_nothing_else():
    vest, desk = Channel(aes_ecb, KEY, NONCES, True), Channel(aes_ecb, KEY, NONCES, False)
    first, second = vest.seal(b"first"), vest.seal(b"second")
    for at in range(len(first)):
        assert not desk.unseal(first[:at] + bytes([first[at] ^ 1]) + first[at + 1 :])
        assert not desk.unseal(first[:at])
    assert not vest.unseal(first)
    assert not Channel(aes_ecb, KEY, NONCES[::-1], False).unseal(first)
    assert [desk.unseal(each) for each in (second, second, first)] == [b"second", b"", b""]
