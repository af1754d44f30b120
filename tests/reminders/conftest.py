import pytest

from tests.support.push_service import PushService


@pytest.fixture
def service(settings):
    with PushService() as service:
        settings.PUSH_HOSTS = [service.origin]
        yield service
