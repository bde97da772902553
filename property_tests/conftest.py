from tests.conftest import effects, own_environment, shared  # noqa: F401
