from engine.conftest import draft  # noqa: F401
