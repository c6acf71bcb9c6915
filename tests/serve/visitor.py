"""A browser as the server meets it behind a proxy: plain HTTP, with the proxy's headers."""

from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

PASSWORD = "a long enough phrase"


class Visitor:
    def __init__(self, headers=None):
        self.headers = headers or {}
        self.cookies = SimpleCookie()

    def send(self, server, path, fields=None):
        """GETs, or POSTs the fields. The response has its body as `text`."""
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        method, body, headers = "GET", None, {**self.headers, "Cookie": cookies}
        if fields is not None:
            method = "POST"
            body = urlencode({**fields, "csrfmiddlewaretoken": self.cookies["csrftoken"].value})
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response

    def sign_up(self, server, email, **more):
        self.send(server, "/signup/")
        fields = {"email": email, "password1": PASSWORD, "password2": PASSWORD, **more}
        return self.send(server, "/signup/", fields)
