import re

from tests.worker import run_jobs


def download(client, address):
    """Follows a link to an export as a learner would, and returns the file's response."""
    response = client.get(address)
    if response.status_code != 302:
        return response
    run_jobs()
    page = client.get(response.url, follow=True).text
    link = re.search(r'href="([^"]+)" download', page)
    assert link, page
    return client.get(link[1])
