from apps.jobs.work import Task

calls = []
during_step = {}


class Count(Task):
    function = "tests.jobs.tasks.count"

    def stopped(self, job, now):
        calls.append("stopped")

    def retried(self, job, now):
        calls.append("retried")


class ResumingCount(Count):
    resumes = True


def count(work, up_to=2):
    for number in range(1, up_to + 1):
        work.progress(f"Counting {number}", (number - 1) / up_to)
        calls.append(number)
        during_step.pop(number, lambda: None)()
    work.finish({"counted": up_to})
