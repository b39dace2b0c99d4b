import pytest
from pydantic import ValidationError

from bot.adapters.model.settings import ModelSettings


def test_settings_come_from_the_environment_and_never_show_a_key(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", " dummy-key\r\n")
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:8000")
    monkeypatch.setenv("DRAFTHAND_MODEL", "claude-opus-5-6 ")
    monkeypatch.setenv("DRAFTHAND_MAX_COST", "0.5")

    settings = ModelSettings()

    assert (settings.key, settings.url) == ("dummy-key", "http://127.0.0.1:8000/")
    assert (settings.model_for("judge"), settings.max_cost) == ("claude-opus-5-6", 0.5)
    assert "dummy-key" not in repr(settings)


def test_an_empty_variable_is_an_unset_one(monkeypatch):
    for name in ("ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "DRAFTHAND_MODEL"):
        monkeypatch.setenv(name, "")

    settings = ModelSettings()

    assert (settings.key, settings.model) == (None, "claude-sonnet-5-6")
    assert settings.url == "https://api.anthropic.com/"


def test_an_argument_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "from-the-environment")

    assert ModelSettings(anthropic_api_key="given").key == "given"


@pytest.mark.parametrize("key", ["dummy\nkey", "“dummy-key”"])
def test_a_mangled_key_is_refused_without_being_shown(monkeypatch, key):
    monkeypatch.setenv("ANTHROPIC_API_KEY", key)

    with pytest.raises(ValidationError, match="ANTHROPIC_API_KEY") as raised:
        ModelSettings()

    assert "dummy" not in str(raised.value)
