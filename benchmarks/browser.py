"""The learner's requests, through all of the middleware but with no network."""

from django.test import Client

from .player import Player
from .sites import Site, learner

CSRF_TOKEN = "a" * 32


class Browser:
    def __init__(self, site: Site, *, ask_by: str = "") -> None:
        site.use()
        self.site = site
        headers = {"Host": "localhost", "X-CSRFToken": CSRF_TOKEN}
        self.client = Client(enforce_csrf_checks=True, headers=headers)
        self.client.force_login(learner())
        self.learner_id = str(learner().uuid)
        self.client.cookies["csrftoken"] = CSRF_TOKEN
        self.study_path = self.client.post("/review/", {"ask_by": ask_by})["Location"]
        self.page = self.get(self.study_path)
        self.player = Player(self.study_path, self.post)

    def get(self, path: str, *, htmx: bool = False) -> str:
        self.site.use()
        response = self.client.get(path, headers={"HX-Request": "true"} if htmx else {})
        assert response.status_code == 200, f"{path} answered {response.status_code}."
        return response.getvalue().decode()

    def post(self, path: str, form: str) -> str:
        self.site.use()
        kind = "application/x-www-form-urlencoded"
        headers = {"HX-Request": "true", "Mnemo-Learner": self.learner_id}
        response = self.client.post(path, form, kind, headers=headers)
        assert response.status_code == 200, f"{path} answered {response.status_code}."
        return response.text

    def bare(self) -> None:
        self.post("/bare/", "rating=3")
