from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from games.duels.pairing import LIVE_WAIT, Seeker, pair

NOW = datetime(2027, 1, 13, 12, tzinfo=UTC)


def seeker(number, rating=1500, waited=0, game="golf", is_new=False, is_banned=False):
    asked_at = NOW - timedelta(seconds=waited)
    return Seeker(number, game, asked_at, rating, 300 if is_new else 60, is_new, is_banned)


def paired(*seekers):
    return sorted(sorted(one.player_id for one in both) for both in pair(seekers, NOW).pairs)


def test_the_closest_ratings_meet_first():
    assert paired(seeker(1, 1400), seeker(2, 1500), seeker(3, 1510), seeker(4, 1600)) == [
        [1, 4],
        [2, 3],
    ]


def test_only_an_uncertain_rating_meets_a_distant_one():
    assert paired(seeker(1, 1500), seeker(2, 1900)) == []
    assert paired(seeker(1, 1500, is_new=True), seeker(2, 1900)) == [[1, 2]]


def test_established_players_meet_each_other_before_a_newcomer_who_is_nearer():
    assert paired(seeker(1, 1450), seeker(2, 1500, is_new=True), seeker(3, 1600)) == [[1, 3]]


def test_a_player_is_left_to_a_bot_only_after_the_wait():
    early, late = seeker(1, waited=LIVE_WAIT.total_seconds()), seeker(2, game="penguin", waited=1)
    assert pair([early, late], NOW) == ([], [early])


@given(
    st.lists(
        st.tuples(
            st.integers(900, 2200),
            st.integers(0, 4),
            st.sampled_from(["golf", "penguin"]),
            st.booleans(),
            st.booleans(),
        ),
        max_size=12,
    )
)
def test_nobody_is_dealt_twice_or_left_waiting_beside_a_fit_rival(rows):
    seekers = [seeker(number, *row) for number, row in enumerate(rows)]
    pairs, alone = found = pair(seekers, NOW)
    dealt = [one for both in pairs for one in both]
    assert len({*dealt, *alone}) == len(dealt) + len(alone)
    assert all(a.game == b.game and not (a.is_banned or b.is_banned) for a, b in pairs)
    assert pair([one for one in seekers if one not in dealt], NOW).pairs == []
    assert pair(seekers[::-1], NOW) == found
