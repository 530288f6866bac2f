import asyncio

from bot.tasks import Job
from tests.fake_discord.process import until


class Recorded(Job):
    def __init__(self):
        super().__init__("a test")
        self.events, self.may_end = [], asyncio.Event()

    async def _run(self):
        self.events.append("begun")
        await self.may_end.wait()
        self.events.append("ended")


async def test_starts_during_a_run_bring_one_more_run_after_it():
    job = Recorded()
    job.start()
    await until(lambda: job.events)
    for _ in range(3):
        job.start()
        await asyncio.sleep(0)
    job.may_end.set()
    await until(lambda: len(job.events) >= 4)
    await job.close()
    assert job.events == ["begun", "ended", "begun", "ended"]
