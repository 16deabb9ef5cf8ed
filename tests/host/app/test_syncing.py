"""What is announced under the Table, while the cable stays in."""

import pytest

from rollbox.app.live import News
from rollbox.app.syncing import Syncer
from rollbox.device.mirror import Mirror
from rollbox.scorebook import mending
from rollbox.scorebook.store import Scorebook
from tests.support.player import PAST_THE_RESULT_GUARD_MS, Player


@pytest.mark.parametrize("engine", ["cpython"], indirect=True)
def test_the_announcement_follows_every_second_thought(bench):
    news, mirror, keeper = News(), Mirror(), Player(bench)
    syncer = Syncer(news)

    def announced():
        bench.wait(PAST_THE_RESULT_GUARD_MS)
        if mirror.next_change(bench.client, 1):
            syncer.notice(bench.client, mirror)
        syncer.sync_if_due(bench.client)
        latest = news.latest("latest")["latest"]
        return latest and latest[0].result().removesuffix(" [real dice]")

    keeper.start(["Ann", "Cy"], real_dice=True, target=1000)
    keeper.enter(1000)
    assert announced() is None
    keeper.enter(1050)
    assert announced() == "Cy 1050 (won), Ann 1000"

    keeper.menu("Correct an entry", "2. Cy", "Change it")
    keeper.enter(500)
    assert announced() == "Ann 1000 (won), Cy 500"
    keeper.hold_for("Undo")
    assert announced() is None
    keeper.enter(500)
    assert announced() == "Ann 1000 (won), Cy 500"

    with Scorebook.open() as book:
        mending.delete(book, ["last"])
    syncer.withdraw_old_news()
    assert announced() is None
