import asyncio

import pytest

from games.common.topics import Topic

pytestmark = pytest.mark.django_db(transaction=True)  # its threads close their connections


class Follower:
    def __init__(self):
        self.news = asyncio.Queue()
        self.show = self.news.put


@pytest.mark.parametrize("is_shared, reads", [(True, ["a1", "a2"]), (False, ["a1", "a1", "a2"])])
def test_a_topic_is_read_only_for_news_or_a_newcomer_and_outlives_a_fault(is_shared, reads):
    versions, read, faults = {"a": 1, "unfollowed": 1}, [], [OSError()]

    class Letters(Topic):
        poll_seconds = 0.001

        def versions(self, followed):
            if faults:
                raise faults.pop()
            return dict(versions)

        def read(self, key, version, followers):
            read.append(f"{key}{version}")
            return read[-1]

    async def follow():
        Letters.is_shared = is_shared
        topic, first, second = Letters(), Follower(), Follower()
        for follower in (first, second):
            await topic.follow("a", follower)
            assert await follower.news.get() == "a1"
        topic.unfollow("a", second)
        versions.update(a=2, unfollowed=2)
        assert await first.news.get() == "a2"
        assert second.news.empty()

    asyncio.run(asyncio.wait_for(follow(), 30))
    assert read == reads
