"""Starting the service: with settings that are partial, mistaken or oddly stored."""

from argparse import Namespace

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519

from bot.cli import serve
from bot.service.settings import ServiceSettings
from tests.cli.variables import NO_APP, only

ED25519_KEY = ed25519.Ed25519PrivateKey.generate().private_bytes(
    serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
)


@pytest.fixture
def refusal(sandbox, tmp_path):
    def refusal(**changes):
        variables = {**sandbox.environment(), "DRAFTHAND_DATA_DIR": tmp_path, **changes}
        with only(variables), pytest.raises(SystemExit) as stop:
            serve.run(Namespace(host="127.0.0.1", port=0))
        return stop.value.code

    return refusal


@pytest.mark.parametrize("variable", NO_APP)
def test_with_only_some_credentials_it_names_the_missing_one(refusal, variable):
    assert refusal(**{variable: ""}) == f"Drafthand cannot start. {variable} is not set."


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DRAFTHAND_PRIVATE_KEY", "/etc/drafthand.pem"),
        ("DRAFTHAND_PRIVATE_KEY", ED25519_KEY.decode()),
        ("DRAFTHAND_WEBHOOK_SECRET", " \n"),
        ("DRAFTHAND_GITHUB_API_URL", "github.example.org"),
        ("DRAFTHAND_MAX_COST", "plenty"),
    ],
    ids=["a path", "not RSA", "blank", "no scheme", "not a number"],
)
def test_a_bad_value_is_named_and_not_shown(refusal, variable, value):
    message = refusal(**{variable: value})

    assert message.startswith(f"Drafthand cannot start. {variable}: ")
    assert value not in message


def test_damaged_stored_credentials_are_not_taken_for_none(refusal, tmp_path):
    (tmp_path / "credentials.json").write_text('{"app_id": ')

    assert "credentials.json" in refusal(**NO_APP)


def test_no_app_is_registered_whose_credentials_could_not_be_kept(refusal, tmp_path):
    (tmp_path / "data").symlink_to("gone")

    assert "Set DRAFTHAND_DATA_DIR" in refusal(**NO_APP, DRAFTHAND_DATA_DIR=tmp_path / "data")


@pytest.mark.parametrize("line_end", ["\\n", "\\r\\n", "\r\n", " "])
def test_a_key_works_however_its_lines_were_stored(sandbox, tmp_path, line_end):
    pem = sandbox.github.app.pem
    stored = f'"{pem.replace(chr(10), line_end)}"'

    with only(sandbox.environment() | {"DRAFTHAND_PRIVATE_KEY": stored}):
        key = ServiceSettings(data_dir=tmp_path).private_key.get_secret_value()

    assert key.strip('"').split() == pem.split()
