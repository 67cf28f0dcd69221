"""Reading settings from the environment."""

import pytest

from statefold.errors import BadInputError
from statefold.settings import Settings


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("max_positions", " 1,500,000 ", 1_500_000),
        ("max_jobs", "1_000", 1_000),
        ("max_jobs", " ", 64),
        ("max_memory", "1.5 GB", 1_500_000_000),
        ("max_cache", "2GiB", 2 << 30),
        ("allowed_hosts", "A.example, b.example", ("a.example", "b.example")),
        ("public_url", "https://school.example/maths/", "https://school.example/maths"),
        ("token", "123456789012", "123456789012"),
        ("log_level", "debug", "DEBUG"),
    ],
)
def test_a_setting_is_read_and_reaches_a_child_process_unchanged(monkeypatch, name, text, value):
    monkeypatch.setenv(f"STATEFOLD_{name.upper()}", text)
    settings = Settings.from_environment()
    assert getattr(settings, name) == value
    for variable, written in settings.environment().items():
        monkeypatch.setenv(variable, written)
    assert dict(Settings.from_environment()) == dict(settings)


@pytest.mark.parametrize(
    ("variable", "text", "wanted"),
    [
        ("STATEFOLD_MAX_JOBS", "0", "a whole number from 1 to 100,000, not '0'"),
        ("STATEFOLD_MAX_JOBS", "1,000,000", "a whole number from 1 to 100,000, not '1,000,000'"),
        ("STATEFOLD_MAX_FILE", "1,5 GB", "a size such as 500MB or 10GB, not '1,5 GB'"),
        ("STATEFOLD_PUBLIC_URL", "http://é", "an address such as https://example.org/statefold, not 'http://é'"),
        ("STATEFOLD_TOKEN", "a secret with spaces", "12 to 200 ASCII characters, with no spaces"),
        ("STATEFOLD_LOG_LEVEL", "loud", "debug, info, warning or error, not 'loud'"),
        ("STATEFOLD_SCHEDULER", "nowhere", "an address such as tcp://localhost:8786, not 'nowhere'"),
    ],
)
def test_a_wrong_setting_is_named_with_what_it_must_be(monkeypatch, variable, text, wanted):
    monkeypatch.setenv(variable, text)
    with pytest.raises(BadInputError) as refusal:
        Settings.from_environment()
    assert str(refusal.value) == f"{variable} must be {wanted}."
